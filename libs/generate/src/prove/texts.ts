// Claims that a text shows, and where.
import type { PlainMap } from '@maestrosmith/flow';
import { MASK } from '@maestrosmith/runtime';
import {
  allTextsOf,
  anyTextBut,
  canScroll,
  describeElement,
  type Element,
  elementsOf,
  fence,
  inAnyLine,
  inReadingOrder,
  isBelow,
  isNote,
  isText,
  linesPattern,
  listElements,
  literalPattern,
  matchesOf,
  peersOf,
  plainHandle,
  popupElements,
  quoteText,
  selectorFor,
  sameElementOn,
  sharesColumn,
  sharesRow,
  takesInput,
  titlesOf,
} from '@maestrosmith/screen';
import { type Claim, looksLikeLabel, type Target } from '@maestrosmith/steps';
import { bestOf, describeTarget, FIT, isByIcon, isOfKind } from '../ground/names.ts';
import { findElement, offersOf, type Region, regionOf } from '../live/targets.ts';
import { type Gap, isGap } from '../scene.ts';
import { isQuantity } from './amounts.ts';
import { type Check, countChecks, type Judgement, outsideField, type View } from './checks.ts';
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

const MAX_ORDER_CHECKS = 10;

/** Whether a name is the very text that is meant, so that its absence from the screen says something. */
export function isLiteral({ name = '', quoted }: Target, { state }: View): boolean {
  const isPlaceholder = /^<[\p{L} _-]+>$/u.test(name);
  return (quoted === true && !isPlaceholder) || state.entryOf(name) !== undefined || isAmount(name);
}

/** The selector of a sighting's text. Where the app has merged it with its neighbour, that line is kept too. */
export function textOf({ element, line, lineCount, pattern }: Sighting, region?: Region): PlainMap {
  const kept = new Map([[line, pattern]]);
  const own = region?.line ?? 0;
  if (region?.anchor === element && own !== line)
    kept.set(own > line ? own - lineCount + 1 : own, literalPattern(element.lines[own] ?? ''));
  return { text: linesPattern(element.lines.toSpliced(line + 1, lineCount - 1), kept) };
}

/** Where the note of a field stands: below it, and above whatever comes next. */
export function underField(field: Element, { screen }: View): PlainMap | undefined {
  const others = elementsOf(screen).filter((other) => other !== field && other.owner !== field);
  const own = field.caption ? plainHandle(screen, field.caption)?.selector : selectorFor(screen, field);
  const { box } = field.node;
  const next = inReadingOrder(others.filter((other) => other.node.box.y >= box.y + box.height && !isNote(other)))
    .map((other) => plainHandle(screen, other))
    .find((handle) => handle !== undefined);
  // Fields side by side share that band.
  const beside = others.filter(
    (other) =>
      takesInput(other) &&
      !sharesColumn(other.node.box, box) &&
      !isBelow(other.node.box, box) &&
      !isBelow(box, other.node.box),
  );
  if (beside.length > 0) return field.caption ? undefined : { childOf: own };
  return own && { below: own, above: next?.selector };
}

interface Placed {
  region?: Region;
  /** The relations that say the place with no sighting to go by. */
  relations?: PlainMap;
}

export function placeOf({ place }: Target, view: View): Placed | Gap {
  if (!place) return { relations: {} };
  // "At the top" of the screen is at the top of a list too, and not the other way round.
  const isBar = place.relation === 'corner' && !place.horizontal;
  const region = regionOf(
    isBar ? { relation: 'area', area: place.vertical === 'top' ? 'header' : 'footer' } : place,
    view,
  );
  if (isGap(region)) return region;
  const { anchor } = region;
  if (!anchor)
    return {
      region,
      relations: place.relation === 'area' && !['header', 'footer'].includes(place.area) ? {} : undefined,
    };
  if (takesInput(anchor) && (place.relation === 'below' || place.relation === 'within')) {
    const { box } = anchor.node;
    const isOwn = ({ owner, node }: Element): boolean =>
      owner === anchor ||
      (!owner && sharesColumn(node.box, box) && Math.abs(node.box.y - box.y - box.height) < node.box.height);
    return {
      region: {
        anchor,
        holds: (element) => (element === anchor && place.relation === 'within') || (isText(element) && isOwn(element)),
      },
      relations: underField(anchor, view),
    };
  }
  const selector = selectorFor(view.screen, anchor);
  const isOrder = place.relation === 'below' || place.relation === 'above';
  return { region, relations: isOrder && selector ? { [place.relation]: selector } : undefined };
}

