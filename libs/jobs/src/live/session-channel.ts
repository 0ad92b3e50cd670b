import type { Box, ErrorBody } from '@maestrosmith/contracts';
import type { Performed, PerformOptions } from '@maestrosmith/runtime';
import type { Infrastructure } from '../infrastructure.ts';
import { acrossOutages } from './outages.ts';

const SEND_AGAIN_MS = 5000;

export interface Messages {
  /** With a `name` the picture is saved, and the reply has its artifact. With none the reply has it in base64. */
  order: { commands: string; options?: PerformOptions } | { boxes: Box[]; name?: string } | { close: true };
  /** Turn 0 has no order: its reply says that the session has its device. */
  reply: { ready: true } | { performed: Performed } | { picture: string | null } | { error: ErrorBody };
}

/**
 * The way between a session's job and the job that steers it. Each message has a stream of its own, which goes once it
 * is read: a reply holds a whole screen. Redis may lose one, so a side that waits long sends its last again. A turn is
 * read only once, so nothing is done twice.
 */
export class SessionChannel {
  private readonly infrastructure: Infrastructure;
  private readonly sessionId: string;
  private last?: { stream: string; text: string };

  constructor(infrastructure: Infrastructure, sessionId: string) {
    this.infrastructure = infrastructure;
    this.sessionId = sessionId;
  }

  send<Way extends keyof Messages>(way: Way, turn: number, message: Messages[Way]): Promise<void> {
    const [stream, text] = [`${this.sessionId}:${way}:${turn}`, JSON.stringify(message)];
    this.last = { stream, text };
    return acrossOutages(this.infrastructure, () => this.infrastructure.transport.appendEvent(stream, text));
  }

  /** Gives nothing if `signal` fires first. */
  async receive<Way extends keyof Messages>(
    way: Way,
    turn: number,
    signal: AbortSignal,
  ): Promise<Messages[Way] | undefined> {
    const { infrastructure, last } = this;
    const { transport, events, now } = infrastructure;
    const stream = `${this.sessionId}:${way}:${turn}`;
    const read = (name: string): Promise<string[]> =>
      acrossOutages(infrastructure, () => transport.readEvents(name, 0));
    const spent = new Set<string>();
    let sentAt = now().getTime();
    try {
      for await (const _ of events.notifier.notifications(stream, signal)) {
        const [message] = await read(stream);
        if (message !== undefined) {
          spent.add(stream);
          return JSON.parse(message) as Messages[Way];
        }
        if (!last || now().getTime() - sentAt < SEND_AGAIN_MS) continue;
        sentAt = now().getTime();
        spent.add(last.stream);
        if ((await read(last.stream)).length === 0)
          await acrossOutages(infrastructure, () => transport.appendEvent(last.stream, last.text));
      }
      return undefined;
    } finally {
      if (spent.size > 0) await acrossOutages(infrastructure, () => transport.dropEvents(...spent));
    }
  }
}
