// Claims that a caption, an item, a field or a display has a value.
import type { PlainMap } from '@maestrosmith/flow';
import { compareNames, toWords } from '@maestrosmith/language';
import { MASK } from '@maestrosmith/runtime';
import {
  contextPattern,
  describeElement,
  type Element,
  elementsOf,
  fence,
  isOneCard,
  isText,
  itemOf,
  linesPattern,
  literalPattern,
  matchesOf,
  peersOf,
  plainHandle,
  popupElements,
  quoteText,
  takesInput,
} from '@maestrosmith/screen';
import { type Claim, namesArea } from '@maestrosmith/steps';
import { describeTarget, FIT } from '../ground/names.ts';
import { findElement, offersOf, type Region, regionOf } from '../live/targets.ts';
import { type Gap, isGap } from '../scene.ts';
import { expectedPattern, hasSameForm, isQuantity, isValue, numbersIn } from './amounts.ts';
import type { Judgement, View } from './checks.ts';
import { judgeFieldValue } from './fields.ts';
import { cellAmong, findSlots, isUncaptioned, numberBefore, touchedRow, type ValueClaim } from './find-slots.ts';
import { shownIn, type Slot } from './slots.ts';
import { judgeShows } from './texts.ts';
import { formOf, isSameText, plainText, sightingsOf } from './wording.ts';

/** A number in an item is judged as its value, so that no other number near it can stand in. */
export function asValueOfItem(
  { target, times, ...claim }: Claim & { kind: 'shows' },
  view: View,
): ValueClaim | undefined {
  const { name = '', quoted, place, ordinal } = target;
  if (!place || !('anchor' in place) || !isQuantity(name) || times || ordinal) return undefined;
  const anchor = findElement(place.anchor, 'look', view);
  const isOption = (each: Element): boolean =>
    !isText(each) && isSameText(name, each.lines.join()) && peersOf(view.screen, each).length > 1;
  if (place.implied && !isGap(anchor) && itemOf(view.screen, anchor.element).some(isOption)) return undefined;
  const isNote = !isGap(anchor) && anchor.element.role === 'field';
  const isChoice = !isGap(anchor) && popupElements(view.screen).includes(anchor.element) && !isText(anchor.element);
  const isOfAnchor =
    ['within', 'beside'].includes(place.relation) ||
    (target.inferred && !isQuantity(place.anchor.name ?? '0') && !isChoice);
  const hasWords = !isGap(anchor) && anchor.element.lines.length > 0;
  return isOfAnchor && hasWords && !isNote
    ? { ...claim, kind: 'value', target: place.anchor, value: name, quoted, cell: target.element }
    : undefined;
}

/** In 'the bar reads "2 tasks left"' the text says itself what it is, so the tester's word for its place adds nothing. */
function judgeOwnText({ target, value }: ValueClaim, view: View): Judgement | undefined {
  const { screen, state } = view;
  const name = target.name ?? target.noun ?? '';
  const isPhrase =
    toWords(value).filter((word) => /\p{L}{2}/u.test(word)).length > 1 && state.entryOf(value) === undefined;
  const isOwnWord = !target.place && !namesArea(name) && isUncaptioned({ ...target, name }, elementsOf(screen));
  if (!isPhrase || !isOwnWord || !/\d/.test(value)) return undefined;
  const form = formOf(plainText(value));
  if (!elementsOf(screen).some(({ lines }) => lines.some((line) => formOf(plainText(line)) === form))) return undefined;
  const judged = judgeShows({ kind: 'shows', target: { name: value, quoted: true } }, view);
  return 'fit' in judged ? { ...judged, fit: FIT.guess } : judged;
}

function judgeWithoutSlot(claim: ValueClaim, view: View): Judgement {
  const ownText = judgeOwnText(claim, view);
  if (ownText) return ownText;
  const { screen, state } = view;
  const { target, value, quoted } = claim;
  const last = target.name === undefined && !target.place && target.element === undefined ? state.input : undefined;
  const field = findElement(last?.role === 'field' ? { element: state.numbered.push(last) - 1 } : target, 'type', view);
  // A field's text is not known until it has focus, too late to learn that "Ada and Age is 36" was two claims.
  const runsOn = !quoted && /,\s| (?:and|but) /.test(value) && state.entryOf(value) === undefined;
  // "Four calculators" is not what the field "Search a calculator" holds.
  const isOtherThing =
    !isGap(field) &&
    field.fit >= FIT.part &&
    target.kind !== 'field' &&
    !last &&
    state.entryOf(value) === undefined &&
    !quoted;
  if (!isGap(field) && !runsOn && !isOtherThing) return judgeFieldValue(field, claim, view);
  // "The status changes to 'Paid'", where the app has no caption for it.
  const isLabel = (quoted || /^\p{Lu}|^\S+@\S+$/u.test(value)) && !isQuantity(value) && !runsOn;
  if (
    isLabel &&
    !target.kind &&
    !target.noun &&
    /^(?:\p{L}+)(?: \p{Ll}+)?$/u.test(target.name ?? '') &&
    isUncaptioned(target, elementsOf(screen))
  ) {
    const row = touchedRow(view) && state.touched?.found.row;
    const place =
      target.place ?? (row === undefined ? undefined : { relation: 'within' as const, anchor: { name: row } });
    const judged = judgeShows({ kind: 'shows', target: { name: value, quoted, place } }, view);
    const isNew = view.before.length > 0 && view.before.every((old) => sightingsOf(old, { name: value }).length === 0);
    if ('fit' in judged && judged.fit < FIT.part && (isNew || target.place)) return { ...judged, fit: FIT.guess };
  }
  return {
    reason: `Nothing on the screen gives a value for ${describeTarget(target)}. ${offersOf(screen)}`,
    missing: target.name ?? '',
    unlikely: !quoted && !/\d/.test(value),
  };
}

