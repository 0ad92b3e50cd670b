// Claims about the position of a text in its list.
import {
  allTextsOf,
  anyTextBut,
  canScroll,
  type Element,
  elementsOf,
  inReadingOrder,
  isText,
  listElements,
  peersOf,
  plainHandle,
  popupElements,
  sharesRow,
  titlesOf,
} from '@maestrosmith/screen';
import { type Target } from '@maestrosmith/steps';
import { type Region } from '../live/targets.ts';
import { type Check, type Judgement, type View } from './checks.ts';
import { type Sighting } from './wording.ts';
import { textOf } from './places.ts';

const MAX_ORDER_CHECKS = 10;

export function judgeOrder(
  sighting: Sighting,
  { ordinal = 1 }: Target,
  region: Region | undefined,
  view: View,
): Judgement {
  const { screen } = view;
  const { element } = sighting;
  const titles = titlesOf(screen);
  const peers = peersOf(screen, element);
  // A chip above a list of cards starts at the same edge.
  const isSibling = (other: Element): boolean =>
    (isText(other) ? other.node.box.x === element.node.box.x : peers.includes(other)) &&
    other.role === element.role &&
    other.lines.length > 0 &&
    (other === element || !titles.includes(other));
  const popup = popupElements(screen);
  const near = popup.includes(element) ? popup : elementsOf(screen);
  const items = inReadingOrder(near.filter((other) => (region?.holds(other) ?? true) && isSibling(other)));
  if (sighting.line > 0) return { reason: 'It is a line of a card, and no item of a list.', firm: true };
  const wanted = ordinal < 0 ? items.length : ordinal;
  const others = items.filter((other) => other !== element);
  // The items before it fix its place. Those after it need only show that there are more.
  const from = ordinal < 0 ? Math.max(0, others.length - MAX_ORDER_CHECKS) : 0;
  const handles = others.slice(from, from + MAX_ORDER_CHECKS).map((other) => plainHandle(screen, other));
  if (
    canScroll(screen, ordinal < 0 ? 'down' : 'up') ||
    handles.includes(undefined) ||
    wanted > items.length ||
    ordinal > MAX_ORDER_CHECKS
  )
    return {
      reason: `The list is not in view from its ${ordinal < 0 ? 'end' : 'start'}, or its items cannot be told apart.`,
      firm: true,
    };
  const own = textOf(sighting);
  const place = items[wanted - 1] ?? element;
  const checks = handles.map((handle, at): Check => {
    const isEarlier = from + at < wanted - 1;
    // In a grid, its neighbours are those of the place that it should have.
    const slot = items[from + at + Number(!isEarlier)] ?? place;
    const sides = sharesRow(slot.node.box, place.node.box) ? ['rightOf', 'leftOf'] : ['below', 'above'];
    return { visible: { ...own, [sides[Number(!isEarlier)] ?? '']: handle?.selector } };
  });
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
