// The smallest changes of a flow. None is made here: `Draft.apply` makes them, many at once.
import {
  appendCommands,
  type Command,
  commandName,
  insertCommands,
  type PlainCommand,
  type PlainMap,
  quote,
  replaceCommand,
  type SelectorUse,
  type StringUse,
  type TextEdit,
  toPlainCommand,
  toPlainMap,
  updateFields,
} from '@maestrosmith/flow';
import type { Change, Draft } from '../draft.ts';
import { plain } from '../flow-index.ts';
import type { Side } from '../read/plan.ts';
import { refuse } from '../refusal.ts';

function compact(map: PlainMap): PlainMap {
  return Object.fromEntries(Object.entries(map).filter(([, value]) => value !== undefined));
}

function changeOf(draft: Draft, command: Command | undefined, edits: TextEdit[], what: string): Change {
  return { edits, said: `Changed ${command ? draft.place(command) : 'the header'}: ${what}` };
}

/** With no anchor, at the end. */
export function insertion(draft: Draft, commands: PlainCommand[], side: Side, anchor: Command | undefined): Change {
  const edit = anchor ? insertCommands(draft.flow, anchor, side, commands) : appendCommands(draft.flow, commands);
  const where = anchor ? `${side} ${draft.place(anchor)}` : 'at the end';
  return { edits: [edit], said: `Added ${commands.map(commandName).join(', ')} ${where}` };
}

export function replacement(draft: Draft, command: Command, commands: PlainCommand[], what: string): Change {
  return changeOf(draft, command, replaceCommand(draft.flow, command, commands), what);
}

export function wrapping(draft: Draft, command: Command, name: string, options: PlainMap, what: string): Change {
  return replacement(draft, command, [{ [name]: { ...options, commands: [toPlainCommand(command)] } }], what);
}

export function withKeys(draft: Draft, command: Command, keys: PlainMap, what: string): Change {
  const short = command.args.node.kind === 'map' ? undefined : command.spec.short?.key;
  const onlyShort = short !== undefined && Object.keys(keys).join() === short ? keys[short] : undefined;
  const args = compact({ ...toPlainMap(command.args), ...keys });
  const next = Object.keys(args).length === 0 ? command.name : { [command.name]: onlyShort ?? args };
  return replacement(draft, command, [next], what);
}

export function withHeader(draft: Draft, keys: PlainMap, what: string): Change {
  const header = draft.flow.header ?? refuse('The flow has no header. Start it with "appId: ..." and a "---" line.');
  return changeOf(draft, undefined, updateFields(draft.flow, header, { ...toPlainMap(header), ...keys }), what);
}

export function rewriting(draft: Draft, { node, command }: StringUse, value: string): Change {
  const text = node.style === 'single' && /^[ -~]*$/.test(value) ? `'${value.replaceAll("'", "''")}'` : quote(value);
  const edits = value === node.text ? [] : [{ start: node.start, end: node.end, text }];
  return changeOf(draft, command, edits, `now "${plain(value)}"`);
}

/** Points a selector at another element, and keeps its other keys. */
export function retargeting(
  draft: Draft,
  { selector, command, under }: SelectorUse,
  target: PlainMap,
  what: string,
): Change {
  const next = compact({ ...toPlainMap(selector), id: undefined, text: undefined, ...target });
  const { node } = selector;
  if (node.kind === 'map') return changeOf(draft, command, updateFields(draft.flow, selector, next), what);
  if (under === undefined) return replacement(draft, command, [{ [command.name]: next }], what);
  const holders = [command.args, ...[...command.args.byName.keys()].flatMap((key) => command.args.fields(key) ?? [])];
  const holder = holders.find((fields) => fields.fields(under) === selector);
  const edits = holder
    ? updateFields(draft.flow, holder, { ...toPlainMap(holder), [under]: next })
    : [{ start: node.start, end: node.end, text: JSON.stringify(next) }];
  return changeOf(draft, command, edits, what);
}
