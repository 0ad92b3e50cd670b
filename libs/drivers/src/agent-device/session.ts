import type { AgentClient, AgentPackage, CallBase } from './client.ts';
import type { Phone } from './devices.ts';
import { driverErrorOf } from './errors.ts';

const CLOSE_TIMEOUT_MS = 15_000;

export type Work<Result> = (client: AgentClient, base: CallBase) => Promise<Result>;

/** A session of the daemon on one device. Closing an app ends it, so it is opened again when it is next needed. */
export class Session {
  readonly phone: Phone;
  private readonly agent: AgentPackage;
  private readonly client: AgentClient;
  private readonly base: CallBase;
  private readonly signal: AbortSignal;
  private isOpen = false;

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

  /** For a whole input, which may be sent again if it never left. */
  async send(work: Work<unknown>): Promise<void> {
    await this.open();
    await this.attempt(work, true);
  }

  async closeApp(app: string): Promise<void> {
    try {
      await this.call((client, base) => client.apps.close({ ...base, app }));
    } finally {
      this.isOpen = false;
    }
  }

  /** Sent even if no session seems open: an `open` that was aborted may have claimed the device. */
  async close(): Promise<void> {
    this.isOpen = false;
    await this.client.sessions.close({ signal: AbortSignal.timeout(CLOSE_TIMEOUT_MS) }).catch(() => undefined);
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
