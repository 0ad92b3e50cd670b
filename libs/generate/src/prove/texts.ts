// Claims that a text shows, and where.
import type { PlainMap } from '@maestrosmith/flow';
import { MASK } from '@maestrosmith/runtime';
import {
  canScroll,
  describeElement,
  type Element,
  elementsOf,
  inAnyLine,
  isBelow,
  isOneCard,
  isText,
  isToast,
  looksSame,
  peersOf,
  matchesOf,
  plainHandle,
  popupElements,
  quoteText,
  selectorFor,
  sameElementOn,
  takesInput,
} from '@maestrosmith/screen';
import { type Claim, looksLikeLabel, type Target } from '@maestrosmith/steps';
import { bestOf, describeTarget, FIT, isByIcon, isOfKind } from '../ground/names.ts';
import { findElement, offersOf } from '../live/targets.ts';
import { isDialog } from '../routes/doors.ts';
import { isGap } from '../scene.ts';
import { isQuantity } from './amounts.ts';
import { countChecks, type Judgement, outsideField, type View } from './checks.ts';
import { numberSlots } from './slots.ts';
import { judgeSpan } from './spans.ts';
import {
  casePattern,
  isAmount,
  isNearlyShown,
  plainText,
  type Sighting,
  sightingsOf,
  tolerantPattern,
} from './wording.ts';
import { textOf, type Placed, placeOf, selectorOf, wantedAt } from './places.ts';
import { judgeNeighbours, judgeOrder } from './order.ts';

/** Whether a name is the very text that is meant, so that its absence from the screen says something. */
export function isLiteral({ name = '', quoted }: Target, { state }: View): boolean {
  const isPlaceholder = /^<[\p{L} _-]+>$/u.test(name);
  return (quoted === true && !isPlaceholder) || state.entryOf(name) !== undefined || isAmount(name);
}

/** A literal that the screen lacks contradicts the case, unless the screen may be hiding it. */
function judgeUnseen(
  { target, disputed }: Claim & { kind: 'shows' },
  elsewhere: Sighting[],
  placed: Placed,
  view: View,
): Judgement {
  const { relations } = placed;
  const { screen } = view;
  const { name = '' } = target;
  const said = quoteText(name);
  const missing = target.name;
  // A snackbar may name an item, and is no part of its list.
  const isOfList = target.place?.relation === 'area' && target.place.area === 'list';
  const near = elementsOf(screen).filter((element) => !isOfList || !isToast(screen, element));
  if (elsewhere.length === 0 && !disputed && isNearlyShown(near, name))
    return {
      reason: `${said} shows only as part of a text, or in another spelling. Quote the whole text. ${offersOf(screen)}`,
      firm: true,
      missing,
    };
  const evidence = `${said} is not ${elsewhere.length > 0 ? 'where the case says' : 'on the screen'}. ${offersOf(screen)}`;
  const all = elementsOf(screen);
  const mayBeIcon =
    target.kind !== 'message' &&
    !/\p{L}{2}/u.test(name) &&
    all.some((each) => !isText(each) && each.names.length === 0);
  const isMasked = all.some(({ lines }) => lines.some((line) => line.includes(MASK)));
  // Of a field, "shows" may as well mean its value.
  const holder = target.place?.relation === 'within' ? placed.region?.anchor : undefined;
  const mayBeValue = holder !== undefined && elsewhere.length === 0;
  // Flutter leaves a snackbar out of the tree while a dialog is over it.
  const [earlier] = view.before.slice(-1);
  const mayBeCovered = !target.place && popupElements(screen).length > 0 && !!earlier && looksSame(earlier, screen);
  // It also leaves out the texts of some dialogs, and gives only their buttons.
  const isMute = isDialog(screen) && screen.source === 'flutter-web' && !popupElements(screen).some(isText);
  const isSeen = !isMasked && !screen.partial && all.length > 0 && (!(mayBeCovered || isMute) || !!disputed);
  const isSure = isSeen && (disputed || (isLiteral(target, view) && !mayBeValue && !mayBeIcon));
  // Two texts that both show have an order, whether or not the case quotes them.
  const [seen] = elsewhere;
  const hasOrder = ['above', 'below', 'before', 'after'].includes(target.place?.relation ?? '');
  const card = holder && isOneCard(holder) && !takesInput(holder) ? holder : undefined;
  const isAnothers = card && seen && seen.element !== card && peersOf(screen, card).includes(seen.element);
  const isLacking = card && !seen && isLiteral(target, view) && /\p{L}{2}/u.test(name);
  const isMisplaced = isSeen && (disputed || isLacking || ((hasOrder || isAnothers) && seen?.fit === FIT.identical));
  const wanted =
    isMisplaced && !target.ordinal && wantedAt(target, seen?.pattern ?? casePattern(name), seen, placed, view);
  if (wanted)
    return { outcome: 'contradicted', evidence, checks: [{ visible: wanted }], missing: seen ? undefined : missing };
  if (!isSure || !relations || target.ordinal || (elsewhere.length > 0 && Object.keys(relations).length === 0))
    return {
      reason: isLiteral(target, view) ? evidence : `${evidence} If it is a text, quote it.`,
      missing,
      firm: isLiteral(target, view),
      unlikely: !isLiteral(target, view) && !looksLikeLabel(name),
    };
  const [known] = [...elsewhere, ...view.history.flatMap((each) => sightingsOf(each, target))];
  const selector = { text: known ? textOf(known).text : tolerantPattern(name), ...relations };
  const typedIn = all.find(({ role, node }) => role === 'field' && plainText(node.text ?? '') === plainText(name));
  if (!typedIn || elsewhere.length > 0)
    return { outcome: 'contradicted', evidence, checks: [{ visible: selector }], missing };
  const field = selectorFor(screen, typedIn);
  if (!target.place || !field)
    return {
      reason: `${said} is only in the field ${describeElement(typedIn)}. Say where it should show.`,
      firm: true,
    };
  const checks = [{ visible: selector }, outsideField(selector, { childOf: field })];
  return {
    outcome: 'contradicted',
    evidence: `${said} is only in the field ${describeElement(typedIn)}.`,
    checks,
    missing,
  };
}

