// Claims that a caption, an item, a field or a display has a value.
import type { PlainMap } from '@maestrosmith/flow';
import { compareNames, contentWords, toWords } from '@maestrosmith/language';
import { MASK } from '@maestrosmith/runtime';
import {
  contextPattern,
  describeElement,
  type Element,
  elementsOf,
  fence,
  isText,
  itemOf,
  linesPattern,
  literalPattern,
  matchesOf,
  peersOf,
  plainHandle,
  popupElements,
  quoteText,
  surrounds,
  takesInput,
} from '@maestrosmith/screen';
import { type Claim, isPlainWord, type Target } from '@maestrosmith/steps';
import { bestOf, describeTarget, FIT } from '../ground/names.ts';
import { findElement, lineOf, offersOf, type Region, regionOf } from '../live/targets.ts';
import { type Gap, isGap } from '../scene.ts';
import { expectedPattern, hasSameForm, isQuantity, isValue, numbersIn } from './amounts.ts';
import type { Judgement, View } from './checks.ts';
import { judgeFieldValue } from './fields.ts';
import { numberSlots, readoutOf, shownIn, type Slot, slotsOf } from './slots.ts';
import { judgeShows } from './texts.ts';
import { sightingsOf } from './wording.ts';

type ValueClaim = Claim & { kind: 'value' };

/** More lines than these are a section that the app has merged, and no one card. */
const MAX_CARD_LINES = 7;

