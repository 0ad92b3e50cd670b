import { eventsIn } from '@maestrosmith/client/event-stream';
import { send, statusOf } from '../api/http.ts';
import { refresh } from '../api/queries.ts';
import { randomText } from '../api/random.ts';
import { inTab } from '../api/storage.ts';
import { type ChatEvent, type Transcript, withEvent } from './transcript.ts';

const RECONNECT_MS = 1500;

export interface View extends Transcript {
  busy: boolean;
  /** Of this page's own requests. */
  error?: Error;
}

/**
 * One thread of the Test Runner, as a store that React can watch. The tab keeps only the thread's id. The gateway
 * has what was said, for the caller who said it, and goes on with an answer while no page listens.
 */
export class Conversation {
  private readonly projectId: string;
  private readonly threadId: string;
  private readonly listeners = new Set<() => void>();
  private view: View;
  private lastId = '0';
  private watched = new AbortController();

  constructor(projectId: string, { anew = false } = {}) {
    const kept = anew ? undefined : inTab.recall(`chat:${projectId}`);
    this.projectId = projectId;
    this.threadId = kept ?? randomText();
    this.view = { entries: [], busy: kept !== undefined };
    if (anew) inTab.remember(`chat:${projectId}`, undefined);
  }

  readonly current = (): View => this.view;

  readonly watch = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    this.watched = new AbortController();
    if (this.view.busy) void this.follow();
    return () => {
      this.listeners.delete(listener);
      this.watched.abort();
    };
  };

  /** Gives whether the gateway took it. */
  say(text: string, env: Record<string, string>): Promise<boolean> {
    return this.run({ forwardedProps: { env } }, text);
  }

  /** `only` are the approvals of the fixes to write. With none, all are dropped. */
  async decide(only: string[]): Promise<void> {
    const { id: interruptId = '', expiresAt = '' } = this.view.waiting ?? {};
    const approved = only.length > 0;
    // An expired fix can only be cancelled.
    const expired = Date.parse(expiresAt) <= Date.now();
    const answer = expired ? { status: 'cancelled' } : { status: 'resolved', payload: { approved, only } };
    await this.run({ resume: [{ interruptId, ...answer }] });
    if (expired && approved) this.set({ error: new Error('This fix had expired. Ask for it again.') });
  }

  stop(): void {
    send(`/agui/threads/${this.threadId}/stop`, { method: 'POST' }).catch((error: Error) => this.set({ error }));
  }

  private set(change: Partial<View>): void {
    this.view = { ...this.view, ...change };
    for (const listener of this.listeners) listener();
  }

  private async run(input: object, text?: string): Promise<boolean> {
    const { projectId, threadId } = this;
    const said = this.view.entries.flatMap((entry) => (entry.kind === 'tool' ? [] : entry));
    const all = text === undefined ? said : [...said, { kind: 'user', id: randomText(), text }];
    const messages = all.map(({ id, kind, text: content }) => ({ id, role: kind, content }));
    const state = { ...this.view.state, activities: undefined };
    const body = { threadId, runId: randomText(), messages, state, tools: [], context: [], ...input };
    this.set({ busy: true, error: undefined });
    inTab.remember(`chat:${projectId}`, threadId);
    try {
      await send('/agui', { query: { projectId }, headers: { prefer: 'respond-async' }, body });
    } catch (error) {
      this.set({ error: error as Error, busy: statusOf(error) === 409 });
      // A copy of this tab has this thread at work.
      if (this.view.busy) void this.follow();
      return false;
    }
    void this.follow(true);
    return true;
  }

  /** Reads on until the thread is at rest, across lost connections. */
  private async follow(expectsNews = false): Promise<void> {
    const { signal } = this.watched;
    const before = this.lastId;
    while (!signal.aborted) {
      try {
        if (await this.read(signal)) break;
      } catch (error) {
        if (signal.aborted) return;
        this.set({ error: error as Error });
        if ([401, 403, 404].includes(statusOf(error) ?? 0)) break;
      }
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    }
    if (signal.aborted) return;
    if (expectsNews && this.lastId === before) {
      // The gateway has forgotten the thread's earlier runs, and counts from the start again.
      this.lastId = '0';
      return this.follow();
    }
    this.set({ busy: false });
    void refresh();
  }

  /** Gives whether no run is left open. */
  private async read(signal: AbortSignal): Promise<boolean> {
    const headers = { 'last-event-id': this.lastId };
    const { body } = await send(`/agui/threads/${this.threadId}/events`, { headers, signal });
    this.set({ error: undefined });
    let redraw: ReturnType<typeof setTimeout> | undefined;
    try {
      for await (const { id = this.lastId, event } of eventsIn<ChatEvent>(body)) {
        this.lastId = id;
        this.view = { ...withEvent(this.view, event), busy: true };
        // A long thread is replayed at once, and is not drawn for each of its events.
        clearTimeout(redraw);
        redraw = setTimeout(() => this.set({}));
      }
    } catch {
      // A stream that drops is resumed without a word.
    }
    return !this.view.isOpen;
  }
}
