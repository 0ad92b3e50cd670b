import { MaestroSmithError } from '@maestrosmith/contracts';
import { EventWriter } from '@maestrosmith/queue';
import type { FastifyRequest } from 'fastify';
import type { GatewayContext } from '../context.ts';
import type { NumberedEvent } from '../event-stream.ts';
import type { EventSink } from './agui-stream.ts';

/** A run notes this often that it is alive. After three misses, its gateway is taken for gone. */
const BEAT_MS = 15_000;
const LOST = {
  type: 'RUN_ERROR',
  code: 'RUN_INTERRUPTED',
  message: 'The gateway went away during this answer. A test that it had started is under Runs.',
};

/** One row. `at` comes first, where the store's expiry reads it. */
interface Entry {
  at: string;
  turn: string;
  event?: object;
  is?: 'start' | 'stop' | 'end';
}

export interface Recording extends EventSink {
  /** Fires at a stop, and when the gateway closes. */
  signal: AbortSignal;
  isStopped(): boolean;
}

/** Names a thread of one caller, so that no other can read or steer it. */
export function threadMark({ vault }: GatewayContext, { userId }: FastifyRequest, threadId: string): string {
  return vault.hash(JSON.stringify([threadId, userId]), 'chat').slice(0, 24);
}

/** The turn that is open after these entries, with the time of its last sign of life. */
function openAfter(entries: Entry[], before?: Entry): Entry | undefined {
  const last = entries.findLast(({ is }) => is !== 'stop') ?? before;
  return last?.is === 'end' ? undefined : last;
}

/** The events of a thread's runs, where every gateway can read them. A client thus keeps only the thread's id. */
export class Transcript {
  private readonly context: GatewayContext;
  private readonly stream: string;

  constructor(context: GatewayContext, mark: string) {
    this.context = context;
    this.stream = `chat:${mark}`;
  }

  /** Begins a turn, which is on record once this resolves. */
  async record(turn: string): Promise<Recording> {
    const { transport, logger, closing } = this.context;
    const entries = await this.read(0);
    if (await this.living(openAfter(entries)))
      throw new MaestroSmithError('CONFLICT', 'This chat is still at work. Wait for its answer, or stop it.');
    await this.append({ turn, is: 'start' });
    const writer = new EventWriter<Entry>({ id: this.stream, requestId: turn }, transport, logger, Promise.resolve());
    const add = (entry: Partial<Entry>): void => writer.add({ at: this.context.now().toISOString(), turn, ...entry });
    const beat = setInterval(() => add({}), BEAT_MS);
    const ended = new AbortController();
    const stop = new AbortController();
    const work = new AbortController();
    const abort = (): void => work.abort();
    closing.addEventListener('abort', abort);
    if (closing.aborted) abort();
    stop.signal.addEventListener('abort', abort);
    const watching = this.watchForStop(turn, entries.length, stop, ended.signal);
    return {
      takesImages: false,
      signal: work.signal,
      isStopped: () => stop.signal.aborted,
      send: (event) => add({ event }),
      async close() {
        clearInterval(beat);
        closing.removeEventListener('abort', abort);
        ended.abort();
        add({ is: 'end' });
        await Promise.all([writer.close(), watching]);
      },
    };
  }

  /** Stops the open turn, on whichever gateway it runs. */
  async stop(): Promise<void> {
    const open = await this.living(openAfter(await this.read(0)));
    if (open) await this.append({ turn: open.turn, is: 'stop' });
  }

  /** The events after `lastId`, until no turn is open. */
  async *follow(lastId: number, signal: AbortSignal): AsyncGenerator<NumberedEvent> {
    let read = 0;
    let open: Entry | undefined;
    for await (const _ of this.context.events.notifier.notifications(this.stream, signal)) {
      const entries = await this.read(read);
      for (const { event } of entries) if (++read > lastId && event) yield { id: read, event };
      open = openAfter(entries, open);
      if (!open) return;
      await this.living(open);
    }
  }

  /** Gives a turn that still shows signs of life. One that does not is ended on its behalf. */
  private async living(open: Entry | undefined): Promise<Entry | undefined> {
    if (!open || this.context.now().getTime() - Date.parse(open.at) < 3 * BEAT_MS) return open;
    await this.append({ turn: open.turn, event: LOST, is: 'end' });
    return undefined;
  }

  private async watchForStop(turn: string, skip: number, stop: AbortController, until: AbortSignal): Promise<void> {
    for await (const _ of this.context.events.notifier.notifications(this.stream, until)) {
      // A store that is away is asked again, and fails the turn by itself.
      const entries = await this.read(skip).catch((): Entry[] => []);
      skip += entries.length;
      if (entries.some((entry) => entry.is === 'stop' && entry.turn === turn)) return stop.abort();
    }
  }

  private append(entry: Omit<Entry, 'at'>): Promise<void> {
    const { transport, now } = this.context;
    return transport.appendEvent(this.stream, JSON.stringify({ at: now().toISOString(), ...entry }));
  }

  private async read(skip: number): Promise<Entry[]> {
    return (await this.context.transport.readEvents(this.stream, skip)).map((text) => JSON.parse(text) as Entry);
  }
}