/** Whether a value that differs is another value, and no other way to write or to describe the same. */
function isComparable(claim: ValueClaim, slot: Slot, { state, history }: View): boolean {
  const { value, quoted, disputed } = claim;
  const shown = shownIn(slot);
  const isOnlyWrittenOtherwise = numbersIn(value).length > 0 && numbersIn(value).join() === numbersIn(shown).join();
  if (shown.includes(MASK)) return false;
  if (disputed) return true;
  if (isOnlyWrittenOtherwise || slot.others?.some(({ lines }) => lines.some((text) => isValue(claim, text))))
    return false;
  const isOption = history.some((screen) =>
    elementsOf(screen).some((each) => !isText(each) && each.names[0] === value),
  );
  // Between two short labels, a capital marks the case's as the app's own word.
  const areLabels = [value, shown].every((text) => /^\p{Lu}\p{L}*(?: \p{Lu}\p{L}*)?$/u.test(text));
  const areAnswers = [value, shown].every((text) => /^(?:true|false)$/i.test(text));
  const isGiven =
    quoted || isOption || areLabels || areAnswers || state.entryOf(value) !== undefined || /^\S*\d\S*$/.test(value);
  // A tile of two lines is a caption and its value.
  const isOfChoice =
    slot.element.lines.length < 3 && (!isText(slot.element) || (quoted === true && slot.captionLine === 0));
  return (
    (hasSameForm(value, shown) && (!slot.loose || isQuantity(shown))) ||
    ((!slot.loose || isOfChoice) &&
      isGiven &&
      (isOfChoice || !/\d/.test(shown)) &&
      ['unrelated', 'conflicting'].includes(compareNames(value, shown).relation))
  );
}

/** A selector that only this slot can meet, when its value matches `pattern`. */
function selectorOfSlot(slot: Slot, pattern: string, region: Region | undefined, { screen }: View): PlainMap | Gap {
  const { element, line, lead, tail = '', captionLine, caption } = slot;
  const kept = new Map([[line, contextPattern(lead) + pattern + contextPattern(tail)]]);
  for (const at of [captionLine ?? line, region?.anchor === element ? (region.line ?? 0) : line])
    if (!kept.has(at)) kept.set(at, literalPattern(element.lines[at] ?? ''));
  const text = linesPattern(element.lines, kept);
  // A value with no caption in its own text could be met by any other, so all are kept out.
  const standsAlone = !/\p{L}/u.test(lead + tail) && captionLine === undefined && kept.size === 1;
  const isRival = (each: Element): boolean =>
    each !== caption &&
    each.owner !== element &&
    each !== element.owner &&
    (standsAlone || (region !== undefined && region.anchor !== element && !region.holds(each)));
  const id = standsAlone ? plainHandle(screen, element)?.selector.id : undefined;
  const neighbour = [caption, region?.anchor].find((each) => each && each !== element);
  const rivals = id === undefined ? elementsOf(screen).filter(isRival) : [];
  const named = id === undefined && neighbour ? plainHandle(screen, neighbour) : undefined;
  const fenced = fence(
    screen,
    element.node,
    rivals.map(({ node }) => node),
    named,
  );
  const byId = id === undefined ? {} : element.idNode === element.node ? { id } : { childOf: { id } };
  const visible = { ...byId, text, ...fenced.relations };
  const isOpen = standsAlone && Object.keys(visible).length === 1 && rivals.length > 1;
  if (!isOpen && matchesOf(screen, visible).every((node) => node === element.node)) return visible;
  return {
    reason: `No selector tells the value of ${describeElement(caption ?? element)} from another. Give it an identifier.`,
    firm: true,
  };
}

