import type { Box, ErrorBody } from '@maestrosmith/contracts';
import type { Performed, PerformOptions } from '@maestrosmith/runtime';
import type { Infrastructure } from '../infrastructure.ts';

export interface Messages {
  /** With a `name` the picture is saved, and the reply has its artifact. With none the reply has it in base64. */
  order: { commands: string; options?: PerformOptions } | { boxes: Box[]; name?: string } | { close: true };
  /** Turn 0 has no order: its reply says that the session has its device. */
  reply: { ready: true } | { performed: Performed } | { picture: string | null } | { error: ErrorBody };
}

/**
 * The way between a session's job and the job that steers it. Each message has a stream of its own, which goes once it
 * is read: a reply holds a whole screen.
 */
export class SessionChannel {
  private readonly infrastructure: Infrastructure;
  private readonly sessionId: string;

  constructor(infrastructure: Infrastructure, sessionId: string) {
    this.infrastructure = infrastructure;
    this.sessionId = sessionId;
  }

  send<Way extends keyof Messages>(way: Way, turn: number, message: Messages[Way]): Promise<void> {
    return this.infrastructure.transport.appendEvent(`${this.sessionId}:${way}:${turn}`, JSON.stringify(message));
  }

  /** Gives nothing if `signal` fires first. */
  async receive<Way extends keyof Messages>(
    way: Way,
    turn: number,
    signal: AbortSignal,
  ): Promise<Messages[Way] | undefined> {
    const { transport, events } = this.infrastructure;
    const stream = `${this.sessionId}:${way}:${turn}`;
    for await (const _ of events.notifier.notifications(stream, signal)) {
      const [message] = await transport.readEvents(stream, 0);
      if (message === undefined) continue;
      await transport.dropEvents(stream);
      return JSON.parse(message) as Messages[Way];
    }
    return undefined;
  }
}
