import type { TextEdit } from './findings.ts';
import { type Command, Fields, type Flow, type Value } from './model.ts';
import {
  indent,
  type PlainCommand,
  type PlainMap,
  type PlainValue,
  printCommands,
  printMap,
  printScalar,
  quote,
} from './print.ts';
import { lineEnd, lineStart } from './yaml/lines.ts';
import type { Entry, ListNode, MapNode, Span, YamlNode } from './yaml/nodes.ts';

// Every function here gives edits of the source text, so whatever they do not name keeps its bytes.

/** A command, or an item that was meant to be one. */
export type ListItem = Pick<Command, 'node' | 'list'>;

export class OverlappingEditsError extends Error {
  constructor() {
    super('Two changes touch the same text.');
  }
}

export function applyEdits(source: string, edits: TextEdit[]): string {
  let result = '';
  let done = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < done) throw new OverlappingEditsError();
    result += source.slice(done, start) + text;
    done = end;
  }
  return result + source.slice(done);
}

function toPlainValue(value: Value): PlainValue {
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(toPlainValue);
  if (!(value instanceof Fields)) return toPlainCommand(value);
  return Object.fromEntries([...value.byName].map(([name, field]) => [name, toPlainValue(field.value)]));
}

/** A command as data that prints to the same meaning. A short form stays short. */
export function toPlainCommand({ name, args }: Command): PlainCommand {
  const [only] = args.byName.values();
  if (!only) return args.node.kind === 'map' ? { [name]: {} } : name;
  return { [name]: toPlainValue(only.key ? args : only.value) };
}

function newlineOf(source: string): string {
  return /\r\n?|\n/.exec(source)?.[0] ?? '\n';
}

function marginAt(source: string, offset: number): string {
  return ' '.repeat(offset - lineStart(source, offset));
}