function judgeCount(seen: Sighting[], selector: PlainMap, times: number, { screen }: View): Judgement {
  const [first] = seen;
  if (
    !first ||
    matchesOf(screen, selector).length !== seen.length ||
    canScroll(screen, 'down') ||
    canScroll(screen, 'up')
  )
    return { reason: 'Not all of them are in view, or something else has the same text.', firm: true };
  const checks = countChecks(selector, times);
  if (seen.length === times) return { outcome: 'asserted', fit: first.fit, checks };
  return { outcome: 'contradicted', evidence: `${describeElement(first.element)} shows ${seen.length} times.`, checks };
}

/** An element that a step calls by its sort, its caption or its id, and not by a text that it shows. */
function judgeElement(target: Target, view: View): Judgement {
  const found = findElement(target, 'look', view);
  if (isGap(found)) return found;
  // Its id, its size and its place would be the same with any other icon.
  if (isByIcon(found.fit))
    return {
      reason: `No assertion can see an icon. Name ${describeElement(found.element)} by a tooltip that says it.`,
      firm: true,
    };
  const selector = selectorFor(view.screen, found.element, found.anchor);
  if (!selector)
    return { reason: `No selector finds only ${describeTarget(target)}. Give it an identifier.`, firm: true };
  return { outcome: 'asserted', fit: found.fit, checks: [{ visible: selector }], evidence: found.element };
}

function hasRivalNumber({ element, line }: Sighting, number: string, { screen }: View): boolean {
  const slots = numberSlots(
    elementsOf(screen).filter((each) => isText(each) || each.lines.length > 1),
    number,
    true,
  );
  return slots.some((slot) => slot.element !== element || slot.line !== line);
}

/** The step looks at a heading, and the one text that it expects stands under that, with no other heading between. */
function asUnderHeading(
  target: Target,
  [seen, other]: Sighting[],
  { region }: Placed,
  { screen }: View,
): Target | undefined {
  const { place, name = '' } = target;
  const heading = region?.anchor;
  if (!seen || other || !heading || place?.relation !== 'within' || !place.implied || isQuantity(name))
    return undefined;
  const isBetween = ({ node }: Element): boolean =>
    isBelow(node.box, heading.node.box) && isBelow(seen.element.node.box, node.box);
  const isNext = isBelow(seen.element.node.box, heading.node.box) && !elementsOf(screen).some(isBetween);
  return isNext && isText(heading) && heading.lines.length === 1 && !peersOf(screen, heading).includes(seen.element)
    ? { ...target, place: { relation: 'below', anchor: place.anchor } }
    : undefined;
}

