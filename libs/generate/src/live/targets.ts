// Grounds a target on the live screen.
import type { Screen } from '@maestrosmith/contracts';
import { toWords } from '@maestrosmith/language';
import {
  buttonUnder,
  describeElement,
  type Element,
  elementsOf,
  gapBetween,
  idOf,
  isBelow,
  isInFooter,
  isInHeader,
  isInRowOf,
  isText,
  isToast,
  listElements,
  popupElements,
  rowOf,
  sameElementOn,
  sharesRow,
  surrounds,
  takesInput,
  titlesOf,
} from '@maestrosmith/screen';
import { looksLikeLabel, type Place, type Target } from '@maestrosmith/steps';
import type { CaseState } from '../case-state.ts';
import { bestOf, describeTarget, FIT, fitOf } from '../ground/names.ts';
import { type Gap, isGap, type Use } from '../scene.ts';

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
  holds(element: Element): boolean;
  anchor?: Element;
}

export function offersOf(screen: Screen): string {
  return `The screen shows ${listElements(elementsOf(screen))}.`;
}

function areaRegion(screen: Screen, { area, name }: Place & { relation: 'area' }): Region | Gap {
  const popup = area === 'dialog' || area === 'menu' ? popupElements(screen) : undefined;
  if (popup?.length === 0) return { reason: `No ${area} is open. ${offersOf(screen)}`, firm: true };
  const titles = popup?.filter(isText).slice(0, 1) ?? titlesOf(screen);
  const titleWords = toWords(titles.flatMap(({ names }) => names).join(' '));
  if (!toWords(name ?? '').every((word) => titleWords.includes(word)))
    return { reason: `Nothing says that this is the "${name}" ${area}. Its title is ${listElements(titles)}.` };
  if (popup) return { holds: (element) => popup.includes(element) };
  if (area === 'header') return { holds: (element) => isInHeader(screen, element) };
  if (area === 'footer') return { holds: (element) => isInFooter(screen, element) && !isToast(screen, element) };
  const headings = titles.filter(({ role }) => role === 'title').flatMap(({ names }) => names);
  const isListed = (element: Element): boolean =>
    element.role !== 'field' && !headings.includes(element.names[0] ?? '') && !isToast(screen, element);
  return { holds: area === 'list' ? isListed : () => true };
}

export function regionOf(place: Place, stage: Stage): Region | Gap {
  const { screen } = stage;
  if (place.relation === 'area') return areaRegion(screen, place);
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
  const found = findElement(place.anchor, 'look', stage);
  if (isGap(found)) return found;
  const { element: anchor } = found;
  const { box } = anchor.node;
  const tests: Record<typeof place.relation, (element: Element) => boolean> = {
    below: ({ node }) => isBelow(node.box, box),
    above: ({ node }) => isBelow(box, node.box),
    left: ({ node }) => sharesRow(node.box, box) && node.box.x + node.box.width / 2 < box.x + box.width / 2,
    right: ({ node }) => sharesRow(node.box, box) && node.box.x + node.box.width / 2 > box.x + box.width / 2,
    // Flutter merges a row's caption into the label of its field.
    beside: (element) => (element !== anchor || takesInput(anchor)) && isInRowOf(screen, element, anchor),
    // "The Delete button of Bread" is in its row, whether or not the app makes one node of that.
    within: (element) =>
      surrounds((anchor.owner ?? anchor).node.box, element.node.box) ||
      (!isText(element) && !takesInput(element) && element !== anchor && rowOf(screen, element) === anchor),
  };
  return { holds: tests[place.relation], anchor };
}

/** A control stands for the texts that name it. */
function withoutParts(elements: Element[]): Element[] {
  const parts = new Set(elements.flatMap(({ caption }) => caption ?? []));
  const fieldNames = new Set(elements.flatMap(({ role, names }) => (role === 'field' ? names : [])));
  for (const element of elements) if (isText(element) && fieldNames.has(element.names[0] ?? '')) parts.add(element);
  return elements.filter((element) => !parts.has(element) && !(element.owner && elements.includes(element.owner)));
}

