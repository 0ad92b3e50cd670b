// Edits of the texts, ids and numbers that commands have.
import {
  type Command,
  escapeExpressions,
  markedText,
  type PlainMap,
  type SelectorUse,
  type StringUse,
  toPlainMap,
} from '@maestrosmith/flow';
import { draftTarget } from '@maestrosmith/generate';
import { escapeRegex, literalOf } from '@maestrosmith/registry';
import { readTargets } from '@maestrosmith/steps';
import type { Change, Draft } from '../draft.ts';
import { fillingOf, isAmong, isTap, isTyping, plain, selectorsOf, stringsOf } from '../flow-index.ts';
import { allFitting, findCommands, refuseSeveral } from '../ground/commands.ts';
import { knownId, looksLikeId } from '../ground/ids.ts';
import { typingNamed } from '../ground/names.ts';
import { keepVariables } from '../ground/new-steps.ts';
import type { EditOf, Phrase, Value } from '../read/plan.ts';
import { readReferences, saysEach, saysNumber, speaksOfCommand } from '../read/references.ts';
import { mentions, said } from '../read/words.ts';
import { miss, refuse } from '../refusal.ts';
import { replacement, retargeting, rewriting, withKeys } from './changes.ts';

const saysId = mentions('id');
const saysText = mentions('text|label');
const saysElement = mentions('id|selector|locator|tap~|click~|label|button');

function textOf({ text, phrase, isVague }: Value): string {
  return isVague ? refuse(`"${said(phrase)}" does not say the new value. Give it alone, in quotes.`) : text;
}

function patternOf(to: Value): string {
  const text = textOf(to);
  return text.includes('.*') ? text : keepVariables(escapeRegex(text));
}

/** The selector that a new value means in the place of a text, or of an id. */
function selectorFor(draft: Draft, to: Value, wasId: boolean): PlainMap {
  const id = to.as === 'text' ? undefined : knownId(draft, to.text);
  if (id !== undefined && (to.as === 'id' || wasId || looksLikeId(to.text))) return { id };
  if (to.as === 'id' || (wasId && looksLikeId(to.text))) draft.refuseId(to.text);
  const namesSort = readTargets(said(to.phrase)).some(({ noun, place }) => noun ?? place);
  if (to.as === 'text' || (!wasId && !namesSort)) return { text: patternOf(to) };
  const found = draftTarget(said(to.phrase), 'tap', draft.draftContext());
  return 'reason' in found ? refuse(found.reason) : found.selector;
}

/** Gives strings a new value. It is grounded once, however many they are. */
function stringChanger(draft: Draft, to: Value): (use: StringUse) => Change {
  const selectors = new Map<boolean, PlainMap>();
  const holderOf = ({ command, node }: StringUse): SelectorUse | undefined =>
    command &&
    selectorsOf(draft.flow, command).find(({ selector }) =>
      ['id', 'text'].some((key) => selector.get(key)?.node === node),
    );
  return (use) => {
    const holder = holderOf(use);
    const isCode = use.spec.means === 'condition' || use.spec.means === 'script';
    if (!holder)
      return rewriting(
        draft,
        use,
        use.spec.expands && !isCode ? keepVariables(escapeExpressions(textOf(to))) : textOf(to),
      );
    const key = use.spec.means === 'idPattern' ? 'id' : 'text';
    if (key === 'text' && holder.selector.has('id')) return rewriting(draft, use, patternOf(to));
    const next = selectors.get(key === 'id') ?? selectorFor(draft, to, key === 'id');
    selectors.set(key === 'id', next);
    const same = next[key];
    if (typeof same === 'string' && Object.keys(next).length === 1) return rewriting(draft, use, same);
    return retargeting(
      draft,
      holder,
      next,
      `now ${next.id ? 'the id' : 'the text'} "${plain(String(next.id ?? next.text))}"`,
    );
  };
}