/** A selector that only a text in the claim's place can meet: not one elsewhere, nor the field that it was typed into. */
function selectorOf(sighting: Sighting, { region, relations }: Placed, view: View): PlainMap | undefined {
  const { screen, state } = view;
  const { element } = sighting;
  const anchor = region?.anchor;
  if (anchor === element) return textOf(sighting, region);
  const base = { ...textOf(sighting, region), ...relations };
  if (relations && Object.keys(relations).length > 0) return base;
  const wasTyped = element.lines.some((line) => state.entryOf(line.trim()));
  const matching = matchesOf(screen, base);
  const isRival = (other: Element): boolean =>
    (wasTyped && other.role === 'field') ||
    (isText(other) !== isText(element) && matching.includes(other.node)) ||
    (region !== undefined &&
      anchor !== element &&
      !region.holds(other) &&
      (!relations || matching.includes(other.node)));
  const named = anchor && anchor !== element ? plainHandle(screen, anchor) : undefined;
  const rivals = elementsOf(screen).filter(isRival);
  const fenced = fence(
    screen,
    element.node,
    rivals.map(({ node }) => node),
    named,
  );
  return fenced.left.some((rival) => matching.includes(rival) || (wasTyped && rival.role === 'field'))
    ? undefined
    : { ...base, ...fenced.relations };
}

function judgeOrder(sighting: Sighting, { ordinal = 1 }: Target, region: Region | undefined, view: View): Judgement {
  const { screen } = view;
  const { element } = sighting;
  const titles = titlesOf(screen);
  const peers = peersOf(screen, element);
  // A chip above a list of cards starts at the same edge.
  const isSibling = (other: Element): boolean =>
    (isText(other) || peers.includes(other)) &&
    other.role === element.role &&
    other.node.box.x === element.node.box.x &&
    other.lines.length > 0 &&
    (other === element || !titles.includes(other));
  const popup = popupElements(screen);
  const near = popup.includes(element) ? popup : elementsOf(screen);
  const items = inReadingOrder(near.filter((other) => (region?.holds(other) ?? true) && isSibling(other)));
  if (
    sighting.line > 0 ||
    peers.some((peer) => peer !== element && sharesRow(peer.node.box, element.node.box) && !isText(peer))
  )
    return { reason: 'It is no item of a plain list, so its place cannot be told.', firm: true };
  const others = items.filter((other) => other !== element).map((other) => plainHandle(screen, other)?.selector);
  const wanted = ordinal < 0 ? items.length : ordinal;
  if (
    canScroll(screen, ordinal < 0 ? 'down' : 'up') ||
    others.includes(undefined) ||
    wanted > items.length ||
    others.length > MAX_ORDER_CHECKS
  )
    return { reason: 'The whole list is not in view, or its items cannot be told apart.', firm: true };
  const own = textOf(sighting);
  const checks = others.map((other, at): Check => ({
    visible: { ...own, [at < wanted - 1 ? 'below' : 'above']: other },
  }));
  if (items[wanted - 1] === element) {
    // An item that the list gains later must not get ahead of it either.
    const side = ordinal < 0 ? 'below' : 'above';
    const known = screen.nodes.filter(({ box }) =>
      ordinal < 0 ? box.y > element.node.box.y : box.y < element.node.box.y,
    );
    const notVisible = { text: anyTextBut(allTextsOf({ ...screen, nodes: known })), [side]: own };
    return {
      outcome: 'asserted',
      fit: sighting.fit,
      checks: [{ visible: own }, ...checks, { notVisible, label: 'No other item comes before it' }],
    };
  }
  // A subtitle may stand in line with the items.
  const isItem = (other: Element): boolean =>
    !isText(other) ||
    view.state.entryOf(other.names[0] ?? '') !== undefined ||
    other.node.box.width === element.node.box.width;
  if (!items.every(isItem))
    return { reason: `It is not clear which of ${listElements(items)} are the items.`, firm: true };
  return { outcome: 'contradicted', evidence: `The order is ${listElements(items)}.`, checks };
}

