// Grounds a target on the live screen.
import type { Screen } from '@maestrosmith/contracts';
import { toWords } from '@maestrosmith/language';
import { ancestorsOf } from '@maestrosmith/runtime';
import {
  buttonUnder,
  describeElement,
  type Element,
  elementsOf,
  gapBetween,
  headLineOf,
  idOf,
  inReadingOrder,
  isBelow,
  isInFooter,
  isInHeader,
  isInRowOf,
  isNearFold,
  isText,
  isToast,
  itemOf,
  listElements,
  popupElements,
  sameElementOn,
  sharesRow,
  takesInput,
  titlesOf,
} from '@maestrosmith/screen';
import { looksLikeLabel, type Place, type Target } from '@maestrosmith/steps';
import type { CaseState } from '../case-state.ts';
import { buttonThat } from '../ground/dialog-buttons.ts';
import { bestOf, describeTarget, FIT, fitOf } from '../ground/names.ts';
import { typedTargets } from '../references.ts';
import { type Gap, isGap, type Use } from '../scene.ts';
import { adderOf, fieldKnownAs, HOME, soleInput, wherever, itemHeadsOf } from './own-words.ts';

export interface Stage {
  screen: Screen;
  state: CaseState;
}

export interface Grounded {
  element: Element;
  fit: number;
  /** The neighbour that the step names. */
  anchor?: Element;
}

/** A place, as a test of elements. */
export interface Region {
  /** `line` is that of a text in it, where the app has merged several. */
  holds(element: Element, line?: number): boolean;
  anchor?: Element;
  /** The line of the anchor that the step names. */
  line?: number;
}

export function offersOf(screen: Screen): string {
  return `The screen shows ${listElements(elementsOf(screen))}.`;
}

const subjectListOf = ({ subject }: CaseState): string | undefined =>
  subject?.place?.relation === 'area' ? subject.place.name : undefined;

function areaRegion({ screen, state }: Stage, { area, name }: Place & { relation: 'area' }): Region | Gap {
  const popup = area === 'dialog' || area === 'menu' ? popupElements(screen) : undefined;
  if (popup?.length === 0) return { reason: `No ${area} is open. ${offersOf(screen)}`, firm: true };
  const titles = popup?.filter(isText).slice(0, 1) ?? titlesOf(screen);
  const titleWords = toWords(
    [...titles, ...elementsOf(screen).filter(({ node }) => node.selected && !popup)]
      .flatMap(({ names }) => names)
      .join(' '),
  );
  const isItsList = area === 'list' && name !== undefined && adderOf(screen, name) !== undefined;
  // The tester's word for the list in view names no other, unless a control leads to one of that name.
  const isOwnWord =
    area === 'list' &&
    name !== undefined &&
    name === subjectListOf(state) &&
    !elementsOf(screen).some(({ names }) => toWords(names.join(' ')).includes(toWords(name).at(-1) ?? ''));
  const isHome = area === 'screen' && HOME.has(name?.toLowerCase() ?? '') && listElements(titles) === state.homeTitle;
  if (!isItsList && !isOwnWord && !isHome && !toWords(name ?? '').every((word) => titleWords.includes(word)))
    return { reason: `Nothing says that this is the "${name}" ${area}. Its title is ${listElements(titles)}.` };
  if (popup) return { holds: (element) => popup.includes(element) };
  if (area === 'header') return { holds: (element) => isInHeader(screen, element) };
  if (area === 'footer') return { holds: (element) => isInFooter(screen, element) && !isToast(screen, element) };
  const headings = titles.filter(({ role }) => role === 'title').flatMap(({ names }) => names);
  const isListed = (element: Element): boolean =>
    element.role !== 'field' && !headings.includes(element.names[0] ?? '') && !isToast(screen, element);
  return { holds: area === 'list' ? isListed : () => true };
}

/** The line of an element that a target names. */
export function lineOf({ lines }: Element, { name = '' }: Target): number {
  const said = toWords(name).join(' ');
  const wordsOf = (line: string): string => toWords(line).join(' ');
  const whole = lines.findIndex((line) => wordsOf(line) === said);
  return Math.max(0, whole >= 0 ? whole : lines.findIndex((line) => ` ${wordsOf(line)} `.includes(` ${said} `)));
}

