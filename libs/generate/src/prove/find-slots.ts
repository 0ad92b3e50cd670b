// Which of the screen's slots a claim about a value means.
import { contentWords, toWords } from '@maestrosmith/language';
import {
  type Element,
  elementsOf,
  isOneCard,
  isText,
  itemOf,
  peersOf,
  surrounds,
  takesInput,
  tellingLineOf,
} from '@maestrosmith/screen';
import { type Claim, isPlainWord, type Target } from '@maestrosmith/steps';
import { bestOf } from '../ground/names.ts';
import { findElement, lineOf, type Region, regionOf } from '../live/targets.ts';
import { isGap } from '../scene.ts';
import { hasSameForm, hasVeryForm, isQuantity, isValue, numbersIn } from './amounts.ts';
import type { View } from './checks.ts';
import { cellSlots, fullerCaptions, hasCaption, numberSlots, readoutOf, shownIn, type Slot, slotsOf } from './slots.ts';

export type ValueClaim = Claim & { kind: 'value' };

/** Beside a bare price, "List price: $5" is not what the item costs. */
function withOwnPrice(slots: Slot[]): Slot[] {
  const bare = slots.filter((slot) => slot.lead === '' && /\p{Sc}/u.test(shownIn(slot)));
  return bare.length === 1 ? bare : slots;
}

/** The numbers of the card or the row that the target heads. */
function slotsOfItem(claim: ValueClaim, view: View): Slot[] {
  const found = isQuantity(claim.value) ? findElement(claim.target, 'look', view) : undefined;
  if (!found || isGap(found) || takesInput(found.element)) return [];
  const { element: head } = found;
  const named = lineOf(head, claim.target);
  // Any line names a card that has one price. A later line may as well be the caption of one number among several.
  if (named > 0) {
    const isCard = isOneCard(head) && (!isText(head) || peersOf(view.screen, head).length > 1);
    const prices = isCard && /\p{Sc}/u.test(claim.value) ? withOwnPrice(numberSlots([head], claim.value, true)) : [];
    return prices.length === 1 ? prices.map((slot) => ({ ...slot, captionLine: named })) : [];
  }
  const item = itemOf(view.screen, head);
  // The 3 of "Player 3" is part of its name.
  const isOfName = ({ element, line }: Slot): boolean =>
    element === head && line === 0 && /\d/.test(claim.target.name ?? '');
  const slots = withOwnPrice(numberSlots(item, claim.value, true).filter((slot) => !isOfName(slot))).map(
    (slot): Slot => (slot.element === head ? { ...slot, captionLine: 0 } : { ...slot, caption: head }),
  );
  // Two bare numbers of one form, each under a text of its own, may be two items.
  const isOwn = (slot: Slot): boolean => slot.lead !== '' || slot === slots[0];
  const right = slots.filter((slot) => isOneCard(head) && isOwn(slot) && isValue(claim, shownIn(slot)));
  return right.length > 0 ? right.slice(0, 1) : slots;
}

