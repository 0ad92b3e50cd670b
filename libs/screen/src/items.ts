// Lists, and what belongs to one of their items. Flutter often gives neither a node of its own.
import type { Box, Screen } from '@maestrosmith/contracts';
import { ancestorsOf } from '@maestrosmith/runtime';
import { type Element, elementsOf, headLineOf, isText } from './elements.ts';
import { inReadingOrder, isBelow, sharesRow, surrounds } from './geometry.ts';
import { isToast, popupElements } from './regions.ts';

/** Between the parts of one item. */
const MAX_GAP = 48;
/** More lines than these are a section that the app has merged, and no one card. */
const MAX_CARD_LINES = 7;

const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 1;
export const hasWords = (element: Element): boolean => /\p{L}{2}/u.test(element.lines[headLineOf(element)] ?? '');

/** Whether two elements are laid out as items of one list, row or grid are. */
function areAlike(screen: Screen, a: Element, b: Element): boolean {
  const [own, other] = [a.node.box, b.node.box];
  const [isAsWide, isAsHigh] = [isNear(own.width, other.width), isNear(own.height, other.height)];
  const isInLine = isNear(own.x, other.x) ? isAsWide || isAsHigh : isAsHigh && (isAsWide || isNear(own.y, other.y));
  return (
    isInLine &&
    a.role === b.role &&
    (a.owner === undefined) === (b.owner === undefined) &&
    ancestorsOf(screen, a.node).length === ancestorsOf(screen, b.node).length
  );
}

/** The items of the list that an element is one of, itself included, in reading order. */
export function peersOf(screen: Screen, element: Element): Element[] {
  const popup = popupElements(screen);
  const near = popup.includes(element) ? popup : elementsOf(screen);
  const isPeer = (other: Element): boolean =>
    other.names.length > 0 &&
    !isToast(screen, other) &&
    (!isText(other) || hasWords(other) === hasWords(element)) &&
    areAlike(screen, element, other);
  return inReadingOrder(near.filter((other) => other === element || isPeer(other)));
}

/** From the top of what stands beside a heading to the same place beside the next one. */
function bandOf(screen: Screen, heading: Element, peers: Element[]): { top: number; bottom: number } {
  const { box } = heading.node;
  const others = elementsOf(screen).filter((other) => !peers.includes(other) && !surrounds(other.node.box, box));
  const topOf = ({ y }: Box): number =>
    Math.min(y, ...others.flatMap(({ node: { box: own } }) => (own.y < y && own.y + own.height > y ? own.y : [])));
  const top = topOf(box);
  const next = peers.find(({ node }) => isBelow(node.box, box));
  if (next) return { top, bottom: topOf(next.node.box) };
  const previous = peers.findLast(({ node }) => isBelow(box, node.box));
  if (previous) return { top, bottom: top + box.y - previous.node.box.y };
  // A wide gap ends it, and so does text that starts further left.
  let bottom = box.y + box.height;
  for (const other of inReadingOrder(others).filter(({ node }) => node.box.y >= top)) {
    const { x, y, height } = other.node.box;
    if (y > bottom + MAX_GAP || (hasWords(other) && x < box.x && isBelow(other.node.box, box)))
      return { top, bottom: y };
    bottom = Math.max(bottom, y + height);
  }
  return { top, bottom };
}

function findItem(screen: Screen, heading: Element): Element[] {
  const all = elementsOf(screen);
  const { box } = heading.node;
  const inside = all.filter(({ node }) => surrounds(box, node.box));
  if (inside.length > 1 || heading.lines.length > 1) return inside;
  const peers = peersOf(screen, heading);
  const { top, bottom } = bandOf(screen, heading, peers);
  const columns = peers.filter(({ node }) => sharesRow(node.box, box));
  const offset = ({ node: { box: own } }: Element, { node: { box: other } }: Element): number =>
    Math.min(Math.abs(own.x - other.x), Math.abs(own.x + own.width / 2 - other.x - other.width / 2));
  const list = ancestorsOf(screen, heading.node).find(({ scrollable }) => scrollable);
  return all.filter(
    (other) =>
      other.node.box.y >= top &&
      other.node.box.y < bottom &&
      !isToast(screen, other) &&
      (!list || ancestorsOf(screen, other.node).includes(list)) &&
      (columns.includes(other) || columns.every((column) => offset(other, heading) <= offset(other, column))),
  );
}

const known = new WeakMap<Element, Element[]>();

/** All that is in the card, the item or the section that a text heads, itself included, in reading order. */
export function itemOf(screen: Screen, element: Element): Element[] {
  const item = known.get(element) ?? inReadingOrder(findItem(screen, element.owner ?? element));
  known.set(element, item);
  return item;
}

export function isOneCard({ lines }: Element): boolean {
  return lines.length > 1 && lines.length <= MAX_CARD_LINES;
}