/** What would match if a text that shows elsewhere, or nowhere, were in the claim's place. */
function wantedAt(
  { place }: Target,
  pattern: string,
  seen: Sighting | undefined,
  { region }: Placed,
  { screen }: View,
): PlainMap | undefined {
  const { anchor, line = 0 } = region ?? {};
  const selector = anchor && selectorFor(screen, anchor);
  if (!anchor || !selector || !place || takesInput(anchor)) return undefined;
  const own = literalPattern(anchor.lines[line] ?? '');
  const isEarlier = ['above', 'before', 'left'].includes(place.relation);
  const isInside = place.relation === 'within' || place.relation === 'beside';
  if (seen?.element === anchor || (isInside && anchor.lines.length > 1)) {
    const between = isInside && line > 0 ? '\\n' : '\\n(.*\\n)?';
    return { text: inAnyLine(isEarlier ? pattern + between + own : own + between + pattern) };
  }
  const text = inAnyLine(pattern);
  if (isInside) return { text, childOf: { containsChild: selector } };
  const isAcross =
    ['left', 'right'].includes(place.relation) || (seen && sharesRow(seen.element.node.box, anchor.node.box));
  const isVertical = ['above', 'below'].includes(place.relation) || !isAcross;
  return { text, [isVertical ? (isEarlier ? 'above' : 'below') : isEarlier ? 'leftOf' : 'rightOf']: selector };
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
  if (elsewhere.length === 0 && !disputed && isNearlyShown(screen, name))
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
  const mayBeValue = target.place?.relation === 'within' && elsewhere.length === 0;
  const isSeen = !isMasked && !screen.partial && all.length > 0;
  const isSure = isSeen && (disputed || (isLiteral(target, view) && !mayBeValue && !mayBeIcon));
  // Two texts that both show have an order, whether or not the case quotes them.
  const [seen] = elsewhere;
  const hasOrder = ['above', 'below', 'before', 'after'].includes(target.place?.relation ?? '');
  const isMisplaced = isSeen && (disputed || (hasOrder && seen?.fit === FIT.identical));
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
  const [known] = [...elsewhere, ...view.history.flatMap((earlier) => sightingsOf(earlier, target))];
  const selector = { text: known ? textOf(known).text : tolerantPattern(name), ...relations };
  const holder = all.find(({ role, node }) => role === 'field' && plainText(node.text ?? '') === plainText(name));
  if (!holder || elsewhere.length > 0)
    return { outcome: 'contradicted', evidence, checks: [{ visible: selector }], missing };
  const field = selectorFor(screen, holder);
  if (!target.place || !field)
    return { reason: `${said} is only in the field ${describeElement(holder)}. Say where it should show.`, firm: true };
  const checks = [{ visible: selector }, outsideField(selector, { childOf: field })];
  return {
    outcome: 'contradicted',
    evidence: `${said} is only in the field ${describeElement(holder)}.`,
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
  const isLoose = target.aside !== undefined || (target.noun !== undefined && target.kind === undefined);
  return { outcome: 'asserted', fit: isLoose ? FIT.guess : sighting.fit, checks, evidence: sighting.element };
}

/** That a line which code has found shows. */
export function judgeLine(line: string, fit: number, view: View): Judgement {
  const judged = judgeShows({ kind: 'shows', target: { name: line, quoted: true, kind: 'message' } }, view);
  return 'fit' in judged ? { ...judged, fit } : judged;
}
