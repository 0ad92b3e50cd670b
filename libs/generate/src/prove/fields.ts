// Claims about what a field holds, and about the state of a control.
import type { PlainMap } from '@maestrosmith/flow';
import { endsInWords } from '@maestrosmith/language';
import { MASK, type State, subtreeOf } from '@maestrosmith/runtime';
import {
  describeElement,
  type Element,
  elementsOf,
  identityOf,
  isNote,
  literalPattern,
  pinFor,
  plainHandle,
  quoteText,
  sameElementOn,
  selectorFor,
  textsOf,
} from '@maestrosmith/screen';
import type { Claim } from '@maestrosmith/steps';
import type { Entry } from '../case-state.ts';
import { FIT } from '../ground/names.ts';
import { entryCalled } from '../ground/entries.ts';
import { findElement, type Grounded } from '../live/targets.ts';
import { type Gap, isGap } from '../scene.ts';
import type { Check, Judgement, View } from './checks.ts';
import { casePattern, isSameText, plainText, sightingsOf } from './wording.ts';

const DOTS = '[•*●]+';

const noSelector = (element: Element): Gap => ({
  reason: `No selector finds only ${describeElement(element)}. Give it an identifier.`,
  firm: true,
});

function isUnread({ node }: Element, { screen }: View): boolean {
  return screen.source === 'flutter-web' && !node.focused;
}

function lastEntryIn(field: Element, { state }: View): Entry | undefined {
  return state.entries.findLast(({ field: { element } }) => element && identityOf(element) === identityOf(field));
}

export function judgeFieldValue({ element, fit }: Grounded, claim: Claim & { kind: 'value' }, view: View): Judgement {
  const { value, quoted } = claim;
  if (element.node.secure) return { reason: 'The text of a password field cannot be read.', firm: true };
  // "The field is empty" and "the field is required" give no value.
  const isGiven = quoted || claim.target.inferred || /\d/.test(value) || view.state.entryOf(value) !== undefined;
  if (!isGiven && !/^\p{Lu}/u.test(value))
    return { reason: `If ${quoteText(value)} is what the field holds, quote it.` };
  if (sightingsOf(view.screen, { name: value, quoted }).some((seen) => isNote(seen.element)))
    return { reason: `${quoteText(value)} is the note under a field, and not its value.`, unlikely: true };
  if (claim.target.kind === 'message')
    return { reason: 'It speaks of a text by the field, and not of what the field holds.', unlikely: true };
  if (isUnread(element, view)) return { outcome: 'unfocused', field: element, fit };
  const pin = pinFor(view.screen, element);
  if (!pin) return noSelector(element);
  const shown = element.node.text ?? '';
  if (plainText(shown) === plainText(value)) {
    const entry = lastEntryIn(element, view);
    const wasTypedEarlier = entry !== undefined && entry.text === value && entry.task < view.state.task;
    const checks = [{ visible: { text: literalPattern(shown), ...pin } }];
    return { outcome: 'asserted', fit, checks, changed: wasTypedEarlier ? false : undefined };
  }
  const evidence = `The field ${describeElement(element)} ${shown === '' ? 'is empty' : `holds ${quoteText(shown)}`}.`;
  const isReformatted = plainText(shown)
    .replace(/[^\p{L}\p{N}]/gu, '')
    .includes(plainText(value).replace(/[^\p{L}\p{N}]/gu, ''));
  if (!isGiven || isReformatted || shown.includes(MASK)) return { reason: evidence, firm: true };
  return {
    outcome: 'contradicted',
    evidence,
    checks: [{ visible: { text: casePattern(value), ...pin } }],
    missing: '',
  };
}

