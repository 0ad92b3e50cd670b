// Which card or row a control belongs to.
import type { Screen } from '@maestrosmith/contracts';
import { ancestorsOf } from '@maestrosmith/runtime';
import { type Element, elementsOf, isText } from './elements.ts';
import { areaOf, sharesRow, surrounds } from './geometry.ts';

interface Cards {
  around: Map<Element, Element>;
  /** Those that hold a control. */
  all: Set<Element>;
}

function isWorded({ role, lines }: Element): boolean {
  return role !== 'title' && role !== 'field' && /\p{L}{2}/u.test(lines[0] ?? '');
}

/** Flutter gives a card or a list tile all the texts in it. Its controls are its children, or lie over it. */
function findCards(screen: Screen): Cards {
  const elements = elementsOf(screen);
  const candidates = elements
    .filter((element) => isWorded(element) && element.node.box.height < screen.height / 2)
    .toSorted((a, b) => areaOf(a.node.box) - areaOf(b.node.box));
  const cards: Cards = { around: new Map(), all: new Set() };
  for (const element of elements) {
    const { node } = element;
    const ancestors = ancestorsOf(screen, node);
    const card =
      candidates.find((each) => ancestors.includes(each.node)) ??
      candidates.find(
        (each) => each.node.parent === node.parent && each !== element && surrounds(each.node.box, node.box),
      );
    if (card) cards.around.set(element, card);
    if (card && !isText(element)) cards.all.add(card);
  }
  return cards;
}

const known = new WeakMap<Screen, Cards>();

function cardsOf(screen: Screen): Cards {
  const cards = known.get(screen) ?? findCards(screen);
  known.set(screen, cards);
  return cards;
}

export function cardOf(screen: Screen, element: Element): Element | undefined {
  return cardsOf(screen).around.get(element);
}

/** Whether an element belongs to the card or the row of another. */
export function isInRowOf(screen: Screen, element: Element, anchor: Element): boolean {
  const holder = anchor.owner ?? anchor;
  const card = cardOf(screen, element);
  if (card === holder || surrounds(holder.node.box, element.node.box)) return true;
  // In a grid, the next card is on the same line.
  return !(card && cardsOf(screen).all.has(holder)) && sharesRow(holder.node.box, element.node.box);
}

/** The first line of a row that no other element has: every card of a shop may start with "Best seller". */
export function tellingLineOf(screen: Screen, row: Element): string | undefined {
  const others = elementsOf(screen).filter((other) => other !== row);
  const isOwn = (line: string): boolean => /\p{L}{2}/u.test(line) && !others.some(({ lines }) => lines.includes(line));
  return row.lines.find(isOwn) ?? row.lines[0];
}

/** The text that says which row a control is in: the first on its line, or else that of the card around it. */
export function rowOf(screen: Screen, control: Element): Element | undefined {
  const card = cardOf(screen, control);
  const inLine = elementsOf(screen).filter(
    (other) =>
      isText(other) &&
      isWorded(other) &&
      !cardsOf(screen).all.has(other) &&
      sharesRow(other.node.box, control.node.box) &&
      cardOf(screen, other) === card,
  );
  return inLine.toSorted((a, b) => a.node.box.x - b.node.box.x)[0] ?? card;
}