function insertAt(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

function linesBelow(source: string, offset: number, lines: string[]): TextEdit {
  const newline = newlineOf(source);
  return insertAt(lineEnd(source, offset), lines.map((line) => newline + line).join(''));
}

/** Removes whole lines, with one of their line breaks. */
function removeLines(source: string, { start, end }: Span): TextEdit {
  const from = lineStart(source, start);
  const breakBefore = source.startsWith('\r\n', from - 2) ? 2 : 1;
  const to = lineEnd(source, end);
  if (from > 1) return { start: from - breakBefore, end: to, text: '' };
  return { start: from, end: to + newlineOf(source).length, text: '' };
}

function printInline(value: PlainValue): string {
  if (typeof value !== 'object') return printScalar(value);
  if (Array.isArray(value)) return `[${value.map(printInline).join(', ')}]`;
  return `{ ${printInlinePairs(value)} }`;
}

function printInlinePairs(map: PlainMap): string {
  return Object.entries(map)
    .flatMap(([key, value]) =>
      value === undefined ? [] : `${/^\w+$/.test(key) ? key : quote(key)}: ${printInline(value)}`,
    )
    .join(', ');
}

/** Removes one member of `[a, b]` or `{a, b}`, with its comma. */
function removeInline(members: Span[], at: number): TextEdit {
  const [before, member, after] = [members[at - 1], members[at], members[at + 1]];
  return {
    start: before && !after ? before.end : (member?.start ?? 0),
    end: after?.start ?? member?.end ?? 0,
    text: '',
  };
}

/** The offset of the dash that opens an item. Only comments, anchors and tags can lie between the two. */
function dashOf(source: string, list: ListNode, item: YamlNode): number {
  const previous = list.items[list.items.indexOf(item) - 1];
  if (!previous) return list.start;
  const gap = source.slice(previous.end, item.start);
  return previous.end + gap.replace(/#.*/g, (comment) => ' '.repeat(comment.length)).indexOf('-');
}

export function insertCommands(
  flow: Flow,
  anchor: ListItem,
  side: 'before' | 'after',
  commands: PlainCommand[],
): TextEdit {
  const { source } = flow;
  const { list, node } = anchor;
  if (list.inline) {
    const text = commands.map(printInline).join(', ');
    return side === 'before' ? insertAt(node.start, `${text}, `) : insertAt(node.end, `, ${text}`);
  }
  const dash = dashOf(source, list, node);
  const lines = indent(printCommands(commands), marginAt(source, dash));
  if (side === 'after') return linesBelow(source, node.end, lines);
  // A comment straight above a command belongs to it, so the new lines go above that.
  const floor = list.items[list.items.indexOf(node) - 1]?.end ?? 0;
  let above = lineEnd(source, lineStart(source, lineStart(source, dash) - newlineOf(source).length));
  while (lineStart(source, above) > floor && /^\s*#/.test(source.slice(lineStart(source, above), above))) {
    above = lineStart(source, above) - newlineOf(source).length;
  }
  return linesBelow(source, above, lines);
}

export function appendCommands(flow: Flow, commands: PlainCommand[]): TextEdit {
  const last = flow.commands.at(-1);
  if (last) return insertCommands(flow, last, 'after', commands);
  const { start, end } = flow.body ?? { start: flow.source.length, end: flow.source.length };
  const lines = marginAt(flow.source, start) === '' ? printCommands(commands) : ['', ...printCommands(commands)];
  return { start, end, text: lines.join(newlineOf(flow.source)) };
}

/** Removes a command and the comment at the end of its line. Comments on lines of their own stay. */
export function removeCommand({ source }: Flow, { list, node }: ListItem): TextEdit {
  if (list.inline) return removeInline(list.items, list.items.indexOf(node));
  const start = dashOf(source, list, node);
  // An empty block list would read as null, which Maestro refuses.
  if (list.items.length === 1) return { start, end: node.end, text: source[start - 1] === ' ' ? '  []' : '[]' };
  return removeLines(source, { start, end: node.end });
}

function printLike(node: YamlNode, value: string | number | boolean): string {
  if (typeof value !== 'string' || node.kind !== 'scalar') return printScalar(value);
  const harmless =
    quote(value)
      .replace(/\\["\\]/g, '_')
      .includes('\\') === false;
  return node.style === 'single' && harmless ? `'${value.replaceAll("'", "''")}'` : quote(value);
}

function isPlainMap(value: PlainValue | undefined): value is PlainMap {
  return typeof value === 'object' && !Array.isArray(value);
}

function replaceValue(source: string, parent: MapNode, { key, value: node }: Entry, value: PlainValue): TextEdit[] {
  const sameLine = lineStart(source, node.start) <= key.start;
  if (typeof value !== 'object' && node.kind === 'scalar' && node.end > node.start) {
    return [{ start: node.start, end: node.end, text: printLike(node, value) }];
  }
  const [, ...below] = indent(printMap({ [key.text]: value }), marginAt(source, key.start));
  if (parent.inline || below.length === 0) return [{ start: key.end, end: node.end, text: `: ${printInline(value)}` }];
  if (sameLine) return [{ start: key.end, end: node.end, text: ':' }, linesBelow(source, node.end, below)];
  return [{ start: lineStart(source, node.start), end: node.end, text: below.join(newlineOf(source)) }];
}

function sameValue(a: PlainValue | undefined, b: PlainValue | undefined): boolean {
  if (a === undefined || b === undefined) return a === b;
  // `timeout: 5000` and `timeout: "5000"` are the same to Maestro.
  return typeof a === 'object' || typeof b === 'object' ? printInline(a) === printInline(b) : String(a) === String(b);
}

function updateValue(flow: Flow, parent: MapNode, entry: Entry, current: Value, next: PlainValue): TextEdit[] {
  if (sameValue(toPlainValue(current), next)) return [];
  if (current instanceof Fields && isPlainMap(next)) {
    const [only, ...others] = Object.keys(next);
    const short = current.node.kind === 'map' || others.length > 0 ? undefined : current.get(only ?? '');
    if (short) return updateValue(flow, parent, entry, short.value, next[only ?? ''] ?? '');
    if (current.node.kind === 'map' && only !== undefined) return updateFields(flow, current, next);
  }
  const items = Array.isArray(current) && Array.isArray(next) && current.length === next.length ? current : [];
  if (items.length > 0 && items.every(isCommand)) {
    return items.flatMap((item, at) => replaceCommand(flow, item, [(next as PlainCommand[])[at] ?? '']));
  }
  return replaceValue(flow.source, parent, entry, next);
}

function isCommand(value: Value): value is Command {
  return typeof value === 'object' && 'nameNode' in value;
}

/** Makes a mapping say `next`, touching only the keys that differ. Keys that Maestro ignores are left alone. */
export function updateFields(flow: Flow, fields: Fields, next: PlainMap): TextEdit[] {
  const { source } = flow;
  const map = fields.node;
  if (map.kind !== 'map') return [];
  const added = Object.entries(next).filter(([name, value]) => value !== undefined && !fields.has(name));
  const edits: TextEdit[] = [];
  const removed: number[] = [];
  for (const [name, field] of fields.byName) {
    const at = map.entries.findIndex(({ key }) => key === field.key);
    const entry = map.entries[at];
    const value = next[name];
    if (!entry) continue;
    if (value !== undefined) edits.push(...updateValue(flow, map, entry, field.value, value));
    else {
      // A key that goes makes room for one that comes, so that `text` turns into `id` in place.
      const [newName, newValue] = added.shift() ?? [];
      if (newName === undefined || newValue === undefined) removed.push(at);
      else
        edits.push(
          { start: entry.key.start, end: entry.key.end, text: newName },
          ...replaceValue(source, map, entry, newValue),
        );
    }
  }
  if (map.inline && (removed.length > 0 || map.entries.length === 0))
    return [{ start: map.start, end: map.end, text: printInline(next) }];
  for (const { key, value } of map.entries.filter((_entry, at) => removed.includes(at))) {
    edits.push(removeLines(source, { start: key.start, end: value.end }));
  }
  const last = map.entries.at(-1);
  if (added.length === 0 || !last) return edits;
  const more = Object.fromEntries(added);
  if (map.inline) return [...edits, insertAt(last.value.end, `, ${printInlinePairs(more)}`)];
  return [...edits, linesBelow(source, last.value.end, indent(printMap(more), marginAt(source, last.key.start)))];
}

export function toPlainMap(fields: Fields): PlainMap {
  return toPlainValue(fields) as PlainMap;
}

/** Puts commands in the place of one. Where the first keeps its shape, only the values that differ are rewritten. */
export function replaceCommand(flow: Flow, item: Command | ListItem, [first, ...rest]: PlainCommand[]): TextEdit[] {
  if (first === undefined) return [removeCommand(flow, item)];
  const following = rest.length > 0 ? [insertCommands(flow, item, 'after', rest)] : [];
  return [...(('args' in item && updateCommand(flow, item, first)) || rewriteItem(flow, item, first)), ...following];
}

function updateCommand(
  flow: Flow,
  { name, node, args, nameNode }: Command,
  next: PlainCommand,
): TextEdit[] | undefined {
  if (node.kind !== 'map') return next === name ? [] : undefined;
  const [entry, stray] = node.entries;
  const [nextName, value] = typeof next === 'string' ? [] : (Object.entries(next)[0] ?? []);
  if (!entry || stray || nextName === undefined || value === undefined) return undefined;
  // Keys that Maestro refuses are not in `args`, and would stay behind.
  if (args.node.kind === 'map' && args.node.entries.length > args.byName.size) return undefined;
  const rename = nextName === name ? [] : [{ start: nameNode.start, end: nameNode.end, text: nextName }];
  const [short] = args.node.kind === 'map' ? [] : args.byName.values();
  return [...rename, ...updateValue(flow, node, entry, short && !isPlainMap(value) ? short.value : args, value)];
}

function rewriteItem({ source }: Flow, { node, list }: ListItem, next: PlainCommand): TextEdit[] {
  if (list.inline) return [{ start: node.start, end: node.end, text: printInline(next) }];
  const [head = '', ...below] = printCommands([next]).map((line) => line.slice(2));
  const more = below.length > 0 ? [linesBelow(source, node.end, indent(below, marginAt(source, node.start)))] : [];
  return [{ start: node.start, end: node.end, text: head }, ...more];
}
