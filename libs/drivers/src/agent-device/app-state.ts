import path from 'node:path';
import { DriverError } from '@maestrosmith/runtime';
import type { Session } from './session.ts';

/** Clears an app's data. A real iPhone lets go of it only with the app, so there the app is installed anew. */
export class AppState {
  private readonly session: Session;
  private readonly build?: string;
  private builtApp?: string;

  /** `build` is the path of an `.ipa` or an `.app`. */
  constructor(session: Session, build: string | undefined) {
    this.session = session;
    this.build = build ? path.resolve(build) : undefined;
  }

  async clear(app: string): Promise<void> {
    const { session } = this;
    if (session.phone.platform === 'ios' && session.phone.kind === 'device') await this.reinstall(app);
    else
      await session.call((client, base) =>
        client.settings.update({ ...base, setting: 'clear-app-state', state: 'clear', app }),
      );
    session.leave(app);
  }

  private async reinstall(app: string): Promise<void> {
    const { session, build: appPath } = this;
    const refusal = (cause: string): DriverError =>
      new DriverError(
        'refused',
        `Could not clear the state of ${app} on ${session.phone.name}: ${cause}. Set MAESTROSMITH_IOS_APP to the app's signed .ipa or .app, or use a simulator.`,
      );
    if (appPath === undefined) throw refusal('on a real iPhone that takes installing the app anew');
    // `reinstall` removes the app before it looks at the file. This shows first that the file installs, and as what.
    this.builtApp ??= (await session.call((client, base) => client.apps.install({ ...base, appPath }))).bundleId;
    if (this.builtApp !== app) throw refusal(`${appPath} is a build of ${this.builtApp ?? 'an unknown app'}`);
    await session.call((client, base) => client.apps.reinstall({ ...base, app, appPath }));
  }
}
