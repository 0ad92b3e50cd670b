import { applyEdits, toPlainMap, updateFields } from './edit.ts';
import { parseFlow } from './grammar/parse.ts';
import { markedText, MARKER_CONDITION } from './marker.ts';
import type { Flow } from './model.ts';

export const UNRESOLVED_TAG = 'unresolved';
export const MISMATCH_TAG = 'mismatch';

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
export function withTags(yaml: string, tags: string[], removed: string[] = []): string {
  return retagged(parseFlow(yaml), tags, removed);
}

function hasMarker(yaml: string): boolean {
  return (
    yaml.includes(MARKER_CONDITION) && parseFlow(yaml).allCommands.some((command) => markedText(command) !== undefined)
  );
}

export function calledFiles({ allCommands }: Flow): string[] {
  return allCommands.flatMap(({ name, args }) =>
    name === 'runFlow' || name === 'retry' ? (args.text('file') ?? []) : [],
  );
}

function mayCallFiles(yaml: string): boolean {
  return /runFlow|retry/.test(yaml);
}

/** The files that a flow calls and that still have a marker. */
export function unfinishedFiles(yaml: string, textOf: TextOfFile): string[] {
  const called = mayCallFiles(yaml) ? new Set(calledFiles(parseFlow(yaml))) : [];
  return [...called].filter((file) => hasMarker(textOf(file) ?? ''));
}

/**
 * Gives a flow the tag `unresolved` while it, or a file that it calls, has a marker, and takes the tag away after the
 * last. While a called file cannot be read, nobody knows, and the tag is not taken away.
 */
export function withUnresolvedTag(yaml: string, textOf: TextOfFile = () => undefined): string {
  if (hasMarker(yaml) || unfinishedFiles(yaml, textOf).length > 0) return withTags(yaml, [UNRESOLVED_TAG]);
  if (!yaml.includes(UNRESOLVED_TAG)) return yaml;
  const flow = parseFlow(yaml);
  return calledFiles(flow).some((file) => textOf(file) === undefined) ? yaml : retagged(flow, [], [UNRESOLVED_TAG]);
}
