import { type Command, insertCommands, type PlainValue, printComment, type TextEdit } from '@maestrosmith/flow';
import { byWidget, draftTarget } from '@maestrosmith/generate';
import { captionKey } from '@maestrosmith/language';
import { literalOf } from '@maestrosmith/registry';
import { fillingOf, isTap, isTyping, refuse, selectorsOf, siblingsOf } from './commands.ts';
import type { Draft, Side } from './draft.ts';
import { findCommands } from './references.ts';

/** The commands named, with a field's tap and typing taken together unless the phrase singles one out. */
function wholeSteps(draft: Draft, phrase: string): Command[] {
  const found = findCommands(draft, phrase);
  if (/\b(?:tap|click|line|command|inputText|eraseText|wait|step \d|(?:first|last) )/i.test(phrase)) return found;
  return [...new Set(found.flatMap((command) => fillingOf(draft.flow, command) ?? command))];
}

export function removeSteps(draft: Draft, phrase: string): void {
  const commands = wholeSteps(draft, phrase);
  for (const tap of commands.filter(isTap)) {
    const typing = fillingOf(draft.flow, tap)?.at(-1);
    if (typing && !commands.includes(typing))
      draft.warnings.push(`Without its tap, ${draft.place(typing)} types into whatever has focus.`);
  }
  draft.each(commands, (command) => draft.remove(command));
  if (draft.flow.body?.items.length === 0) refuse('It would leave the flow without commands.');
}

export function removeDuplicates(draft: Draft, phrase: string): void {
  const { flow } = draft;
  const textOf = (command?: Command): string => flow.source.slice(command?.node.start ?? 0, command?.node.end ?? 0);
  const repeats = findCommands(draft, `all ${phrase}`).filter((command) => {
    const siblings = siblingsOf(flow, command);
    return textOf(siblings[siblings.indexOf(command) - 1]) === textOf(command);
  });
  if (repeats.length === 0) refuse('No such command repeats the one before it. Give the line to remove.');
  draft.each(repeats, (command) => draft.remove(command));
}

/** Where lines go in beside a command. Between two such places lie its lines, with the comment above it. */
function placeBeside({ flow }: Draft, command: Command, side: Side): number {
  return insertCommands(flow, command, side, []).start;
}

function blockOf(draft: Draft, commands: Command[], other: Command): TextEdit {
  const [first = other, last = other] = [commands[0], commands.at(-1)];
  const siblings = siblingsOf(draft.flow, first);
  if (first.list !== other.list || first.list.inline)
    refuse('Commands move only within one list that has a line for each.');
  if (commands.includes(other)) refuse('A command cannot move beside itself.');
  if (siblings.indexOf(last) - siblings.indexOf(first) !== commands.length - 1)
    refuse('Only neighbouring commands move together.');
  const [start, end] = [placeBeside(draft, first, 'before'), placeBeside(draft, last, 'after')];
  if (start === 0) refuse('The flow has no header. Start it with "appId: ..." and a "---" line.');
  return { start, end, text: draft.flow.source.slice(start, end) };
}

export function moveSteps(draft: Draft, phrase: string, side: Side, anchor: string): void {
  const commands = wholeSteps(draft, phrase);
  const edge = wholeSteps(draft, anchor).at(side === 'before' ? 0 : -1) ?? refuse('It names no command.');
  if (/^(?:first|last) command$/.test(anchor) && commands.includes(edge)) return;
  const block = blockOf(draft, commands, edge);
  const at = placeBeside(draft, edge, side);
  const moved = commands.map((command) => draft.place(command)).join(', ');
  draft.apply(
    [
      { ...block, text: '' },
      { start: at, end: at, text: block.text },
    ],
    `Moved ${moved} ${side} ${draft.place(edge)}`,
  );
}

export function swapSteps(draft: Draft, one: string, other: string): void {
  const [these, those] = [wholeSteps(draft, one), wholeSteps(draft, other)];
  const [a, b] = [these[0], those[0]];
  if (!a || !b) refuse('It names no command.');
  const [first, second] = [blockOf(draft, these, b), blockOf(draft, those, a)];
  draft.apply(
    [
      { ...first, text: second.text },
      { ...second, text: first.text },
    ],
    `Swapped ${draft.place(a)} and ${draft.place(b)}`,
  );
}

export function commentOut(draft: Draft, phrase: string): void {
  draft.each(wholeSteps(draft, phrase), (command) => {
    const { source } = draft.flow;
    if (command.list.inline) refuse('A command inside [ ] has no line of its own.');
    const [start, end] = [placeBeside(draft, command, 'before'), placeBeside(draft, command, 'after')];
    const margin = /^ *(?=-)/m.exec(source.slice(start, end))?.[0] ?? '';
    const text = source.slice(start, end).replace(new RegExp(`(\\n${margin})(?![#\\r\\n])`, 'g'), '$1# ');
    draft.apply([{ start, end, text }], `Commented out ${draft.place(command)}`);
  });
}

export function addComment(draft: Draft, phrase: string, words: string): void {
  const [command = refuse('It names no command.')] = wholeSteps(draft, phrase);
  const at = placeBeside(draft, command, 'before');
  if (command.list.inline || at === 0) refuse('That command has no line above it for a comment.');
  const [lead = ''] = /^\r?\n */.exec(draft.flow.source.slice(at)) ?? [];
  draft.apply(
    [{ start: at, end: at, text: lead + printComment(draft.wording.content(words)) }],
    `Added a comment above ${draft.place(command)}`,
  );
}

/** Sets a key of Maestro's own on the commands named. Without a value it takes the key away. */
export function setKey(draft: Draft, phrase: string, key: string, value: PlainValue | undefined): void {
  const takesKey = ({ spec }: Command): boolean => Object.hasOwn(spec.keys, key) && !spec.keys[key]?.ignored;
  const found = findCommands(draft, phrase, takesKey);
  if (!found.some(takesKey)) refuse(`Maestro has no use for "${key}" on ${found[0]?.name}.`);
  draft.each(found.filter(takesKey), (command) => {
    if (value !== undefined || command.args.has(key))
      draft.setKeys(
        command,
        { [key]: value },
        value === undefined ? `no "${key}"` : `${key} is ${JSON.stringify(value)}`,
      );
  });
}

/** Turns text selectors into ids, where exactly one widget fits. Gives the number of them. */
export function preferIds(draft: Draft, commands: Command[]): number {
  const recorded = draft.changes.length;
  for (const command of commands) {
    for (let at = 0; ; at++) {
      const current = draft.current(command);
      const use = current && selectorsOf(draft.flow, current)[at];
      if (!use) break;
      const pattern = use.selector.has('id') ? undefined : use.selector.text('text');
      if (pattern === undefined) continue;
      // An index counts among the elements with that text, and a pattern may match several.
      const text = use.selector.has('index') ? undefined : literalOf(pattern);
      const sought = fillingOf(draft.flow, current)?.some(isTyping) ? 'type' : 'tap';
      const found = text === undefined ? undefined : draftTarget(`“${text}”`, sought, draft.draftContext);
      const widget = found && 'isSure' in found && found.isSure ? found.profile?.widget : undefined;
      // Only a tap may go by a widget's name. Elsewhere the text is what is checked, so it must be the widget's own label.
      if (widget && !widget.pattern && (isTap(current) || captionKey(widget.label ?? '') === captionKey(text ?? '')))
        draft.retarget(use, byWidget(widget), `uses the id ${widget.eventName}`);
      else draft.warnings.push(`No single widget fits the text "${text ?? pattern}", so it stays.`);
    }
  }
  return draft.changes.length - recorded;
}
