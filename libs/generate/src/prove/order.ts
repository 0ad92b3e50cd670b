// Claims about the position of a text in its list.
import {
  allTextsOf,
  anyTextBut,
  canScroll,
  type Element,
  elementsOf,
  headLineOf,
  inReadingOrder,
  isText,
  itemOf,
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
  if (sighting.line > headLineOf(element))
    return { reason: 'It is a line of a card, and no item of a list.', firm: true };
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

/** That no other item stands between two. `checks` already say which of them comes first. */
export function judgeNeighbours(
  { element, fit }: Sighting,
  anchor: Element,
  checks: Check[],
  { screen }: View,
): Judgement {
  const items = peersOf(screen, element);
  const [from = -1, to = -1] = [items.indexOf(anchor), items.indexOf(element)].toSorted((a, b) => a - b);
  const [first, second] = [items[from], items[to]].map((item) => item && plainHandle(screen, item)?.selector);
  const isColumn = items.every(({ node }) => node.box.x === element.node.box.x);
  const isRow = sharesRow(element.node.box, anchor.node.box);
  if (from < 0 || !first || !second || !(isColumn || (isRow && to === from + 1)))
    return { reason: 'The two are not known to be items of one column. Say only which comes first.', firm: true };
  // No selector says "between" in one row of a grid, and no other item has room there.
  if (isRow) return { outcome: 'asserted', fit, checks, evidence: element };
  const between = items.slice(from + 1, to);
  const others = between.flatMap((item) => itemOf(screen, item)).map(({ node }) => node);
  const known = allTextsOf({
    ...screen,
    nodes: screen.nodes.filter(
      (node) =>
        !others.includes(node) &&
        !items
          .slice(0, from)
          .concat(items.slice(to + 1))
          .some((item) => item.node === node),
    ),
  });
  const all = [
    ...checks,
    { notVisible: { text: anyTextBut(known), below: first, above: second }, label: 'No other item is between them' },
  ];
  return between.length === 0
    ? { outcome: 'asserted', fit, checks: all, evidence: element }
    : { outcome: 'contradicted', evidence: `Between them is ${listElements(between)}.`, checks: all };
}
