import { applyEdits, toPlainMap, updateFields } from './edit.ts';
import { parseFlow } from './grammar/parse.ts';
import { markedText } from './marker.ts';
import type { Flow } from './model.ts';

export const UNRESOLVED_TAG = 'unresolved';

/** The text of a file that a flow calls, by its path from that flow's folder. */
export type TextOfFile = (file: string) => string | undefined;

function retagged(flow: Flow, added: string[], removed: string[]): string {
  const { header, body, source } = flow;
  if (!header || !body) return source;
  const had = header.texts('tags');
  if (added.every((tag) => had.includes(tag)) && !removed.some((tag) => had.includes(tag))) return source;
  const tags = [...new Set([...had.filter((tag) => !removed.includes(tag)), ...added])];
  const next = { ...toPlainMap(header), tags: tags.length > 0 ? tags : undefined };
  return applyEdits(source, updateFields(flow, header, next));
}

/** Adds tags to those that a flow has. A text that cannot be read stays as it is. */
export function withTags(yaml: string, tags: string[]): string {
  return retagged(parseFlow(yaml), tags, []);
}

function hasMarker({ allCommands }: Flow): boolean {
  return allCommands.some((command) => markedText(command) !== undefined);
}

export function calledFiles({ allCommands }: Flow): string[] {
  return allCommands.flatMap(({ name, args }) =>
    name === 'runFlow' || name === 'retry' ? (args.text('file') ?? []) : [],
  );
}

/**
 * Gives a flow the tag `unresolved` while it, or a file that it calls, has a marker, and takes the tag away after the
 * last. While a called file cannot be read, nobody knows, and the tag is not taken away.
 */
export function withUnresolvedTag(yaml: string, textOf: TextOfFile = () => undefined): string {
  const flow = parseFlow(yaml);
  const called = calledFiles(flow).map(textOf);
  if (hasMarker(flow) || called.some((text) => text !== undefined && hasMarker(parseFlow(text))))
    return retagged(flow, [UNRESOLVED_TAG], []);
  return called.includes(undefined) ? yaml : retagged(flow, [], [UNRESOLVED_TAG]);
}
