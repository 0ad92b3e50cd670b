// New steps: beside commands of the flow, or in their place.
import { type Command, commandName, markedText, type PlainCommand, quotedSteps } from '@maestrosmith/flow';
import { tokenize } from '@maestrosmith/steps';
import type { Change, Draft } from '../draft.ts';
import { describe, elementOf, fillingOf, isCheck, isTap, isTyping, lineOf, outermost } from '../flow-index.ts';
import { allFitting, findCommands } from '../ground/commands.ts';
import { commandsOf } from '../ground/new-steps.ts';
import { movesOf, type NewStep, readNewStep } from '../read/new-steps.ts';
import type { EditOf, Phrase, Side } from '../read/plan.ts';
import { opensWithSort, readReferences, saysEach, saysNumber } from '../read/references.ts';
import { mentions, said, saying } from '../read/words.ts';
import { refuse } from '../refusal.ts';
import { insertion, replacement } from './changes.ts';
import { removals } from './lines.ts';
import { DEFAULT_WAIT_MS } from './timeouts.ts';

const signingIn = saying(
  '[the|a] [user] [successful] (login|signin|log~ in|sign~ in|sign-in|log-in) [step~|succeeds|completes]',
);
const saysTap = mentions('tap~|click~|press~|command');
const named = (command: PlainCommand): { name: string } => ({ name: commandName(command) });

/** Maestro overwrites a screenshot of the same name. */
function screenshotNamer({ flow }: Draft): (command: PlainCommand) => PlainCommand {
  const taken = new Set(flow.allCommands.map(({ args }) => args.text('path')));
  let count = 1;
  return (command) => {
    const name = typeof command === 'string' ? undefined : command.takeScreenshot;
    if (typeof name !== 'string') return command;
    let fresh = name;
    while (taken.has(fresh)) fresh = `${name}_${++count}`;
    taken.add(fresh);
    return { takeScreenshot: fresh };
  };
}

/** "After login" is after the tap that submits a secret, whatever else has "login" in its name. */
function endOfSignIn({ flow }: Draft): Command | undefined {
  const secret = flow.commands.findLastIndex(
    (command) => fillingOf(flow, command) && /pass|otp|pin\b/i.test(describe(flow, command)),
  );
  return secret < 0
    ? undefined
    : flow.commands.slice(secret).find((command) => isTap(command) && !fillingOf(flow, command));
}

/** The taps on the element that a new step is about. */
function tapsOnTopic(draft: Draft, step: NewStep): Command[] {
  const targets = movesOf(step).map((move) => (move.kind === 'check' ? move.claim : move));
  const names = targets.flatMap(
    (each) => ('target' in each ? each.target?.name : 'to' in each ? each.to?.name : undefined) ?? [],
  );
  const taps = draft.flow.allCommands.filter(isTap);
  return names.map((name) => allFitting(draft, tokenize(`“${name}”`), taps)).find(({ length }) => length === 1) ?? [];
}

function anchorsOf(draft: Draft, step: NewStep, side: Side, anchor: Phrase): Command[] {
  const [own] = readReferences(anchor)[0]?.kind === 'it' ? tapsOnTopic(draft, step) : [];
  const signIn = signingIn(anchor).length > 0 && side === 'after' ? endOfSignIn(draft) : undefined;
  const only = own ?? signIn;
  const found = only ? [only] : findCommands(draft, anchor, isTap);
  // A step of several commands gets one addition, at its edge.
  return saysEach(anchor) ? found : side === 'before' ? found.slice(0, 1) : found.slice(-1);
}

/** A wait or a scroll that names nothing, placed before a command, is for that command's element. */
function aimedAt(
  { flow }: Draft,
  { kind, timeout = DEFAULT_WAIT_MS }: NewStep,
  command: Command,
): PlainCommand[] | undefined {
  const element = elementOf(flow, fillingOf(flow, command)?.[0] ?? command);
  if (element && kind === 'await') return [{ extendedWaitUntil: { visible: element, timeout } }];
  if (!element || (kind !== 'scrollDown' && kind !== 'scrollUp')) return undefined;
  return [{ scrollUntilVisible: { element, direction: kind === 'scrollUp' ? 'UP' : 'DOWN' } }];
}

/** The command at whose side an addition goes. Nothing that moves the focus comes between a field's tap and its typing. */
function edgeOf(
  draft: Draft,
  command: Command,
  side: Side,
  says: { number: boolean; tap: boolean },
  added: PlainCommand[],
): Command {
  const keepsFocus = added.every((one) =>
    /^(?:erase|wait|extendedWait|assert|takeScreenshot|input|paste|pressKey)/.test(commandName(one)),
  );
  // A wait for an element is of no use once the field has been tapped.
  const looks = added.map(named).some(isCheck) && !says.number;
  const isExact = side === 'before' ? keepsFocus && !looks : says.number || (says.tap && keepsFocus);
  return (isExact ? undefined : fillingOf(draft.flow, command)?.at(side === 'before' ? 0 : -1)) ?? command;
}

