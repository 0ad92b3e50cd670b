// Screens and elements as a flow's record keeps them.
import type { Box, RecordedElement, RecordedScreen, RecordedTarget, Screen, ScreenNode } from '@maestrosmith/contracts';
import { captionOf, controlOf, type Describer } from '@maestrosmith/runtime';
import { type Element, elementsOf, idOf, takesInput, valueOf } from './elements.ts';
import { gapBetween, sharesColumn, sharesRow, surrounds } from './geometry.ts';
import { listedElements, statesOf } from './listing.ts';
import { popupElements, titlesOf } from './regions.ts';
import { rowOf } from './rows.ts';

type Side = keyof RecordedTarget['neighbours'];

const LIES: Record<Side, (other: Box, own: Box) => boolean> = {
  above: (other, own) => !sharesRow(other, own) && sharesColumn(other, own) && other.y < own.y,
  below: (other, own) => !sharesRow(other, own) && sharesColumn(other, own) && other.y > own.y,
  left: (other, own) => sharesRow(other, own) && other.x < own.x,
  right: (other, own) => sharesRow(other, own) && other.x > own.x,
};

/** A field's label gains its hint as a second line while it has focus, which is no other name. */
function steadyNames(element: Element): string[] {
  const { lines, names, caption } = element;
  return takesInput(element) && lines.length > 1 && !caption ? [`${lines[0]}`.trim()] : names;
}

export function recordElement(element: Element): RecordedElement {
  const { x, y, width, height } = element.node.box;
  const states = statesOf(element)?.filter((state) => state !== 'focused');
  return {
    role: element.role,
    names: steadyNames(element),
    id: idOf(element),
    icon: element.icon,
    value: valueOf(element) || undefined,
    states: states?.length ? states : undefined,
    box: { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) },
  };
}

function neighboursOf(screen: Screen, element: Element): RecordedTarget['neighbours'] {
  const own = element.node.box;
  const nameOf = (other: Element): string | undefined => steadyNames(other)[0] ?? idOf(other);
  const nearestFirst = listedElements(screen)
    .filter((other) => nameOf(other) && !surrounds(other.node.box, own) && !surrounds(own, other.node.box))
    .toSorted((a, b) => gapBetween(a.node.box, own) - gapBetween(b.node.box, own));
  const found = Object.entries(LIES).flatMap(([side, lies]) => {
    const nearest = nearestFirst.find(({ node }) => lies(node.box, own));
    return nearest ? [[side, nameOf(nearest)]] : [];
  });
  return Object.fromEntries(found);
}

export function recordTarget(screen: Screen, element: Element): RecordedTarget {
  return {
    ...recordElement(element),
    row: rowOf(screen, element)?.lines[0]?.trim(),
    neighbours: neighboursOf(screen, element),
  };
}

/** The element that a selector's match stands for: a wrapper or a label stands for its control. */
export function elementFor(screen: Screen, node: ScreenNode): Element {
  const elements = elementsOf(screen);
  const control = controlOf(screen, node);
  const caption = captionOf(node);
  return (
    elements.find(({ idNode, namedBy }) => idNode === node || namedBy === node) ??
    elements.find((element) => element.node === node) ??
    elements.find((element) => element.node === control) ?? {
      node,
      role: 'text',
      lines: caption?.split('\n') ?? [],
      names: caption ? [caption] : [],
      idNode: node,
    }
  );
}

function routeOf({ url = '' }: Screen): string | undefined {
  return /^https?:\/\/[^/]*(\/.*)/s.exec(url.replace(/\?[^#]*/g, ''))?.[1];
}

export function recordScreen(screen: Screen): RecordedScreen {
  return {
    title: titlesOf(screen)[0]?.lines[0]?.trim(),
    route: routeOf(screen),
    popup: popupElements(screen).length > 0 || undefined,
    width: screen.width,
    height: screen.height,
    elements: listedElements(screen).map(recordElement),
  };
}

export const describer: Describer = {
  screen: recordScreen,
  target: (screen, node) => recordTarget(screen, elementFor(screen, node)),
};
