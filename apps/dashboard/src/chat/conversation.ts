import { type AgentSubscriber, HttpAgent, type Interrupt, randomUUID, type ResumeEntry } from '@ag-ui/client';
import type { ChatState } from '@maestrosmith/contracts';
import { send } from '../api/http.ts';
import { refresh } from '../api/queries.ts';
import { type Entry, type ToolUse, withActivities, withTool } from './transcript.ts';

export interface View {
  entries: Entry[];
  busy: boolean;
  /** The fix that waits for an answer. */
  waiting?: Interrupt;
  error?: Error;
}

/** One thread of the Test Runner, as a store that React can watch. */
export class Conversation {
  private readonly agent: HttpAgent;
  private readonly listeners = new Set<() => void>();
  private view: View = { entries: [], busy: false };

  constructor(projectId: string) {
    // Through `send`, a refusal reads as it does on every page, and a lost sign-in is asked for again.
    const fetch: HttpAgent['fetch'] = (_url, { body, signal }) =>
      send('/agui', { query: { projectId }, body: JSON.parse(body as string), signal: signal ?? undefined });
    this.agent = new HttpAgent({ url: '/api/agui', fetch });
  }

  readonly current = (): View => this.view;

  readonly watch = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  say(text: string): void {
    const id = randomUUID();
    this.agent.addMessage({ id, role: 'user', content: text });
    this.add({ kind: 'user', id, text });
    void this.run();
  }

  decide(approved: boolean): void {
    const { id: interruptId = '', expiresAt = '' } = this.view.waiting ?? {};
    // An expired fix can only be cancelled.
    const expired = Date.parse(expiresAt) <= Date.now();
    void this.run([
      expired ? { interruptId, status: 'cancelled' } : { interruptId, status: 'resolved', payload: { approved } },
    ]);
    if (expired && approved) this.set({ error: new Error('This fix had expired. Ask for it again.') });
  }

  /** Closing the stream cancels the job. */
  stop(): void {
    this.agent.abortRun();
  }

  private set(change: Partial<View>): void {
    this.view = { ...this.view, ...change };
    for (const listener of this.listeners) listener();
  }

  private add(entry: Entry): void {
    this.set({ entries: [...this.view.entries, entry] });
  }

  private async run(resume?: ResumeEntry[]): Promise<void> {
    const { agent } = this;
    // The gateway reads only what was said, and tool results are heavy with screenshots.
    agent.setMessages(
      agent.messages.flatMap((message) => {
        const { id, role, content } = message;
        return (role === 'user' || role === 'assistant') && typeof content === 'string' && content
          ? { id, role, content }
          : [];
      }),
    );
    this.set({ busy: true, error: undefined });
    let ended = false;
    const subscriber: AgentSubscriber = {
      onTextMessageEndEvent: ({ event, textMessageBuffer: text }) =>
        this.add({ kind: 'assistant', id: event.messageId, text }),
      onToolCallStartEvent: ({ event }) =>
        this.add({ kind: 'tool', id: event.toolCallId, name: event.toolCallName, activities: [] }),
      onToolCallResultEvent: ({ event: { toolCallId, content } }) => {
        const text =
          typeof content === 'string'
            ? content
            : content.map((part) => (part.type === 'text' ? part.text : '')).join('');
        this.set({
          entries: withTool(this.view.entries, toolCallId, { result: JSON.parse(text) as ToolUse['result'] }),
        });
      },
      onStateChanged: ({ state }) =>
        this.set({ entries: withActivities(this.view.entries, (state as ChatState).activities) }),
      onRunFinishedEvent: () => void (ended = true),
      onRunErrorEvent: ({ event }) => {
        ended = true;
        if (!agent.abortController.signal.aborted) this.set({ error: new Error(event.message) });
      },
    };
    const fault = await agent.runAgent({ resume }, subscriber).then(
      () =>
        ended ? undefined : new Error('The connection to the gateway was lost, which cancels the run. Ask again.'),
      (error: Error) => error,
    );
    const stopped = agent.abortController.signal.aborted;
    this.set({ busy: false, waiting: agent.pendingInterrupts[0], ...(fault && !stopped && { error: fault }) });
    void refresh();
  }
}