export async function add(draft: Draft, { step: words, places, isBare }: EditOf<'add'>): Promise<void> {
  const step = readNewStep(words);
  const anchors = places.map((place) => ('anchor' in place ? anchorsOf(draft, step, place.side, place.anchor) : []));
  const commands = await commandsOf(draft, step);
  const [existing] = isBare && commands.length === 1 && !mentions('again')(words) ? tapsOnTopic(draft, step) : [];
  if (existing && /On$|^repeat$/.test(commandName(commands[0] ?? '')))
    refuse(`The flow already has ${draft.place(existing)}. Say "add ..." for another, or "change ... to ...".`);
  const withFreshName = screenshotNamer(draft);
  const insert = (added: PlainCommand[], side: Side, anchor?: Command): Change =>
    insertion(draft, added.map(withFreshName), side, anchor);
  const changes = places.flatMap((place, at): Change | Change[] => {
    if ('edge' in place) {
      const [first] = draft.flow.commands;
      const needsApp = !/^(?:launchApp|clear|stopApp|killApp|setPermissions|startRecording)/.test(
        commandName(commands[0] ?? ''),
      );
      if (place.edge === 'start')
        return insert(commands, first?.name === 'launchApp' && needsApp ? 'after' : 'before', first);
      // What stands after a marker never runs.
      const last = draft.flow.commands.findLast((command) => markedText(command) === undefined);
      const isPastSteps =
        last &&
        lineOf(draft.flow, draft.flow.commands.at(-1) ?? last) >
          (quotedSteps(draft.flow.source).at(-1)?.endLine ?? Infinity);
      return insert(commands, 'after', isPastSteps ? last : undefined);
    }
    const wording = { number: saysNumber(place.anchor), tap: saysTap(place.anchor) };
    // A field's tap and its typing may share an edge.
    const byEdge = (anchors[at] ?? []).map((command) => {
      const added = (place.side === 'before' && aimedAt(draft, step, command)) || commands;
      return [edgeOf(draft, command, place.side, wording, added), added] as const;
    });
    return [...new Map(byEdge)].map(([edge, added]) => insert(added, place.side, edge));
  });
  draft.apply(changes);
}

/** A step's own checks stay when only what it does is replaced, and so does the tap on a field that is typed into again. */
function partToReplace({ flow }: Draft, found: Command[], commands: PlainCommand[]): Command[] {
  const isOwnCheck = (command: Command): boolean =>
    markedText(command) === undefined &&
    (isCheck(command) || command.args.list('commands').some((inner) => isCheck(inner as Command)));
  const lastAction = found.findLastIndex((command) => !isOwnCheck(command));
  const acts = commands.map(named).some((command) => !isCheck(command));
  const endsInCheck = isCheck(named(commands.at(-1) ?? ''));
  const part = lastAction >= 0 && acts && !endsInCheck ? found.slice(0, lastAction + 1) : found;
  const typing = part.find(isTyping);
  const filling = typing && fillingOf(flow, typing);
  if (!filling) return part;
  if (isTyping(named(commands[0] ?? ''))) return part.filter((command) => command.node.start >= typing.node.start);
  // The new step taps a field of its own.
  return commands.map(named).some(isTyping) && part.length === 1 ? filling : part;
}

export async function replace(draft: Draft, { what, step, mayBeText }: EditOf<'replace'>): Promise<void> {
  const found = outermost(findCommands(draft, what));
  const commands = await commandsOf(draft, readNewStep(step));
  const areChecks = found.every((command) => isCheck(command) && markedText(command) === undefined);
  const mayBeLabel = found.length === 1 && found.every(isTap) && !opensWithSort(step);
  if (mayBeText && (mayBeLabel || (areChecks && !commands.map(named).some(isCheck))))
    refuse(
      `"${said(step)}" can be a step or a text. For a text say "the text of ${said(what)}", and for a step give the line.`,
    );
  const withFreshName = screenshotNamer(draft);
  const put = (command: Command, next: PlainCommand[]): Change =>
    replacement(draft, command, next.map(withFreshName), `now ${said(step)}`);
  if (saysEach(what)) return draft.apply(found.map((command) => put(command, commands)));
  const part = partToReplace(draft, found, commands);
  // Pair by pair, so that a command which stays the same keeps its bytes and its comment.
  const pairs = Math.min(part.length, commands.length);
  const replacements = part
    .slice(0, pairs)
    .map((command, at) => put(command, commands.slice(at, at + 1 < pairs ? at + 1 : undefined)));
  draft.apply([...replacements, ...removals(draft, part.slice(pairs))]);
}
