import type { ErrorBody } from '@maestrosmith/contracts';
import type { Performed } from '@maestrosmith/runtime';
import type { Backbone } from '../backbone.ts';

interface Messages {
  order: { commands: string } | { close: true };
  /** Turn 0 has no order: its reply says that the session has its device. */
  reply: { ready: true } | { performed: Performed } | { error: ErrorBody };
}

/**
 * The way between a session's job and the job that steers it. Each message has a stream of its own, which goes once it
 * is read: a reply holds a whole screen.
 */
export class SessionChannel {
  private readonly backbone: Backbone;
  private readonly sessionId: string;

  constructor(backbone: Backbone, sessionId: string) {
    this.backbone = backbone;
    this.sessionId = sessionId;
  }

  send<Way extends keyof Messages>(way: Way, turn: number, message: Messages[Way]): Promise<void> {
    return this.backbone.transport.appendEvent(`${this.sessionId}:${way}:${turn}`, JSON.stringify(message));
  }

  /** Gives nothing if `signal` fires first. */
  async receive<Way extends keyof Messages>(
    way: Way,
    turn: number,
    signal: AbortSignal,
  ): Promise<Messages[Way] | undefined> {
    const { transport, events } = this.backbone;
    const stream = `${this.sessionId}:${way}:${turn}`;
    for await (const _ of events.doorbell.rings(stream, signal)) {
      const [message] = await transport.readEvents(stream, 0);
      if (message === undefined) continue;
      await transport.dropEvents(stream);
      return JSON.parse(message) as Messages[Way];
    }
    return undefined;
  }
}
