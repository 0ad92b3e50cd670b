import type { ChatActivity, ChatScreenshot } from '@maestrosmith/contracts';

export interface ToolUse {
  kind: 'tool';
  id: string;
  name: string;
  activities: ChatActivity[];
  result?: { screenshots?: ChatScreenshot[]; error?: unknown; status?: string; review?: string; applied?: boolean };
}

export type Entry = { kind: 'user' | 'assistant'; id: string; text: string } | ToolUse;

export function withTool(entries: Entry[], id: string, change: Partial<ToolUse>): Entry[] {
  return entries.map((entry) => (entry.kind === 'tool' && entry.id === id ? { ...entry, ...change } : entry));
}

/** The shared state has only the jobs of the run in hand, so each call keeps its own. */
export function withActivities(entries: Entry[], all: ChatActivity[]): Entry[] {
  return entries.map((entry) => {
    const activities = all.filter(({ toolCallId }) => toolCallId === entry.id);
    return entry.kind === 'tool' && activities.length > 0 ? { ...entry, activities } : entry;
  });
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