/** A number in an item is judged as its value, so that no other number near it can stand in. */
export function asValueOfItem(
  { target, times, ...claim }: Claim & { kind: 'shows' },
  view: View,
): ValueClaim | undefined {
  const { name = '', quoted, place, ordinal } = target;
  if (!place || !('anchor' in place) || !isQuantity(name) || times || ordinal) return undefined;
  const anchor = findElement(place.anchor, 'look', view);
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

/** The numbers of the card or the row that the target heads. */
function slotsOfItem(claim: ValueClaim, view: View): Slot[] {
  const found = isQuantity(claim.value) ? findElement(claim.target, 'look', view) : undefined;
  if (!found || isGap(found) || takesInput(found.element) || lineOf(found.element, claim.target) > 0) return [];
  const { element: head } = found;
  const item = itemOf(view.screen, head);
  const slots = numberSlots(item, claim.value, true).map((slot): Slot =>
    slot.element === head ? { ...slot, captionLine: 0 } : { ...slot, caption: head },
  );
  const isOneCard = head.lines.length > 1 && head.lines.length <= MAX_CARD_LINES;
  // Two bare numbers of one form, each under a text of its own, may be two items.
  const isOwn = (slot: Slot): boolean => slot.lead !== '' || slot === slots[0];
  const right = slots.filter((slot) => isOneCard && isOwn(slot) && isValue(claim, shownIn(slot)));
  return right.length > 0 ? right.slice(0, 1) : slots;
}

/** Whether the target's words are the tester's own. Where the screen has one of them, it may be the caption. */
function isUncaptioned({ name, quoted, ordinal }: Target, near: Element[]): boolean {
  const shown = toWords(near.flatMap(({ names }) => names).join(' '));
  const words = contentWords(name ?? '');
  return (
    !quoted &&
    !ordinal &&
    words.length > 0 &&
    words.length <= 2 &&
    name?.toLowerCase().split(' ').every(isPlainWord) === true &&
    !shown.includes(words.at(-1) ?? '')
  );
}

/** With no caption, a number has to be the only one of its form in the place, or the only one that the step has changed. */
function slotsWithoutCaption(
  { value }: ValueClaim,
  near: Element[],
  region: Region | undefined,
  { screen, before, state }: View,
): Slot[] {
  const texts = near.filter((element) => isText(element) || element.lines.length > 1);
  const slots = isQuantity(value) ? numberSlots(texts, value, false) : [];
  if (region?.anchor || (slots.length === 1 && !/^\W?[\d.,]+$/.test(value))) return slots;
  const keyOf = (slot: Slot): string => `${slot.element.node.box.y} ${shownIn(slot)}`;
  const old = before[0] ? numberSlots(elementsOf(before[0]), value, false).map(keyOf) : undefined;
  const changed = slots.filter((slot) => old && !old.includes(keyOf(slot)));
  // The app may have changed another row than the one that was tapped.
  const row = elementsOf(screen).find(
    ({ lines }) => state.touched?.found.row !== undefined && lines[0] === state.touched.found.row,
  );
  const ofOtherRows = row ? peersOf(screen, row).flatMap((peer) => (peer === row ? [] : itemOf(screen, peer))) : [];
  return changed.length === 1 ? changed.filter(({ element }) => !ofOtherRows.includes(element)) : [];
}

/** A dropdown reads its choice, after its label if it has one. */
function slotOfChoice(element: Element): Slot[] {
  const line = element.lines.length - 1;
  return line < 0 ? [] : [{ element, line, lead: '', captionLine: line > 0 ? 0 : undefined, caption: element.caption }];
}

/** "The dropdown" is the one that the case worked last, whatever it reads now. */
function slotsOfLastInput({ screen, state }: View): Slot[] {
  const box = state.input?.role === 'field' ? undefined : state.input?.node.box;
  const middle = box && { x: box.x + box.width / 2, y: box.y + box.height / 2, width: 0, height: 0 };
  const element = elementsOf(screen).findLast(
    (each) => middle && !isText(each) && each.lines.length > 0 && surrounds(each.node.box, middle),
  );
  return element ? slotOfChoice(element) : [];
}

function findSlots(claim: ValueClaim, region: Region | undefined, view: View): { slots: Slot[]; isGuess?: boolean } {
  const { screen } = view;
  const { target, value } = claim;
  const isInput = target.kind === 'field' || target.kind === 'dropdown';
  if (isInput && target.name === undefined && target.element === undefined && !region)
    return { slots: slotsOfLastInput(view) };
  const pointedAt = target.element === undefined ? undefined : findElement(target, 'look', view);
  const element = pointedAt && !isGap(pointedAt) ? pointedAt.element : undefined;
  if (element?.role === 'field') return { slots: [] };
  if (element && !isText(element) && element.lines.length < 3) return { slots: slotOfChoice(element) };
  const named = element ? { ...target, name: element.lines[0] } : target;
  const all = (target.kind === 'readout' ? readoutOf(screen) : slotsOf(screen, named)).filter(
    (slot) =>
      (target.kind !== 'field' || !isText(slot.element)) &&
      (region?.holds(slot.element) ?? true) &&
      (!element || [slot.element, slot.caption].includes(element)),
  );
  const { best } = bestOf(all, ({ loose }) => Number(loose ?? false));
  const isFirm = best.some((slot) => !slot.loose || hasSameForm(value, shownIn(slot)));
  const ofItem = isFirm || isInput ? [] : slotsOfItem(claim, view);
  if (ofItem.length > 0 || best.length > 0) return { slots: ofItem.length > 0 ? ofItem : best };
  const near = elementsOf(screen).filter((each) => region?.holds(each) ?? true);
  const mayLackCaption = !isInput && (target.kind === 'readout' || isUncaptioned(target, near));
  return { slots: mayLackCaption ? slotsWithoutCaption(claim, near, region, view) : [], isGuess: !region?.anchor };
}

function judgeWithoutSlot(claim: ValueClaim, view: View): Judgement {
  const { screen, state } = view;
  const { target, value, quoted } = claim;
  const last = target.name === undefined && !target.place && target.element === undefined ? state.input : undefined;
  const field = findElement(last?.role === 'field' ? { element: state.numbered.push(last) - 1 } : target, 'type', view);
  // A field's text is not known until it has focus, too late to learn that "Ada and Age is 36" was two claims.
  const runsOn = !quoted && /,\s| (?:and|but) /.test(value) && state.entryOf(value) === undefined;
  if (!isGap(field) && !runsOn) return judgeFieldValue(field, claim, view);
  // "The status changes to 'Paid'", where the app has no caption for it.
  const isLabel = (quoted || /^\p{Lu}/u.test(value)) && !isQuantity(value) && !runsOn;
  if (
    isLabel &&
    !target.kind &&
    !target.noun &&
    /^(?:\p{L}+)(?: \p{Ll}+)?$/u.test(target.name ?? '') &&
    isUncaptioned(target, elementsOf(screen))
  ) {
    const judged = judgeShows({ kind: 'shows', target: { name: value, quoted, place: target.place } }, view);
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
  const isGiven = quoted || isOption || state.entryOf(value) !== undefined || /^\S*\d\S*$/.test(value);
  const isOfChoice = !isText(slot.element) && slot.element.lines.length < 3;
  return (
    hasSameForm(value, shown) ||
    ((!slot.loose || isOfChoice) &&
      isGiven &&
      (isOfChoice || !/\d/.test(shown)) &&
      compareNames(value, shown).relation === 'unrelated')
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

/** Which column of a row is meant only a picture shows. */
function cellAmong(slots: Slot[], { cell }: ValueClaim, view: View): Slot[] | undefined {
  const found = cell === undefined ? undefined : findElement({ element: cell }, 'look', view);
  if (!found || isGap(found) || found.element.lines.length !== 1) return undefined;
  const { element } = found;
  const cells = slots.flatMap((slot): Slot[] => [
    slot,
    ...(slot.others ?? []).map((other) => ({ ...slot, element: other, others: [] })),
  ]);
  const chosen = cells.find((slot) => slot.element === element);
  return chosen && [{ ...chosen, others: [] }];
}

/** A model must not take the value of one item or caption where the step names another beside it. */
function otherNamed(
  { element, line, lead, tail = '', captionLine, caption }: Slot,
  { screen, state }: View,
): string | undefined {
  const said = ` ${toWords(state.expected).join(' ')} `;
  const isSaid = (text = ''): boolean => /\p{L}{3}/u.test(text) && said.includes(` ${toWords(text).join(' ')} `);
  const head = caption ?? element;
  const own = [head.lines[caption ? 0 : (captionLine ?? line)], head.lines[0], lead, tail];
  const others = [...head.lines, ...peersOf(screen, head).flatMap(({ lines }) => lines.slice(0, 1))];
  return own.some(isSaid) ? undefined : others.find(isSaid);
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

  const named = target.inferred && !region?.anchor && isQuantity(value) ? otherNamed(slot, view) : undefined;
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
  const visible = selectorOfSlot(slot, isRight ? literalPattern(shown) : expectedPattern(value, shown), region, view);
  if (isGap(visible)) return visible;
  const checks = [{ visible }];
  return isRight
    ? { outcome: 'asserted', fit: isGuess ? FIT.guess : FIT.identical, checks, evidence: slot.element }
    : { outcome: 'contradicted', evidence, checks, missing: '' };
}

export function judgeGrowth({ target, by, ...claim }: Claim & { kind: 'grew' }, view: View): Judgement {
  const [screen] = view.before;
  const earlier = screen && { ...view, screen, before: [] };
  const region = earlier && target.place && regionOf(target.place, earlier);
  if (isGap(region)) return region;
  const found = earlier ? findSlots({ kind: 'value', target, value: '0' }, region, earlier).slots : [];
  // A screen's only number needs no caption.
  const isAlone = screen && !target.place && isUncaptioned(target, elementsOf(screen));
  const [slot, other] = found.length === 0 && isAlone ? readoutOf(screen) : found;
  const [was, more] = slot && !other ? numbersIn(shownIn(slot)) : [];
  if (was === undefined || more !== undefined)
    return { reason: `No number was known for ${describeTarget(target)} before the step. Say what it becomes.` };
  return judgeValue({ ...claim, kind: 'value', target, value: String(was + by) }, view);
}
