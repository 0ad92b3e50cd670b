import type { TextEdit } from '../findings.ts';
import type { Command, Flow } from '../model.ts';
import { indent, type PlainCommand, printCommands } from '../print.ts';
import { lineEnd, lineStart } from '../yaml/lines.ts';
import type { ListNode, Span, YamlNode } from '../yaml/nodes.ts';
import {
  endOfLineAbove,
  insertAt,
  lineAt,
  linesBelow,
  marginAt,
  newlineOf,
  printInline,
  removeLines,
  startOfLineBelow,
} from './text.ts';

/** A command, or an item that was meant to be one. */
export type ListItem = Pick<Command, 'node' | 'list'>;

/** Removes one member of `[a, b]` or `{a, b}`, with its comma. */
function removeInline(members: Span[], at: number): TextEdit {
  const [before, member, after] = [members[at - 1], members[at], members[at + 1]];
  return {
    start: before && !after ? before.end : (member?.start ?? 0),
    end: after?.start ?? member?.end ?? 0,
    text: '',
  };
}

/** By halving, as an edit may ask this of every item of a long list. */
function itemBefore({ items }: ListNode, item: YamlNode): YamlNode | undefined {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((items[middle]?.start ?? Infinity) < item.start) low = middle + 1;
    else high = middle;
  }
  return items[low - 1];
}

/** The offset of the dash that opens an item. Only comments, anchors and tags can lie between the two. */
export function dashOf(source: string, list: ListNode, item: YamlNode): number {
  const previous = itemBefore(list, item);
  if (!previous) return list.start;
  const gap = source.slice(previous.end, item.start);
  return previous.end + gap.replace(/#.*/g, (comment) => ' '.repeat(comment.length)).indexOf('-');
}

/** Comments that follow an item and are indented under it, such as a key that is switched off, are part of it. */
function endOfItem(source: string, node: YamlNode, margin: string): number {
  let end = lineEnd(source, node.end);
  while (end < source.length) {
    const next = startOfLineBelow(source, end);
    const [, depth = ''] = /^( *)#/.exec(source.slice(next, lineEnd(source, next))) ?? [];
    if (depth.length <= margin.length) break;
    end = lineEnd(source, next);
  }
  return end;
}

export function insertCommands(
  { source }: Flow,
  { list, node }: ListItem,
  side: 'before' | 'after',
  commands: PlainCommand[],
): TextEdit {
  if (list.inline) {
    const text = commands.map(printInline).join(', ');
    return side === 'before' ? insertAt(node.start, `${text}, `) : insertAt(node.end, `, ${text}`);
  }
  const dash = dashOf(source, list, node);
  const margin = marginAt(source, dash);
  const lines = indent(printCommands(commands), margin);
  if (side === 'after') return linesBelow(source, endOfItem(source, node, margin), lines);
  // A comment straight above a command belongs to it, so the new lines go above that.
  const previous = itemBefore(list, node);
  const floor = previous ? endOfItem(source, previous, margin) : 0;
  let above = endOfLineAbove(source, dash);
  while (above !== undefined && above > floor && /^\s*#/.test(lineAt(source, above)))
    above = endOfLineAbove(source, above);
  if (above !== undefined) return linesBelow(source, above, lines);
  return insertAt(lineStart(source, source.startsWith('\uFEFF') ? 1 : 0), [...lines, ''].join(newlineOf(source)));
}

export function appendCommands(flow: Flow, commands: PlainCommand[]): TextEdit {
  const { source, body } = flow;
  const node = body?.items.at(-1);
  if (body && node) return insertCommands(flow, { list: body, node }, 'after', commands);
  const { start, end } = body ?? { start: source.length, end: source.length };
  const lines = marginAt(source, start) === '' ? printCommands(commands) : ['', ...printCommands(commands)];
  return { start, end, text: lines.join(newlineOf(source)) };
}

/** Removes a command and the comments inside it. Comments above and below it stay. */
export function removeCommand({ source, body }: Flow, { list, node }: ListItem): TextEdit {
  if (list.inline) {
    // A trailing comma may not stand alone.
    const comma = /^\s*,/.exec(source.slice(node.end, list.end))?.[0] ?? '';
    if (list.items.length === 1) return { start: node.start, end: node.end + comma.length, text: '' };
    return removeInline(list.items, list.items.indexOf(node));
  }
  const start = dashOf(source, list, node);
  // An empty block list would read as null, which Maestro refuses. Unlike a dash, `[]` must lie deeper than its key.
  if (list.items.length === 1) return { start, end: node.end, text: list === body ? '[]' : '  []' };
  return removeLines(source, { start, end: node.end });
}