export function regionOf(place: Place, stage: Stage): Region | Gap {
  const { screen } = stage;
  if (place.relation === 'area') return areaRegion(stage, place);
  if (place.relation === 'corner') {
    const { vertical, horizontal } = place;
    const isAt = (middle: number, length: number, atEnd: boolean): boolean =>
      atEnd ? middle > (2 * length) / 3 : middle < length / 3;
    return {
      holds: ({ node: { box } }) =>
        (!vertical || isAt(box.y + box.height / 2, screen.height, vertical === 'bottom')) &&
        (!horizontal || isAt(box.x + box.width / 2, screen.width, horizontal === 'right')),
    };
  }
  const { subject, mentioned, row } = stage.state;
  const it = subject?.name === undefined ? (mentioned ?? (row === undefined ? undefined : { name: row })) : subject;
  // What the step looks at may itself be "its" something.
  const isCircular = it?.place !== undefined && 'anchor' in it.place && it.place.anchor.pronoun;
  const named = (place.anchor.pronoun && !isCircular && it) || place.anchor;
  const found = findElement(named, 'look', stage);
  if (isGap(found)) return found;
  const { element: anchor } = found;
  // "On the Dashboard" is anywhere on the screen of that title.
  if (place.relation === 'within' && !named.kind && anchor.role === 'title' && isInHeader(screen, anchor))
    return { holds: () => true };
  const { box } = anchor.node;
  const line = lineOf(anchor, named);
  const isLeft = ({ node }: Element): boolean =>
    sharesRow(node.box, box) && node.box.x + node.box.width / 2 < box.x + box.width / 2;
  const isRight = (element: Element): boolean =>
    element !== anchor && sharesRow(element.node.box, box) && !isLeft(element);
  const isUnder = (element: Element, at = 0): boolean =>
    element === anchor ? at > line : isBelow(element.node.box, box);
  const isOver = (element: Element, at = line): boolean =>
    element === anchor ? at < line : isBelow(box, element.node.box);
  const isNextLine = (element: Element, at = line): boolean => element === anchor && at >= line && at <= line + 1;
  const tests: Record<typeof place.relation, Region['holds']> = {
    below: isUnder,
    above: isOver,
    left: isLeft,
    right: isRight,
    after: (element, at) => isUnder(element, at) || isRight(element),
    before: (element, at) => isOver(element, at) || isLeft(element),
    // Flutter merges a row's caption into the label of its field.
    beside: (element, at) =>
      element === anchor
        ? takesInput(anchor) || anchor.role === 'toggle' || (at !== undefined && Math.abs(at - line) === 1)
        : isInRowOf(screen, element, anchor),
    // "The Delete button of Bread" is in its item, whether or not the app makes one node of that.
    within: (element, at) =>
      line > headLineOf(anchor) && element === anchor
        ? isNextLine(element, at)
        : itemOf(screen, anchor).includes(element),
  };
  return { holds: tests[place.relation], anchor, line };
}

/** A control stands for the texts that name it. */
function withoutParts(elements: Element[]): Element[] {
  const parts = new Set(elements.flatMap(({ caption }) => caption ?? []));
  const fieldNames = new Set(elements.flatMap(({ role, names }) => (role === 'field' ? names : [])));
  for (const element of elements) if (isText(element) && fieldNames.has(element.names[0] ?? '')) parts.add(element);
  return elements.filter((element) => !parts.has(element) && !(element.owner && elements.includes(element.owner)));
}

/** "The 1:00 AM slot" is the one field of the item that has that text, and so with a checkbox. */
function inputOfItem(target: Target, use: 'type' | 'toggle', stage: Stage): Grounded | undefined {
  const head = target.name === undefined ? undefined : findElement({ ...target, kind: undefined }, 'look', stage);
  if (!head || isGap(head) || head.fit > FIT.id) return undefined;
  const [element, other] = itemOf(stage.screen, head.element).filter(
    ({ role }) => role === (use === 'type' ? 'field' : 'toggle'),
  );
  return element && !other ? { element, fit: FIT.part, anchor: head.element } : undefined;
}

const isAnyItem = ({ name, kind }: Target): boolean => name === undefined && kind === 'row';

function byReference(target: Target, { screen, state }: Stage): Element | undefined {
  if (target.id !== undefined) return elementsOf(screen).find((element) => idOf(element) === target.id);
  const earlier = target.element === undefined ? state.touched?.found.element : state.numbered[target.element];
  return earlier && (elementsOf(screen).includes(earlier) ? earlier : sameElementOn(screen, earlier));
}

