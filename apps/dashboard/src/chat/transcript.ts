// What the pane shows, worked out from a thread's AG-UI events. A live answer and one read back take the same way.
import type { ChatActivity, ChatFix, ChatScreenshot, ChatState } from '@maestrosmith/contracts';

export interface ToolUse {
  kind: 'tool';
  id: string;
  name: string;
  activities: ChatActivity[];
  result?: { screenshots?: ChatScreenshot[]; error?: unknown; status?: string; mayFix?: boolean; question?: string };
}

export type Entry = { kind: 'user' | 'assistant'; id: string; text: string } | ToolUse;

/** The fixes that wait for an answer. */
export interface Interrupt {
  id: string;
  expiresAt: string;
  metadata: { fixes: ChatFix[] };
}

/** The fields that the gateway sends. */
export type ChatEvent =
  | { type: 'RUN_STARTED' }
  | { type: 'RUN_FINISHED'; outcome: { interrupts?: Interrupt[] } }
  | { type: 'RUN_ERROR'; message: string }
  | { type: 'TEXT_MESSAGE_START'; messageId: string; role: 'user' | 'assistant' }
  | { type: 'TEXT_MESSAGE_CONTENT'; messageId: string; delta: string }
  | { type: 'TOOL_CALL_START'; toolCallId: string; toolCallName: string }
  | { type: 'TOOL_CALL_RESULT'; toolCallId: string; content: string }
  | { type: 'STATE_SNAPSHOT'; snapshot: ChatState }
  | { type: 'STATE_DELTA'; delta: { path: string; value: unknown }[] };

export interface Transcript {
  entries: Entry[];
  state?: ChatState;
  /** A run has begun, and has not ended. */
  isOpen?: boolean;
  waiting?: Interrupt;
  /** Why the last run broke off. */
  fault?: string;
}

/** A copy with a value added at a JSON Patch path. */
function withAdded(parent: unknown, [key = '', ...rest]: string[], value: unknown): unknown {
  const child = rest.length > 0 ? withAdded((parent as Record<string, unknown>)[key], rest, value) : value;
  if (!Array.isArray(parent)) return { ...(parent as object), [key]: child };
  return key === '-' ? [...parent, child] : parent.with(Number(key), child);
}

/** The shared state has only the jobs of the run in hand, so each call keeps its own. */
function withState(transcript: Transcript, state: ChatState): Transcript {
  const entries = transcript.entries.map((entry) => {
    const activities = state.activities.filter(({ toolCallId }) => toolCallId === entry.id);
    return entry.kind === 'tool' && activities.length > 0 ? { ...entry, activities } : entry;
  });
  return { ...transcript, state, entries };
}

export function withEvent(transcript: Transcript, event: ChatEvent): Transcript {
  const { entries, state } = transcript;
  const adding = (entry: Entry): Transcript => ({ ...transcript, entries: [...entries, entry] });
  const changing = (id: string, change: object): Transcript => ({
    ...transcript,
    entries: entries.map((entry) => (entry.id === id ? { ...entry, ...change } : entry)),
  });
  switch (event.type) {
    case 'RUN_STARTED':
      return { entries, state, isOpen: true };
    case 'RUN_FINISHED':
      return { ...transcript, isOpen: false, waiting: event.outcome.interrupts?.[0] };
    case 'RUN_ERROR':
      return { ...transcript, isOpen: false, fault: event.message };
    case 'TEXT_MESSAGE_START':
      return adding({ kind: event.role, id: event.messageId, text: '' });
    case 'TEXT_MESSAGE_CONTENT':
      return changing(event.messageId, { text: event.delta });
    case 'TOOL_CALL_START':
      return adding({ kind: 'tool', id: event.toolCallId, name: event.toolCallName, activities: [] });
    case 'TOOL_CALL_RESULT':
      return changing(event.toolCallId, { result: JSON.parse(event.content) as ToolUse['result'] });
    case 'STATE_SNAPSHOT':
      return withState(transcript, event.snapshot);
    case 'STATE_DELTA': {
      const changed = event.delta.reduce<unknown>(
        (all, { path, value }) => withAdded(all, path.split('/').slice(1), value),
        state,
      );
      return withState(transcript, changed as ChatState);
    }
    default:
      return transcript;
  }
}

/** Those that came while it ran, and those that its result adds. */
export function screenshotsOf({ activities, result }: ToolUse): ChatScreenshot[] {
  return result
    ? (result.screenshots ?? [])
    : activities.flatMap(({ jobId, screenshots }) => screenshots.map((name) => ({ jobId, name })));
}

/** A message as its prose and its diffs, in order. */
export function partsOf(text: string): { isDiff: boolean; text: string }[] {
  return text
    .split(/^```diff\n([^]*?)\n```$/m)
    .map((part, at) => ({ isDiff: at % 2 === 1, text: at % 2 === 1 ? part : part.trim() }))
    .filter((part) => part.text !== '');
}
