// Edits that take whole lines away, or put them elsewhere.
import {
  type Command,
  insertCommands,
  printComment,
  removeCommand,
  type TextEdit,
  toPlainCommand,
} from '@maestrosmith/flow';
import type { Change, Draft } from '../draft.ts';
import { fillingOf, isTap, neighbourOf, outermost, siblingsOf } from '../flow-index.ts';
import { allFitting, findCommands } from '../ground/commands.ts';
import type { EditOf, Phrase, Side } from '../read/plan.ts';
import { saysNumber } from '../read/references.ts';
import { mentions } from '../read/words.ts';
import { refuse } from '../refusal.ts';
import { insertion } from './changes.ts';

const singlesOut = mentions('tap~|click~|command~|inputtext|erasetext|wait~|first|last');

/** The commands named, with a field's tap and typing taken together unless the phrase singles one out. */
function wholeSteps(draft: Draft, what: Phrase): Command[] {
  const found = findCommands(draft, what);
  return outermost(
    singlesOut(what) || saysNumber(what)
      ? found
      : found.flatMap((command) => fillingOf(draft.flow, command) ?? command),
  );
}

/** A block goes with the last of its commands, as Maestro refuses an empty one. */
function withEmptied({ flow }: Draft, commands: Command[]): Command[] {
  const gone = new Set(commands);
  const left = new Map<Command, number>();
  for (const command of gone) {
    if (!command.parent) continue;
    const count = (left.get(command.parent) ?? siblingsOf(flow, command).length) - 1;
    left.set(command.parent, count);
    if (count === 0) gone.add(command.parent);
  }
  return outermost([...gone]).toSorted((a, b) => a.node.start - b.node.start);
}

export function removals(draft: Draft, commands: Command[]): Change[] {
  let done = 0;
  return withEmptied(draft, commands).map((command) => {
    const edit = removeCommand(draft.flow, command);
    // The last item of `[a, b]` takes the comma before it, which its neighbour may have taken.
    const start = Math.max(edit.start, done);
    done = edit.end;
    return { edits: [{ ...edit, start }], said: `Removed ${draft.place(command)}` };
  });
}

export function remove(draft: Draft, what: Phrase): void {
  const commands = wholeSteps(draft, what);
  const gone = new Set(withEmptied(draft, commands));
  if (draft.flow.commands.every((command) => gone.has(command))) refuse('It would leave the flow without commands.');
  for (const tap of commands.filter(isTap)) {
    const typing = fillingOf(draft.flow, tap)?.at(-1);
    if (typing && !gone.has(typing))
      draft.warnings.push(`Without its tap, ${draft.place(typing)} types into whatever has focus.`);
  }
  draft.apply(removals(draft, commands));
}

export function removeRepeats(draft: Draft, what: Phrase): void {
  const { flow } = draft;
  const textOf = (command?: Command): string => flow.source.slice(command?.node.start ?? 0, command?.node.end ?? 0);
  const repeats = allFitting(draft, what).filter(
    (command) => textOf(neighbourOf(flow, command, -1)) === textOf(command),
  );
  if (repeats.length === 0) refuse('No such command repeats the one before it. Give the line to remove.');
  draft.apply(removals(draft, repeats));
}

export function duplicate(draft: Draft, what: Phrase): void {
  const commands = outermost(findCommands(draft, what, isTap));
  draft.apply([insertion(draft, commands.map(toPlainCommand), 'after', commands.at(-1))]);
}

/** Where lines go in beside a command. Between two such places lie its lines, with the comment above it. */
function placeBeside({ flow }: Draft, command: Command, side: Side): number {
  return insertCommands(flow, command, side, []).start;
}

function blockOf(draft: Draft, commands: Command[], other: Command): TextEdit {
  const first = commands[0] ?? other;
  const last = commands.at(-1) ?? other;
  if (first.list !== other.list || first.list.inline)
    refuse('Commands move only within one list that has a line for each.');
  if (commands.includes(other)) refuse('A command cannot move beside itself.');
  if (neighbourOf(draft.flow, first, commands.length - 1) !== last) refuse('Only neighbouring commands move together.');
  const start = placeBeside(draft, first, 'before');
  const end = placeBeside(draft, last, 'after');
  if (start === 0) refuse('The flow has no header. Start it with "appId: ..." and a "---" line.');
  return { start, end, text: draft.flow.source.slice(start, end) };
}

function destinationOf(draft: Draft, { place }: EditOf<'move'>): { side: Side; edge: Command | undefined } {
  const { commands } = draft.flow;
  if ('anchor' in place)
    return { side: place.side, edge: wholeSteps(draft, place.anchor).at(place.side === 'before' ? 0 : -1) };
  if (place.edge === 'end') return { side: 'after', edge: commands.at(-1) };
  return { side: commands[0]?.name === 'launchApp' ? 'after' : 'before', edge: commands[0] };
}

export function move(draft: Draft, edit: EditOf<'move'>): void {
  const commands = wholeSteps(draft, edit.what);
  const { side, edge } = destinationOf(draft, edit);
  if (!edge || ('edge' in edit.place && commands.includes(edge))) return;
  const block = blockOf(draft, commands, edge);
  const at = placeBeside(draft, edge, side);
  const edits = [
    { ...block, text: '' },
    { start: at, end: at, text: block.text },
  ];
  draft.apply([
    { edits, said: `Moved ${commands.map((command) => draft.place(command)).join(', ')} ${side} ${draft.place(edge)}` },
  ]);
}

export function swap(draft: Draft, { what, other }: EditOf<'swap'>): void {
  const these = wholeSteps(draft, what);
  const those = wholeSteps(draft, other);
  const [a = refuse('It names no command.')] = these;
  const [b = refuse('It names no command.')] = those;
  const first = blockOf(draft, these, b);
  const second = blockOf(draft, those, a);
  const edits = [
    { ...first, text: second.text },
    { ...second, text: first.text },
  ];
  draft.apply([{ edits, said: `Swapped ${draft.place(a)} and ${draft.place(b)}` }]);
}

export function commentOut(draft: Draft, what: Phrase): void {
  const changes = withEmptied(draft, wholeSteps(draft, what)).map((command): Change => {
    if (command.list.inline) refuse('A command inside [ ] has no line of its own.');
    const start = placeBeside(draft, command, 'before');
    const end = placeBeside(draft, command, 'after');
    const lines = draft.flow.source.slice(start, end);
    const margin = /^ *(?=-)/m.exec(lines)?.[0] ?? '';
    const text = lines.replace(new RegExp(`(\\n${margin})(?![#\\r\\n])`, 'g'), '$1# ');
    return { edits: [{ start, end, text }], said: `Commented out ${draft.place(command)}` };
  });
  draft.apply(changes);
}

export function comment(draft: Draft, { what, text }: EditOf<'comment'>): void {
  const [command = refuse('It names no command.')] = wholeSteps(draft, what);
  const at = placeBeside(draft, command, 'before');
  if (command.list.inline || at === 0) refuse('That command has no line above it for a comment.');
  const [lead = ''] = /^\r?\n */.exec(draft.flow.source.slice(at)) ?? [];
  const edits = [{ start: at, end: at, text: lead + printComment(text) }];
  draft.apply([{ edits, said: `Added a comment above ${draft.place(command)}` }]);
}
