import type { Screen } from '@maestrosmith/contracts';
import { nodesWithSecrets } from '../screen-secrets.ts';
import { screensUnder } from './evidence.ts';
import type { FlowState } from './step.ts';

/** A video that is being made. Nothing can be blanked out of it, so it is kept only if no secret came into it. */
export class Recording {
  /** Judged at the end, as are the screens: a text may become known for a secret later. */
  readonly typed: string[] = [];
  private readonly screens: Screen[] = [];
  private readonly run: FlowState;
  private readonly name: string;
  private readonly stop: () => Promise<Uint8Array>;
  private hasGap = false;

  constructor(run: FlowState, name: string, stop: () => Promise<Uint8Array>) {
    this.run = run;
    this.name = name;
    this.stop = stop;
  }

  async begin(): Promise<void> {
    this.run.recording = this;
    this.run.policy.watchScreens((screen) => this.screens.push(screen));
    await this.look();
  }

  async end(): Promise<void> {
    const { run, name } = this;
    const { secrets } = run.log;
    run.recording = undefined;
    run.policy.watchScreens(undefined);
    const video = await this.stop();
    await this.look();
    const isExposed =
      this.hasGap ||
      this.typed.some((text) => secrets.isIn(text)) ||
      this.screens.some((screen) => nodesWithSecrets(screen, secrets).length > 0);
    if (isExposed)
      run.log.warn(`${name} was not kept, as it may show a secret. Record only steps that neither type nor show one.`);
    else await run.log.attach(name, 'video/mp4', video);
  }

  /** For the first frame and the last, which no command need have looked at. */
  private async look(): Promise<void> {
    const { run } = this;
    if (run.log.secrets.isEmpty) return;
    const screen = await run.driver.capture({}).catch(() => undefined);
    if (screen && !screen.partial) this.screens.push(screen, ...screensUnder(run, screen));
    else this.hasGap = true;
  }
}