/** Whether the target's words are the tester's own. Where the screen has one of them, it may be the caption. */
export function isUncaptioned({ name, quoted, ordinal }: Target, near: Element[]): boolean {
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

export function touchedRow({ screen, state }: View): Element | undefined {
  const name = state.touched?.found.row;
  if (name === undefined) return undefined;
  return elementsOf(screen).find((each) => each.lines.includes(name) && tellingLineOf(screen, each) === name);
}

/** With no caption, a number has to be the only one of its form in the place, or the only one that the step has changed. */
function slotsWithoutCaption({ value }: ValueClaim, near: Element[], region: Region | undefined, view: View): Slot[] {
  const { screen, before } = view;
  const texts = near.filter((element) => isText(element) || element.lines.length > 1);
  const all = isQuantity(value) ? numberSlots(texts, value, false) : [];
  if (region?.anchor) return all;
  const keyOf = (slot: Slot): string => `${slot.element.node.box.y} ${shownIn(slot)}`;
  const old = before[0] ? numberSlots(elementsOf(before[0]), value, false).map(keyOf) : undefined;
  const isAlone = all.length === 1 && !/^\W?[\d.,]+$/.test(value);
  const [slot, other] = isAlone ? all : all.filter((each) => old && !old.includes(keyOf(each)));
  if (!slot || other) return [];
  // The app may have changed another row than the one that was tapped.
  const row = touchedRow(view);
  const isOfRow = (head: Element): boolean => itemOf(screen, head).includes(slot.element);
  if (row && isOfRow(row)) return [{ ...slot, caption: slot.element === row ? undefined : row }];
  return hasCaption(slot, screen) || (row && peersOf(screen, row).some(isOfRow)) ? [] : [slot];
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

/** The value of the one caption that has the tester's words. Where it stands apart from that, it has to be alone of a rare form. */
function slotsByForm({ target: { name, quoted }, value }: ValueClaim, { screen }: View): Slot[] {
  if (name === undefined || quoted) return [];
  const [caption, other] = fullerCaptions(screen, name);
  if (!isQuantity(value))
    return caption === undefined || other
      ? []
      : slotsOf(screen, { name: caption }).filter((slot) => isValue({ value }, shownIn(slot)));
  // The "Tax total" is the total only where no other amount could be.
  const hasRival = numberSlots(elementsOf(screen), value, true).length > 1;
  const own = caption === undefined || other || hasRival ? [] : slotsOf(screen, { name: caption });
  const ofCaption = own.filter((slot) => isQuantity(shownIn(slot)) && hasVeryForm(value, shownIn(slot)));
  const isNamed = caption !== undefined || slotsOf(screen, { name }).length > 0;
  const ofForm = isNamed && numbersIn(value).length > 1 ? numberSlots(elementsOf(screen), value, false) : [];
  const isAnothers = ofForm.some((slot) => hasCaption(slot, screen, [name, caption ?? name]));
  return ofCaption.length > 0 ? ofCaption : ofForm.length === 1 && !isAnothers ? ofForm : [];
}

export function findSlots(
  claim: ValueClaim,
  region: Region | undefined,
  view: View,
): { slots: Slot[]; isGuess?: boolean } {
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
  const cells = all.length === 0 && !region ? cellSlots(screen, target.name ?? '') : [];
  if (cells.length > 0) return { slots: cells };
  const { best } = bestOf(all, ({ loose }) => Number(loose ?? false));
  const isFirm = best.some((slot) => !slot.loose || hasSameForm(value, shownIn(slot)));
  const ofItem = isFirm || isInput ? [] : slotsOfItem(claim, view);
  const hasItsForm = best.some((slot) => hasSameForm(value, shownIn(slot)));
  const loose = ofItem.length > 0 || hasItsForm || isInput || region || element ? [] : slotsByForm(claim, view);
  if (loose.length > 0) return { slots: loose };
  if (ofItem.length > 0 || best.length > 0) return { slots: ofItem.length > 0 ? ofItem : best };
  const near = elementsOf(screen).filter((each) => region?.holds(each) ?? true);
  const mayLackCaption = !isInput && (target.kind === 'readout' || isUncaptioned(target, near));
  return { slots: mayLackCaption ? slotsWithoutCaption(claim, near, region, view) : [], isGuess: !region?.anchor };
}

/** Which column of a row is meant only a picture shows. */
export function cellAmong(slots: Slot[], { cell }: ValueClaim, view: View): Slot[] | undefined {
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

/** The target's number before the step. `like` has its form. */
export function numberBefore(target: Target, view: View, like: string): number | undefined {
  const [screen] = view.before;
  if (!screen) return undefined;
  const earlier = { ...view, screen, before: [] };
  const region = target.place && regionOf(target.place, earlier);
  const claim: ValueClaim = { kind: 'value', target, value: like };
  const found = isGap(region) ? [] : findSlots(claim, region, earlier).slots;
  // With no caption it is the number that the step has changed, as it was.
  const changed = (): Slot[] =>
    slotsWithoutCaption(claim, elementsOf(screen), undefined, { ...earlier, before: [view.screen] });
  const [slot, other] =
    found.length === 0 && !target.place && isUncaptioned(target, elementsOf(screen)) ? changed() : found;
  const [was, more] = slot && !other ? numbersIn(shownIn(slot)) : [];
  return more === undefined ? was : undefined;
}