export function findElement(target: Target, use: Use, stage: Stage): Grounded | Gap {
  const { screen } = stage;
  const said = describeTarget(target);
  if (target.pronoun && stage.state.mentioned) return findElement(stage.state.mentioned, use, stage);
  if (target.answer) {
    const element = buttonThat(target.answer, screen);
    return element
      ? { element, fit: FIT.synonym }
      : { reason: `No dialog has one button that ${target.answer}. ${offersOf(screen)}` };
  }
  if (target.typed) {
    const typed = typedTargets(target, stage.state);
    if (isGap(typed) || typed.length === 1) return isGap(typed) ? typed : findElement(typed[0] ?? {}, use, stage);
  }
  if (target.every || target.typed) return { reason: 'It speaks of several elements. Name them one by one.' };
  if (target.pronoun || target.element !== undefined || target.id !== undefined) {
    const element = byReference(target, stage);
    if (element && (use !== 'type' || element.role === 'field')) return { element, fit: FIT.identical };
    return {
      reason: `The ${use === 'type' ? 'field' : 'element'} that is meant is not on the screen. ${offersOf(screen)}`,
    };
  }
  const all = elementsOf(screen);
  const fit = (element: Element): number =>
    fitOf(target, { ...element, id: idOf(element), isSquare: element.node.box.width === element.node.box.height }, use);
  const named = (isAnyItem(target) ? itemHeadsOf(screen) : all).filter((element) => fit(element) < Infinity);
  if (named.length === 0) {
    const field = soleInput(target, use, all) ?? (use === 'type' ? fieldKnownAs(target, stage) : undefined);
    if (field && !target.place && !target.ordinal) return { element: field, fit: FIT.part };
    const ofItem = use === 'type' || use === 'toggle' ? inputOfItem(target, use, stage) : undefined;
    if (ofItem) return ofItem;
    return {
      reason: `Nothing on the screen is called ${said}. ${offersOf(screen)}`,
      missing: target.name,
      unlikely: !target.quoted && !looksLikeLabel(target.name ?? ''),
    };
  }
  const region = target.place && regionOf(target.place, stage);
  if (isGap(region))
    return (use === 'tap' && target.place && wherever(target.place, withoutParts(named), fit, screen)) || region;
  const ranked = bestOf(region ? named.filter((element) => region.holds(element)) : named, fit);
  // "Weight" is the field "Weight (lbs)" sooner than the dropdown that reads "Maintain Weight".
  const opensWithIt = ({ names, role, node: { box } }: Element): number =>
    // With no name, only its shape tells a checkbox from a switch.
    role === 'toggle' && target.name === undefined
      ? Number((box.width === box.height) === /switch|toggle/.test(target.noun ?? ''))
      : Number(toWords(names[0] ?? '')[0] !== toWords(target.name ?? '')[0]);
  let best = inReadingOrder(withoutParts(ranked.fit >= FIT.part ? bestOf(ranked.best, opensWithIt).best : ranked.best));
  // A card may have the name of the tab that leads to the same place.
  const tabs = target.kind === 'tab' ? best.filter((each) => each.role === 'tab' || isInFooter(screen, each)) : [];
  if (tabs.length === 1) best = tabs;
  // The open tab may have the name of its form's button.
  const unselected = best.filter(({ node }) => !node.selected);
  if ((use === 'tap' || use === 'goal') && unselected.length === 1 && !target.ordinal) best = unselected;
  const anchor = region?.anchor;
  // A radio button is worked by its circle, which may lie outside the place that its caption is in.
  if (use === 'tap')
    best = best.map((text) => all.find(({ role, caption }) => role === 'toggle' && caption === text) ?? text);
  const way = (target.ordinal ?? 0) > 0 ? 'up' : 'down';
  const isCutOff = ({ node }: Element): boolean => ancestorsOf(screen, node).some(({ scroll }) => scroll?.[way]);
  if (target.ordinal && !anchor && best.some(isCutOff))
    return {
      reason: `The list goes on out of view, so it is not known which one that is. Scroll ${way} first.`,
      firm: true,
    };
  if (target.ordinal) best = target.ordinal > 0 ? best.slice(target.ordinal - 1, target.ordinal) : best.slice(-1);
  else if (anchor && (target.place?.relation === 'below' || target.place?.relation === 'above'))
    best = bestOf(best, ({ node }) => gapBetween(node.box, anchor.node.box)).best;
  // "The switch" is the one that the case has just worked.
  const last =
    target.name === undefined && !target.place && !target.ordinal && use === 'toggle'
      ? stage.state.touched?.found.element
      : undefined;
  const same = last && sameElementOn(screen, last);
  // So is "the dropdown", whatever it reads now.
  const { input } = stage.state;
  const isInput = ({ node: { box } }: Element): boolean => box.x === input?.node.box.x && box.y === input.node.box.y;
  const meant =
    target.kind === 'dropdown' && !target.name && !target.place && !target.ordinal ? best.find(isInput) : same;
  const [element, other] = meant && best.includes(meant) ? [meant] : best;
  if (!element) {
    // The fold may cut an item off from its buttons.
    const item = target.place?.relation === 'within' && anchor && isNearFold(screen, anchor.node) ? anchor : undefined;
    const missing = item?.lines[region?.line ?? 0];
    return { reason: `${said} is not where the step says. ${offersOf(screen)}`, firm: true, missing };
  }
  const wantsChooser = use === 'open' || (use !== 'look' && target.kind === 'dropdown');
  const chooser = wantsChooser && element.role === 'text' ? buttonUnder(screen, element) : undefined;
  if (!other) return { element: chooser ?? element, fit: ranked.fit, anchor };
  const some = best.slice(0, 4).map(describeElement).join(', ');
  return {
    reason: `${said} fits ${best.length} elements: ${some}. Say which one, by its position or by a text next to it.`,
    firm: target.name !== undefined,
  };
}