/** A model must not take the value of one item or caption where the step names another beside it. */
function otherNamed(
  { element, line, lead, tail = '', captionLine, caption }: Slot,
  value: string,
  { screen, state }: View,
): string | undefined {
  const said = ` ${toWords(state.expected).join(' ')} `;
  const isSaid = (text = ''): boolean => /\p{L}{3}/u.test(text) && said.includes(` ${toWords(text).join(' ')} `);
  const head = caption ?? element;
  const own = [head.lines[caption ? 0 : (captionLine ?? line)], head.lines[0], lead, tail];
  const others = [...head.lines, ...peersOf(screen, head).flatMap(({ lines }) => lines[0]?.split(':', 1) ?? [])];
  // In a sentence with several numbers, a name belongs to the one that follows it.
  const number = ` ${toWords(value).join(' ')} `;
  const isOfThisNumber = (text: string): boolean => {
    const start = said.indexOf(` ${toWords(text).join(' ')} `) + toWords(text).join(' ').length + 1;
    const end = said.indexOf(number, start);
    return (
      isSaid(text) &&
      (end < 0
        ? !said.includes(number) || said.match(/\d+(?:\.\d+)?/g)?.length === 1
        : !/\d/.test(said.slice(start, end)))
    );
  };
  const isCard = isOneCard(head) && !isText(head);
  return [...own, ...(isCard ? head.lines : [])].some(isSaid) ? undefined : others.find(isOfThisNumber);
}

export function judgeValue(claim: ValueClaim, view: View): Judgement {
  const pointedAt = view.state.numbered[claim.cell ?? -1];
  if (pointedAt && takesInput(pointedAt))
    return judgeValue({ ...claim, cell: undefined, target: { element: claim.cell, inferred: true } }, view);
  const { target, value, was } = claim;
  const earlier =
    view.before[0] &&
    was !== undefined &&
    judgeValue({ kind: 'value', target, value: was }, { ...view, screen: view.before[0], before: [] });
  if (was !== undefined && !(earlier && 'fit' in earlier))
    return { reason: `${describeTarget(target)} was not seen to be ${quoteText(was)} before the step.` };
  const region = target.place && regionOf(target.place, view);
  if (isGap(region)) return region;
  const { slots: found, isGuess } = findSlots(claim, region, view);
  const slots = cellAmong(found, claim, view) ?? found;
  const [slot, other] = slots;
  if (!slot || target.ordinal) return judgeWithoutSlot(claim, view);
  if (other && !(claim.disputed && !slots.some((each) => isValue(claim, shownIn(each)))))
    return {
      reason: `${describeTarget(target)} has ${slots.length} values on the screen. Say which one is meant, by its caption.`,
      firm: true,
    };

  const named = target.inferred && !region?.anchor && isQuantity(value) ? otherNamed(slot, value, view) : undefined;
  if (named !== undefined)
    return { reason: `The step names ${quoteText(named)}, and this value is another's.`, firm: true };
  const shown = shownIn(slot);
  const isRight = isValue(claim, shown);
  const evidence = `${describeTarget(target)} shows ${quoteText(shown)}, and not ${quoteText(value)}.`.replace(
    /^t/,
    'T',
  );
  if (!isRight && ((isGuess && !claim.disputed) || !isComparable(claim, slot, view)))
    return { reason: evidence, missing: '', firm: hasSameForm(value, shown) || !slot.loose };
  if (
    isRight &&
    claim.trend &&
    Math.sign((numbersIn(value)[0] ?? 0) - (numberBefore(target, view, value) ?? NaN)) !== claim.trend
  )
    return { reason: `${describeTarget(target)} was not seen to go ${claim.trend > 0 ? 'up' : 'down'}.`, firm: true };
  const visible = selectorOfSlot(slot, isRight ? literalPattern(shown) : expectedPattern(value, shown), region, view);
  if (isGap(visible)) return visible;
  const checks = [{ visible }];
  return isRight
    ? { outcome: 'asserted', fit: isGuess ? FIT.guess : FIT.identical, checks, evidence: slot.element }
    : { outcome: 'contradicted', evidence, checks, missing: '' };
}

export function judgeGrowth({ target, by, ...claim }: Claim & { kind: 'grew' }, view: View): Judgement {
  const [screen] = view.before;
  if (by === 0 && screen) {
    const earlier = { ...view, screen, before: [] };
    const region = target.place && regionOf(target.place, earlier);
    const [slot, other] = isGap(region) ? [] : findSlots({ kind: 'value', target, value: '' }, region, earlier).slots;
    // An item is more than the one of its texts that stands first.
    const isWhole = slot && !slot.others?.length && (!slot.loose || slot.element.lines.length < 3);
    if (slot && !isWhole) return { reason: `Say which text of ${describeTarget(target)} stays the same.`, firm: true };
    if (slot && !other)
      return judgeValue({ ...claim, kind: 'value', target, value: shownIn(slot), quoted: true }, view);
  }
  const was = numberBefore(target, view, '0');
  if (was === undefined)
    return { reason: `No number was known for ${describeTarget(target)} before the step. Say what it becomes.` };
  return judgeValue({ ...claim, kind: 'value', target, value: String(was + by) }, view);
}