function commandChange(
  draft: Draft,
  command: Command,
  to: Value,
  byText: boolean,
  changeString: (use: StringUse) => Change,
): Change {
  const { flow } = draft;
  if (markedText(command) !== undefined)
    refuse(
      `${draft.place(command)} stands for a step that was never automated. Replace it with what to do, as in: with Tap "Pay".`,
    );
  if (command.name.startsWith('inputRandom'))
    return replacement(draft, command, [{ inputText: escapeExpressions(textOf(to)) }], 'types a fixed value');
  if (command.args.has('key')) return withKeys(draft, command, { key: textOf(to) }, `key is ${to.text}`);
  if (command.args.has('direction') && /^(?:up|down|left|right)$/i.test(to.text))
    return withKeys(draft, command, { direction: to.text.toUpperCase() }, `direction is ${to.text}`);
  const selector = selectorsOf(flow, command)[0]?.selector;
  const field = selector
    ? (byText && selector.get('text')) || selector.get('id') || selector.get('text')
    : command.args.get(command.spec.short?.key ?? '');
  const use =
    stringsOf(flow, command).find(({ node }) => node === field?.node) ??
    refuse(`${command.name} has no text or id to change.`);
  // "Change the total to 25" keeps the words of "Total: 20".
  const figures = use.spec.means === 'textPattern' ? literalOf(use.value)?.match(/\d(?:[\d,.]*\d)?/g) : undefined;
  if (figures?.length === 1 && /^\d[\d,.]*$/.test(said(to.phrase)))
    return rewriting(draft, use, use.value.replace(/\d(?:[\d,.\\]*\d)?/, escapeRegex(to.text)));
  // The value lives in the header, where other commands may read it too.
  const defined = flow.header?.fields('env')?.get(/^\$\{(\w+)\}$/.exec(use.value)?.[1] ?? '')?.node;
  const source = defined && !to.text.includes('${') ? flow.strings.find(({ node }) => node === defined) : undefined;
  return changeString(source ?? use);
}

function commandsToChange(draft: Draft, { what, to, isTyped }: EditOf<'change'>): Command[] {
  const [reference] = readReferences(what);
  if (isTyped) {
    // An id names only its own field, and with another id after it the selector is meant.
    const id = looksLikeId(said(what)) ? knownId(draft, said(what)) : undefined;
    const isOwn = (typing: Command): boolean =>
      id === undefined || fillingOf(draft.flow, typing)?.[0]?.args.text('id') === id;
    const renames = id !== undefined && (looksLikeId(to.text) || knownId(draft, to.text) !== undefined);
    const isName = reference?.kind === 'named' && !speaksOfCommand(what) && !renames;
    const typing = isName ? typingNamed(draft, reference.what, draft.flow.allCommands).filter(isOwn) : [];
    if (typing.length > 1 && !saysEach(what)) refuseSeveral(draft, what, typing);
    return typing.length > 0 ? (draft.subject = typing) : miss();
  }
  const isAboutElement = to.as === 'id' || saysElement(what);
  const found = findCommands(draft, what, isAboutElement ? isTap : isTyping);
  const typedInto = (command: Command): Command => fillingOf(draft.flow, command)?.at(-1) ?? command;
  if (found.length === 1 || saysEach(what))
    return isAboutElement || saysNumber(what) ? found : [...new Set(found.map(typedInto))];
  const [only, other] = found.filter(isAboutElement ? isTap : isTyping);
  return only && !other
    ? [only]
    : refuse(`"${said(what)}" holds ${found.length} commands. Name one, or give its line.`);
}

export function change(draft: Draft, edit: EditOf<'change'>): void {
  const to: Value = { ...edit.to, as: edit.to.as ?? (saysId(edit.what) ? 'id' : undefined) };
  const changeString = stringChanger(draft, to);
  const byText = saysText(edit.what);
  const changes = commandsToChange(draft, edit).map((command) =>
    commandChange(draft, command, to, byText, changeString),
  );
  // Several commands may read one variable.
  draft.apply([...new Map(changes.map((each) => [each.edits[0]?.start, each])).values()]);
}

