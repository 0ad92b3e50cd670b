// One sentence is often several nodes, such as "Hello," and a name.
import type { Screen } from '@maestrosmith/contracts';
import { type Element, elementsOf, isText } from './elements.ts';
import { gapBetween, isBelow, sharesColumn, sharesRow } from './geometry.ts';

const MAX_PARTS = 4;

/** The text that a reader takes in next, with no pause: a space further on, or at the start of the next line. */
function continuationOf({ node: { box } }: Element, texts: Element[]): Element | undefined {
  const near = texts.filter(({ node }) => gapBetween(node.box, box) < Math.min(box.height, node.box.height) * 0.75);
  const beside = near.find(({ node }) => sharesRow(node.box, box) && node.box.x > box.x);
  const under = near.filter(({ node }) => isBelow(node.box, box) && sharesColumn(node.box, box));
  return beside ?? under.toSorted((a, b) => a.node.box.x - b.node.box.x)[0];
}

/** Every run of two or more texts that read as one. */
export function spansOf(screen: Screen): Element[][] {
  const texts = elementsOf(screen).filter((element) => isText(element) && element.lines.length === 1);
  return texts.flatMap((first) => {
    const parts = [first];
    const spans: Element[][] = [];
    for (
      let next = continuationOf(first, texts);
      next && parts.push(next) <= MAX_PARTS;
      next = continuationOf(next, texts)
    )
      spans.push([...parts]);
    return spans;
  });
}