export function judgeShows(claim: Claim & { kind: 'shows' }, view: View): Judgement {
  const { target, times } = claim;
  const { screen } = view;
  if (target.name === undefined)
    return target.kind === 'message' || target.kind === 'title' || target.kind === 'row' || times
      ? { reason: `It does not say what the ${target.noun} reads. Quote its text.`, firm: true }
      : judgeElement(target, view);
  // "The Order total" is not shown by "Order".
  if (target.noun !== undefined && target.kind === undefined && !target.quoted)
    return { reason: `Nothing says what the ${target.noun} is. Quote its text.`, unlikely: true };
  // In 'the total "$5"' it may be a caption, and the claim one about its value.
  if (target.aside !== undefined && (isQuantity(target.name) || sightingsOf(screen, { name: target.aside }).length > 0))
    return { reason: `It is not clear what the ${target.aside} is.`, unlikely: true };
  const placed = placeOf(target, view);
  if (isGap(placed)) return placed;
  const pointedAt = view.state.numbered[target.element ?? -1];
  const meant = pointedAt && (elementsOf(screen).includes(pointedAt) ? pointedAt : sameElementOn(screen, pointedAt));
  const sighted = sightingsOf(screen, target).filter(({ element }) => isOfKind(element.role, target.kind, 'look'));
  const all =
    sighted.some(({ element }) => element === meant) && !times
      ? sighted.filter(({ element }) => element === meant)
      : sighted;
  const inPlace = all.filter(({ element, line }) => placed.region?.holds(element, line) ?? true);
  const isOld = ({ element }: Sighting): boolean =>
    view.before.length > 0 &&
    view.before.every((earlier) => sightingsOf(earlier, target).some((old) => old.element.role === element.role));
  const { best } = bestOf(
    inPlace,
    (each) => each.fit + (isOld(each) ? FIT.guess : 0) + (isText(each.element) ? 0 : 0.1),
  );
  const [sighting] = best;
  const under = sighting ? undefined : asUnderHeading(target, all, placed, view);
  if (under) return judgeShows({ ...claim, target: under }, view);
  if (!sighting) {
    const isControl = target.kind !== undefined && !['message', 'title', 'row'].includes(target.kind);
    const byOtherName =
      !target.quoted && !times && all.length === 0 && target.element === undefined
        ? judgeElement(target, view)
        : undefined;
    const isNamedSo =
      byOtherName &&
      ('fit' in byOtherName
        ? byOtherName.fit !== FIT.synonym && (isControl || byOtherName.fit <= FIT.id)
        : target.kind === 'icon' && isGap(byOtherName) && byOtherName.firm);
    const spanning = times || isControl ? undefined : judgeSpan(target, view);
    return isNamedSo ? byOtherName : (spanning ?? judgeUnseen(claim, all, placed, view));
  }
  const isBareNumber =
    target.inferred && isQuantity(target.name) && !placed.region?.anchor && !times && !target.ordinal;
  if (isBareNumber && isText(sighting.element) && !claim.disputed && hasRivalNumber(sighting, target.name, view))
    return {
      reason: `Other numbers like ${describeTarget(target)} show too. Claim it as the value of its caption or its item.`,
      firm: true,
    };
  if (target.ordinal && !placed.region?.anchor) return judgeOrder(sighting, target, placed.region, view);
  if (target.ordinal) return judgeElement(target, view);
  if (times) return judgeCount(inPlace, { text: inAnyLine(sighting.pattern), ...placed.relations }, times, view);
  const selector = selectorOf(sighting, placed, view);
  if (!selector)
    return {
      reason: `No selector tells ${describeTarget(target)} from a text elsewhere. Give it an identifier.`,
      firm: true,
    };
  // No selector says "in a dialog", so something else of the dialog has to show too.
  const isInDialog = target.place?.relation === 'area' && target.place.area === 'dialog';
  const [sibling] = isInDialog
    ? popupElements(screen).flatMap((other) => (other !== sighting.element && plainHandle(screen, other)) || [])
    : [];
  const checks = [{ visible: selector }, ...(sibling ? [{ visible: sibling.selector }] : [])];
  const anchor = target.place && 'next' in target.place && target.place.next ? placed.region?.anchor : undefined;
  if (anchor) return judgeNeighbours(sighting, anchor, checks, view);
  const isLoose = target.aside !== undefined || (target.noun !== undefined && target.kind === undefined);
  return { outcome: 'asserted', fit: isLoose ? FIT.guess : sighting.fit, checks, evidence: sighting.element };
}

/** That a line which code has found shows. */
export function judgeLine(line: string, fit: number, view: View): Judgement {
  const judged = judgeShows({ kind: 'shows', target: { name: line, quoted: true, kind: 'message' } }, view);
  return 'fit' in judged ? { ...judged, fit } : judged;
}