/** The strings that say the old value: exactly, or else in another case. */
function stringsSaying(draft: Draft, { old, to, within }: EditOf<'respell'>): StringUse[] {
  const strings = draft.flow.strings.filter(({ command, key }) => command || !/^(?:name|tags)$/.test(key));
  const exact = strings.filter(({ value }) => value === old.text || plain(value) === old.text);
  const all =
    exact.length > 0 ? exact : strings.filter(({ value }) => plain(value).toLowerCase() === old.text.toLowerCase());
  const ids = all.filter(({ spec }) => spec.means === 'idPattern');
  const texts = all.filter(({ spec }) => spec.means !== 'idPattern');
  if ((old.as === 'text' || saysText(within)) && texts.length > 0) return texts;
  const meansId = old.as === 'id' || saysId(within) || (to.as !== 'id' && knownId(draft, to.text) !== undefined);
  return (meansId && ids.length > 0) || texts.length === 0 ? ids : texts;
}

/** Those in the commands that a phrase names. Words that name none, such as "the code", only describe the value. */
function narrowed(draft: Draft, uses: StringUse[], within: Phrase): StringUse[] {
  if (within.length === 0 || uses.length === 0) return uses;
  const inside = (commands: Command[]): StringUse[] => {
    const scope = new Set(commands);
    return uses.filter(({ command }) => isAmong(command, scope));
  };
  const [reference] = readReferences(within);
  const holders = [...new Set(uses.flatMap(({ command }) => command ?? []))];
  if (speaksOfCommand(within) || reference?.kind !== 'named')
    return inside(allFitting(draft, within, reference?.kind === 'counted' ? holders : undefined));
  const typed = reference.what.length > 0 ? inside(typingNamed(draft, reference.what, draft.flow.allCommands)) : [];
  return typed.length > 0 ? typed : uses;
}

export function respell(draft: Draft, edit: EditOf<'respell'>): void {
  const { old, within, inPart } = edit;
  const to: Value = { ...edit.to, as: edit.to.as ?? (old.as === 'id' || saysId(within) ? 'id' : undefined) };
  const whole = narrowed(draft, stringsSaying(draft, edit), within);
  if (whole.length > 0) return draft.apply(whole.map(stringChanger(draft, to)));
  const spelling = ({ spec }: StringUse, text: string): string =>
    spec.means === 'textPattern' ? escapeRegex(text) : text;
  const partOf = (use: StringUse): RegExp =>
    new RegExp(`(?<![\\p{L}\\d])${escapeRegex(spelling(use, old.text))}(?![\\p{L}\\d])`, 'gu');
  const mayHold = ({ command, key, spec }: StringUse): boolean =>
    command !== undefined && key !== 'timeout' && spec.means !== 'idPattern' && markedText(command) === undefined;
  const holders =
    inPart && old.text !== '' ? draft.flow.strings.filter((use) => mayHold(use) && partOf(use).test(use.value)) : [];
  const uses = narrowed(draft, holders, within);
  if (uses.length === 0) miss();
  draft.apply(
    uses.map((use) =>
      rewriting(
        draft,
        use,
        use.value.replace(partOf(use), () => spelling(use, textOf(to))),
      ),
    ),
  );
}

/** Lets a text selector match more than the words that it gives. */
export function matchInPart(draft: Draft, what: Phrase): void {
  const strings = findCommands(draft, what).flatMap((command) => stringsOf(draft.flow, command));
  const texts = strings.filter(({ spec }) => spec.means === 'textPattern');
  if (texts.length === 0) refuse('That command selects by no text.');
  draft.apply(texts.map((use) => rewriting(draft, use, `.*${use.value.replace(/^\.\*|(?<!\\)\.\*$/g, '')}.*`)));
}

export function recast(draft: Draft, { what, name }: EditOf<'recast'>): void {
  const changes = findCommands(draft, what, (command) => isTap(command) === isTap({ name })).map((command) => {
    const isWait = !isTap({ name }) && command.name === 'extendedWaitUntil';
    const awaited = isWait ? command.args.fields(name === 'assertVisible' ? 'visible' : 'notVisible') : undefined;
    if (!command.spec.takesSelector && !awaited) refuse(`${command.name} has no element for ${name}.`);
    return replacement(draft, command, [{ [name]: toPlainMap(awaited ?? command.args) }], `now ${name}`);
  });
  draft.apply(changes);
}
