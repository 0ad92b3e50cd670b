import { ANY_APP } from '@maestrosmith/screen';
import type { AgentClient, AgentPackage, CallBase } from './client.ts';
import type { Phone } from './devices.ts';
import { driverErrorOf } from './errors.ts';

const CLOSE_TIMEOUT_MS = 15_000;
const HOME_SCREEN = 'com.apple.springboard';

export type Work<Result> = (client: AgentClient, base: CallBase) => Promise<Result>;

/**
 * A session of the daemon on one device. Closing an app ends it, so it is opened again when it is next needed. On iOS
 * it sees only the app that it opened last, and the home screen is an app too.
 */
export class Session {
  readonly phone: Phone;
  private readonly agent: AgentPackage;
  private readonly client: AgentClient;
  private readonly base: CallBase;
  private readonly signal: AbortSignal;
  private isOpen = false;
  /** The app that should be on the screen, and the one that the daemon looks at. */
  private front?: string;
  private opened?: string;

  constructor(agent: AgentPackage, client: AgentClient, phone: Phone, signal: AbortSignal) {
    this.agent = agent;
    this.client = client;
    this.phone = phone;
    this.signal = signal;
    this.base = { platform: phone.platform, [phone.platform === 'ios' ? 'udid' : 'serial']: phone.id, signal };
  }

  /** Claims the device, and boots it if need be. */
  async open(): Promise<void> {
    if (this.isOpen) return;
    await this.attempt((client, base) => client.apps.open(base), false);
    this.isOpen = true;
  }

  async call<Result>(work: Work<Result>): Promise<Result> {
    await this.open();
    return this.attempt(work, false);
  }

  /** For work that needs to see the screen. */
  async onScreen<Result>(work: Work<Result>): Promise<Result> {
    await this.face(false);
    return this.attempt(work, false);
  }

  /** For a whole input, which may be sent again if it never left. */
  async send(work: Work<unknown>): Promise<void> {
    await this.face(true);
    await this.attempt(work, true);
  }

  get hasApp(): boolean {
    return this.opened !== undefined && this.opened === this.front && this.opened !== HOME_SCREEN;
  }

  expect(app: string): void {
    if (app !== ANY_APP) this.front ??= app;
  }

  async openApp(options: { app: string; url?: string; relaunch?: boolean; launchArgs?: string[] }): Promise<void> {
    await this.call((client, base) => client.apps.open({ ...base, ...options }));
    this.front = options.app;
    this.opened = options.app;
  }

  /** The home screen takes the place of this app, or by default of any. */
  leave(app = this.front): void {
    if ((this.front ?? app) === app) this.front = HOME_SCREEN;
  }

  async closeApp(app: string): Promise<void> {
    this.leave(app);
    try {
      await this.call((client, base) => client.apps.close({ ...base, app }));
    } finally {
      this.isOpen = false;
      this.opened = undefined;
    }
  }

  /** Sent even if no session seems open: an `open` that was aborted may have claimed the device. */
  async close(): Promise<void> {
    this.isOpen = false;
    await this.client.sessions.close({ signal: AbortSignal.timeout(CLOSE_TIMEOUT_MS) }).catch(() => undefined);
  }

  private async face(input: boolean): Promise<void> {
    await this.open();
    const app = this.front ?? HOME_SCREEN;
    if (this.phone.platform !== 'ios' || this.opened === app) return;
    await this.attempt((client, base) => client.apps.open({ ...base, app }), input);
    this.opened = app;
  }

  private async attempt<Result>(work: Work<Result>, input: boolean): Promise<Result> {
    this.signal.throwIfAborted();
    try {
      return await work(this.client, this.base);
    } catch (error) {
      this.signal.throwIfAborted();
      throw driverErrorOf(this.agent.normalizeAgentDeviceError(error), `on ${this.phone.name}`, input);
    }
  }
}
