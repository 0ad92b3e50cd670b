import type { WorkbenchOrderRequest, WorkbenchView } from '@maestrosmith/contracts';
import type { Infrastructure } from '../infrastructure.ts';

export type WorkbenchMessage = WorkbenchOrderRequest | { close: true };

/** The way between a workbench's job and whoever works at it. Only the newest view is kept, as each has a picture. */
export class WorkbenchChannel {
  private readonly infrastructure: Pick<Infrastructure, 'transport' | 'events'>;
  private readonly views: string;
  private readonly orders: string;

  constructor(infrastructure: Pick<Infrastructure, 'transport' | 'events'>, jobId: string) {
    this.infrastructure = infrastructure;
    this.views = `${jobId}:views`;
    this.orders = `${jobId}:orders`;
  }

  /** One at a time. */
  async show(view: WorkbenchView): Promise<void> {
    const { transport } = this.infrastructure;
    await transport.dropEvents(this.views);
    await transport.appendEvent(this.views, JSON.stringify(view));
  }

  /** Nothing before the first view, and for a moment between two. */
  async view(): Promise<WorkbenchView | undefined> {
    const text = (await this.infrastructure.transport.readEvents(this.views, 0)).at(-1);
    return text === undefined ? undefined : (JSON.parse(text) as WorkbenchView);
  }

  /** Yields whenever there may be a new view, and every second. */
  changes(signal: AbortSignal): AsyncGenerator<void> {
    return this.infrastructure.events.notifier.notifications(this.views, signal);
  }

  send(message: WorkbenchMessage): Promise<void> {
    return this.infrastructure.transport.appendEvent(this.orders, JSON.stringify(message));
  }

  async *messages(signal: AbortSignal): AsyncGenerator<WorkbenchMessage> {
    const { transport, events } = this.infrastructure;
    let read = 0;
    for await (const _ of events.notifier.notifications(this.orders, signal))
      for (const text of await transport.readEvents(this.orders, read)) {
        read++;
        yield JSON.parse(text) as WorkbenchMessage;
      }
  }

  drop(): Promise<void> {
    return this.infrastructure.transport.dropEvents(this.views, this.orders);
  }
}
