import { dashOf, insertCommands, type ListItem, removeCommand } from './edit/list.ts';
import {
  insertAt,
  linesBelow,
  marginAt,
  newlineOf,
  printInline,
  printInlinePairs,
  removeLines,
  startOfLineBelow,
} from './edit/text.ts';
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
import { COMMAND_TABLE } from './table/commands.ts';
import { lineEnd, lineStart } from './yaml/lines.ts';
import type { Entry, ListNode, MapNode, YamlNode } from './yaml/nodes.ts';

// Every function here gives edits of the source text, so whatever they do not name keeps its bytes.

export { appendCommands, insertCommands, type ListItem, removeCommand } from './edit/list.ts';
export { applyEdits, OverlappingEditsError } from './edit/text.ts';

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
  const inline = parent.inline || below.length === 0 || (node.kind !== 'scalar' && node.inline);
  if (inline && (sameLine || parent.inline))
    return [{ start: key.end, end: node.end, text: `: ${printInline(value)}` }];
  // The value moves up to its key, and a comment beside the key stays.
  if (inline) return [insertAt(source.indexOf(':', key.end) + 1, ` ${printInline(value)}`), removeLines(source, node)];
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
  const spliced = entry.value.kind === 'list' && updateTexts(flow, entry.value, current, next);
  return spliced || replaceValue(flow.source, parent, entry, next);
}

function isTexts(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

/** Drops items from a list of strings and appends others, as a change of tags does. */
function updateTexts(flow: Flow, list: ListNode, current: Value, next: PlainValue): TextEdit[] | undefined {
  const last = list.items.at(-1);
  if (!last || !isTexts(current) || !isTexts(next) || current.length !== list.items.length) return undefined;
  const kept = current.filter((text) => next.includes(text));
  const dropped = list.items.filter((_item, at) => !next.includes(current[at] ?? ''));
  const added = next.slice(kept.length).map(quote);
  if (kept.length === 0 || kept.some((text, at) => text !== next[at]) || (list.inline && dropped.length > 1))
    return undefined;
  const edits = dropped.map((node) => removeCommand(flow, { list, node }));
  if (added.length === 0) return edits;
  if (list.inline) return [...edits, insertAt(last.end, `, ${added.join(', ')}`)];
  return [...edits, linesBelow(flow.source, last.end, indent(added, `${marginAt(flow.source, list.start)}- `))];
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
  // A first key that shares its line with a dash cannot go with its line.
  const dashed = removed.includes(0) && source.slice(lineStart(source, map.start), map.start).trim() !== '';
  if (map.inline ? removed.length > 0 || map.entries.length === 0 : dashed)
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
  const inPlace = 'args' in item ? (nestCommand(flow, item, first) ?? updateCommand(flow, item, first)) : undefined;
  return [...(inPlace ?? rewriteItem(flow, item, first)), ...following];
}

/** Where `next` only wraps the command, as `retry` does, its lines are indented and otherwise kept. */
function nestCommand({ source }: Flow, command: Command, next: PlainCommand): TextEdit[] | undefined {
  const [name, options] = Object.entries(next)[0] ?? [];
  if (name === undefined || !isPlainMap(options) || command.list.inline) return undefined;
  const { commands, ...others } = options;
  if (!sameValue(commands, [toPlainCommand(command)])) return undefined;
  const dash = dashOf(source, command.list, command.node);
  const wrapper = printCommands([{ [name]: { ...others, commands: ['back'] } }]);
  const deeper = ' '.repeat(wrapper.pop()?.indexOf('-') ?? 0);
  const edits = [insertAt(dash, [...wrapper, deeper].join(newlineOf(source) + marginAt(source, dash)))];
  for (let at = startOfLineBelow(source, dash); at < command.node.end; at = startOfLineBelow(source, at)) {
    if (lineEnd(source, at) > at) edits.push(insertAt(at, deeper));
  }
  return edits;
}

function updateCommand(
  flow: Flow,
  { name, spec, node, args, nameNode }: Command,
  next: PlainCommand,
): TextEdit[] | undefined {
  if (node.kind !== 'map') return next === name ? [] : undefined;
  const [entry, stray] = node.entries;
  const [nextName, value] = typeof next === 'string' ? [] : (Object.entries(next)[0] ?? []);
  if (!entry || stray || nextName === undefined || value === undefined) return undefined;
  // Keys that Maestro refuses are not in `args`, and would stay behind.
  if (args.node.kind === 'map' && args.node.entries.length > args.byName.size) return undefined;
  const rename = nextName === name ? [] : [{ start: nameNode.start, end: nameNode.end, text: nextName }];
  // Another command has other keys, and reads the same scalar another way.
  if (nextName !== name && !(spec.takesSelector && COMMAND_TABLE.get(nextName)?.takesSelector))
    return [...rename, ...replaceValue(flow.source, node, entry, value)];
  const [short] = args.node.kind === 'map' ? [] : args.byName.values();
  return [...rename, ...updateValue(flow, node, entry, short && !isPlainMap(value) ? short.value : args, value)];
}

function rewriteItem({ source }: Flow, { node, list }: ListItem, next: PlainCommand): TextEdit[] {
  if (list.inline) return [{ start: node.start, end: node.end, text: printInline(next) }];
  const [head = '', ...below] = printCommands([next]).map((line) => line.slice(2));
  const more = below.length > 0 ? [linesBelow(source, node.end, indent(below, marginAt(source, node.start)))] : [];
  return [{ start: node.start, end: node.end, text: head }, ...more];
}