export function judgeEntered({ name, masked }: Claim & { kind: 'entered' }, view: View): Judgement {
  const entry = entryCalled(name, view.state);
  if (isGap(entry)) return entry;
  const { element: earlier } = entry.field;
  const found = earlier && findElement({ element: view.state.numbered.push(earlier) - 1 }, 'type', view);
  if (!found || isGap(found)) return found ?? { reason: 'The field is no longer on the screen.' };
  const { element } = found;
  if (isUnread(element, view)) return { outcome: 'unfocused', field: element, fit: FIT.identical };
  const pin = pinFor(view.screen, element);
  if (!pin) return noSelector(element);
  const shown = element.node.text ?? '';
  const bare = (text: string): string => text.replace(/(?<=.)[\s()/-]|^\(/g, '');
  const isVariable = entry.text?.startsWith('${');
  const isHidden = element.node.secure && shown !== '';
  if (masked && !isHidden)
    return shown === ''
      ? { reason: `The field ${describeElement(element)} is empty.`, firm: true }
      : {
          outcome: 'contradicted',
          evidence: `The field ${describeElement(element)} shows its text.`,
          checks: [{ visible: { text: DOTS, ...pin } }],
        };
  if (isHidden || (shown !== '' && (isVariable || bare(shown) === bare(entry.text ?? '')))) {
    const text = isHidden ? DOTS : isVariable ? entry.pattern : literalPattern(shown);
    return { outcome: 'asserted', fit: FIT.identical, checks: [{ visible: { text, ...pin } }], changed: true };
  }
  return { reason: `The field ${describeElement(element)} holds ${quoteText(shown)}.`, firm: true };
}

/** Maestro takes a field's label for its text too, so the assertion is that the field shows nothing else. */
function judgeEmpty({ element, fit }: Grounded, view: View): Judgement {
  const { screen, history } = view;
  const selector = selectorFor(screen, element);
  // A hint that gave way to the typed text is back only if that has gone.
  const inFocus = history.flatMap((each) => sameElementOn(each, element) ?? []).filter(({ node }) => node.focused);
  const isHintBack =
    element.lines.length > 0 &&
    inFocus.some(({ node, names }) => node.text && names.length === 0) &&
    inFocus.some(({ node, names }) => !node.text && names.length > 0);
  if (isHintBack && selector?.text !== undefined && !element.node.text)
    return { outcome: 'asserted', fit, checks: [{ visible: selector }], changed: true };
  if (isUnread(element, view)) return { outcome: 'unfocused', field: element, fit };
  const pin = pinFor(screen, element);
  if (!selector || !pin) return noSelector(element);
  // A matcher may read a line break as a space, or drop it. The hint is a second line only while the field has focus.
  const captions = [...new Set(subtreeOf(screen, element.node).flatMap(textsOf))].map((caption) => {
    const [label = '', ...hint] = caption.split('\n').map(literalPattern);
    return hint.length > 0 ? `${label}(\\s*${hint.join('\\s*')})?` : label;
  });
  const text = captions.length > 0 ? `(?!(?:${captions.join('|')})\\z).+` : '.+';
  const checks: Check[] = [{ visible: selector }, { notVisible: { text, ...pin } }];
  const shown = element.node.text ?? '';
  if (shown === '') return { outcome: 'asserted', fit, checks, changed: lastEntryIn(element, view) ? true : undefined };
  return {
    outcome: 'contradicted',
    evidence: `The field ${describeElement(element)} holds ${quoteText(shown)}.`,
    checks,
    missing: '',
  };
}

/** The selector of a control in a state. The state is on its own node, which its name may not be. */
export function inState(element: Element, state: PlainMap, { screen }: Pick<View, 'screen'>): PlainMap | undefined {
  const plain = plainHandle(screen, element);
  const pin = plain?.node === element.node ? plain.selector : pinFor(screen, element);
  return pin && { ...pin, ...state };
}

/** A wrapper and a caption count as enabled and unchecked, so where one could match, the other state is ruled out. */
export function stateChecks(
  element: Element,
  key: State,
  wanted: boolean,
  view: Pick<View, 'screen'>,
): Check[] | undefined {
  const [visible, notVisible] = [wanted, !wanted].map((value) => inState(element, { [key]: value }, view));
  if (!visible || !notVisible) return undefined;
  const isOwn = plainHandle(view.screen, element)?.node === element.node;
  return isOwn || wanted !== (key === 'enabled') ? [{ visible }] : [{ visible }, { notVisible }];
}

export function judgeState({ target, state }: Claim & { kind: 'state' }, view: View): Judgement {
  const use = state === 'empty' || state === 'focused' ? 'type' : state.endsWith('checked') ? 'toggle' : 'look';
  const lastTouched =
    target.name === undefined && target.element === undefined && findElement({ pronoun: true }, use, view);
  const named = findElement(target, use, view);
  // "The checkbox" is the one just ticked, where there are several.
  const isThatOne =
    isGap(named) && lastTouched && !isGap(lastTouched) && lastTouched.element.role === target.kind && !target.place;
  const found = isThatOne ? lastTouched : named;
  if (isGap(found)) return found;
  if (state === 'empty') return judgeEmpty(found, view);

  const { element, fit } = found;
  // A closed dropdown says what is selected by showing it.
  const isChooser =
    element.role === 'dropdown' ||
    (element.role === 'button' && element.lines[0] === view.state.input?.lines[0] && element.lines.length === 2);
  const choice = isChooser ? element.lines.at(-1) : undefined;
  const isChoice = [choice, element.names[0]].some((text) => isSameText(target.name ?? '', text ?? ''));
  if (state === 'selected' && choice !== undefined && isChoice && endsInWords(target.name ?? '', choice)) {
    const checks = [{ visible: { text: literalPattern(element.lines.join('\n')), ...pinFor(view.screen, element) } }];
    return { outcome: 'asserted', fit, checks, evidence: element };
  }
  // Said of a switch, "enabled" and "disabled" mean on and off.
  const isOfSwitch =
    element.role === 'toggle' && target.kind !== 'button' && (state === 'enabled' || state === 'disabled');
  const wasSwitched = view.state.touched?.found.label === element.names[0];
  if (isOfSwitch && !wasSwitched && (element.node.enabled === false || element.node.checked !== (state === 'enabled')))
    return { reason: `Say whether ${describeElement(element)} is on or off, or greyed out.`, firm: true };
  const isChecked = state.endsWith('checked') || isOfSwitch || (state === 'selected' && element.role === 'toggle');
  const key = isChecked ? 'checked' : state === 'disabled' ? 'enabled' : (state as 'enabled' | 'selected' | 'focused');
  const wanted = state !== 'disabled' && state !== 'unchecked';
  const actual = element.node[key];
  // The web says "not selected" of everything that says nothing.
  const isTold =
    key !== 'selected' ||
    actual ||
    elementsOf(view.screen).some(({ node, role }) => node.selected && role === element.role);
  if (actual === undefined || !isTold || element.role === 'text' || element.role === 'title')
    return { reason: `The app does not say whether ${describeElement(element)} is ${state}.`, firm: true };
  const checks = stateChecks(element, key, wanted, view);
  if (!checks) return noSelector(element);
  if (actual === wanted) return { outcome: 'asserted', fit, checks };
  return {
    outcome: 'contradicted',
    evidence: `${describeElement(element)} is not ${state}.`,
    checks,
    missing: '',
  };
}

/** Flutter paints "12/50" under a field, and tells only "38 characters remaining". */
export function asCounter(claim: Claim, view: View): Claim | undefined {
  if (claim.kind !== 'value' && claim.kind !== 'shows') return undefined;
  const { target } = claim;
  const [, used, most] = /^(\d+) ?\/ ?(\d+)$/.exec((claim.kind === 'value' ? claim.value : target.name) ?? '') ?? [];
  const counters = elementsOf(view.screen).filter(({ lines }) =>
    /^(?:\d+|No) characters? remaining$/.test(lines.join()),
  );
  if (used === undefined || counters.length === 0) return undefined;
  const field =
    claim.kind === 'value' && !isGap(findElement(target, 'type', view))
      ? { ...target, kind: 'field' as const, noun: undefined }
      : undefined;
  const typedIn = target.name === undefined && view.state.touched?.typed ? { pronoun: true } : undefined;
  const anchor = typedIn ?? field;
  const place = anchor ? { relation: 'within' as const, anchor } : target.place;
  if (!place && counters.length > 1) return undefined;
  const left = Number(most) - Number(used);
  return {
    ...claim,
    kind: 'shows',
    target: { name: `${left || 'No'} character${left === 1 ? '' : 's'} remaining`, quoted: true, place },
  };
}
