// What an edit asks about single commands. Each answer takes constant time, so an edit of many places stays linear.
import {
  type Command,
  type Flow,
  isSemanticsArgument,
  LineIndex,
  type PlainMap,
  type SelectorUse,
  type StringUse,
  toPlainMap,
} from '@maestrosmith/flow';
import { literalOf } from '@maestrosmith/registry';

interface Entry {
  selectors: SelectorUse[];
  strings: StringUse[];
  siblings: Command[];
  at: number;
}

const indexes = new WeakMap<Flow, { lines: LineIndex; entries: Map<Command, Entry> }>();

function indexOf(flow: Flow): { lines: LineIndex; entries: Map<Command, Entry> } {
  const known = indexes.get(flow);
  if (known) return known;
  const lists = new Map<Command['list'], Command[]>();
  const entries = new Map<Command, Entry>();
  for (const command of flow.allCommands) {
    const siblings = lists.get(command.list) ?? [];
    lists.set(command.list, siblings);
    entries.set(command, { selectors: [], strings: [], siblings, at: siblings.push(command) - 1 });
  }
  for (const use of flow.selectors) entries.get(use.command)?.selectors.push(use);
  for (const use of flow.strings) if (use.command) entries.get(use.command)?.strings.push(use);
  const index = { lines: new LineIndex(flow.source), entries };
  indexes.set(flow, index);
  return index;
}

function entryOf(flow: Flow, command: Command): Entry {
  return indexOf(flow).entries.get(command) ?? { selectors: [], strings: [], siblings: [], at: 0 };
}

export function plain(pattern: string): string {
  return literalOf(pattern) ?? pattern;
}

export function selectorsOf(flow: Flow, command: Command): SelectorUse[] {
  return entryOf(flow, command).selectors;
}

export function stringsOf(flow: Flow, command: Command): StringUse[] {
  return entryOf(flow, command).strings;
}

export function siblingsOf(flow: Flow, command: Command): Command[] {
  return entryOf(flow, command).siblings;
}

/** The command so many places on in the same list. */
export function neighbourOf(flow: Flow, command: Command, offset: number): Command | undefined {
  const { siblings, at } = entryOf(flow, command);
  return siblings[at + offset];
}

export function lineAt(flow: Flow, offset: number): number {
  return indexOf(flow).lines.positionOf(offset).line;
}

export function lineOf(flow: Flow, command: Command): number {
  return lineAt(flow, command.node.start);
}

/** A command in a few words, such as `tapOn "LoginAttempt"`. */
export function describe(flow: Flow, command: Command): string {
  // These say how an element or an app is reached, and not which.
  const subject = stringsOf(flow, command).find(
    ({ key }) => !['css', 'traits'].includes(key) && !isSemanticsArgument(key),
  );
  return subject ? `${command.name} "${command.args.text('label') ?? plain(subject.value)}"` : command.name;
}

type Named = Pick<Command, 'name'>;

export function isTap({ name }: Named): boolean {
  return /^(?:tap|doubleTap|longPress)On$/.test(name);
}

export function isTyping({ name }: Named): boolean {
  return name.startsWith('input') || name === 'pasteText';
}

export function isCheck({ name }: Named): boolean {
  return name.startsWith('assert') || name === 'extendedWaitUntil';
}

/** Whether it is one of these commands, or lies inside one. */
export function isAmong(command: Command | undefined, commands: ReadonlySet<Command>): boolean {
  return command !== undefined && (commands.has(command) || isAmong(command.parent, commands));
}

export function outermost(commands: Command[]): Command[] {
  const all = new Set(commands);
  return [...all].filter(({ parent }) => !isAmong(parent, all));
}

/** What may stand between the tap on a field and the typing. A generated flow erases a long text in rounds. */
function prepares({ name, args }: Command): boolean {
  const erases = args.list('commands').some((inner) => (inner as Named).name === 'eraseText');
  return name === 'eraseText' || name === 'waitForAnimationToEnd' || (name === 'repeat' && erases);
}

const MAX_PREPARING = 8;

/** The commands that fill one field, from the tap on it to the typing, if `command` is one of them. */
export function fillingOf(flow: Flow, command: Command): Command[] | undefined {
  const { siblings, at } = entryOf(flow, command);
  const pastPreparing = (from: number, way: number): number => {
    let end = from;
    while (Math.abs(end - from) < MAX_PREPARING && siblings[end] && prepares(siblings[end] ?? command)) end += way;
    return end;
  };
  const start = pastPreparing(isTyping(command) ? at - 1 : at, -1);
  const end = pastPreparing(start + 1, 1);
  const typing = siblings[end];
  return siblings[start]?.name === 'tapOn' && typing && isTyping(typing) ? siblings.slice(start, end + 1) : undefined;
}

/** The element that a command acts on, without the keys that say how to act. */
export function elementOf(flow: Flow, command: Command): PlainMap | undefined {
  const [use] = selectorsOf(flow, command);
  if (!use || command.name === 'assertNotVisible' || use.under === 'notVisible') return undefined;
  const manner = /^(?:point|repeat|delay|retryTapIfNoChange|wait\w+|label|optional|start|end)$/;
  const keys = Object.entries(toPlainMap(use.selector)).filter(([key]) => !manner.test(key));
  return keys.length > 0 ? Object.fromEntries(keys) : undefined;
}