export function inReadingOrder(elements: Element[]): Element[] {
  return elements.toSorted((a, b) =>
    sharesRow(a.node.box, b.node.box) ? a.node.box.x - b.node.box.x : a.node.box.y - b.node.box.y,
  );
}

/** With one field on the screen, any words of its label name it: "the task field" for "Add a new task". */
function soleField(target: Target, fields: Element[]): Element[] {
  const words = toWords(fields[0]?.names.join(' ') ?? '');
  const isNamed = fields.length === 1 && toWords(target.name ?? '').every((word) => words.includes(word));
  return isNamed && target.kind === 'field' && target.name !== undefined ? fields : [];
}

function byReference(target: Target, { screen, state }: Stage): Element | undefined {
  if (target.id !== undefined) return elementsOf(screen).find((element) => idOf(element) === target.id);
  const earlier = target.element === undefined ? state.touched?.found.element : state.numbered[target.element];
  return earlier && (elementsOf(screen).includes(earlier) ? earlier : sameElementOn(screen, earlier));
}

export function findElement(target: Target, use: Use, stage: Stage): Grounded | Gap {
  const { screen } = stage;
  const said = describeTarget(target);
  if (target.pronoun && stage.state.mentioned) return findElement(stage.state.mentioned, use, stage);
  if (target.every) return { reason: 'It speaks of several elements. Name them one by one.' };
  if (target.pronoun || target.element !== undefined || target.id !== undefined) {
    const element = byReference(target, stage);
    if (element && (use !== 'type' || element.role === 'field')) return { element, fit: FIT.identical };
    return {
      reason: `The ${use === 'type' ? 'field' : 'element'} that is meant is not on the screen. ${offersOf(screen)}`,
    };
  }
  const all = elementsOf(screen);
  const fit = (element: Element): number => fitOf(target, { ...element, id: idOf(element) }, use);
  const named = all.filter((element) => fit(element) < Infinity);
  if (named.length === 0) {
    const [field] = soleField(
      target,
      all.filter(({ role }) => role === 'field'),
    );
    if (field && !target.place && !target.ordinal) return { element: field, fit: FIT.part };
    return {
      reason: `Nothing on the screen is called ${said}. ${offersOf(screen)}`,
      missing: target.name,
      unlikely: !target.quoted && !looksLikeLabel(target.name ?? ''),
    };
  }
  const region = target.place && regionOf(target.place, stage);
  if (isGap(region)) return region;
  const ranked = bestOf(region ? named.filter(region.holds) : named, fit);
  // "Weight" is the field "Weight (lbs)" sooner than the dropdown that reads "Maintain Weight".
  const opensWithIt = ({ names }: Element): number =>
    Number(toWords(names[0] ?? '')[0] !== toWords(target.name ?? '')[0]);
  let best = inReadingOrder(withoutParts(ranked.fit >= FIT.part ? bestOf(ranked.best, opensWithIt).best : ranked.best));
  const anchor = region?.anchor;
  if (target.ordinal) best = target.ordinal > 0 ? best.slice(target.ordinal - 1, target.ordinal) : best.slice(-1);
  else if (anchor && (target.place?.relation === 'below' || target.place?.relation === 'above'))
    best = bestOf(best, ({ node }) => gapBetween(node.box, anchor.node.box)).best;
  const [element, other] = best;
  if (!element) return { reason: `${said} is not where the step says. ${offersOf(screen)}`, firm: true };
  const wantsChooser = use === 'open' || (use !== 'look' && target.kind === 'dropdown');
  const chooser = wantsChooser && element.role === 'text' ? buttonUnder(screen, element) : undefined;
  if (!other) return { element: chooser ?? element, fit: ranked.fit, anchor };
  const some = best.slice(0, 4).map(describeElement).join(', ');
  return {
    reason: `${said} fits ${best.length} elements: ${some}. Say which one, by its position or by a text next to it.`,
    firm: target.name !== undefined,
  };
}
