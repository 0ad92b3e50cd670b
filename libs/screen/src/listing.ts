// A screen for a person or an agent to read.
import type { Inspection, ListedElement, Screen } from '@maestrosmith/contracts';
import type { LiveApp } from '@maestrosmith/runtime';
import { allNamesOf, type Element, elementsOf, idOf, isText, takesInput, valueOf } from './elements.ts';
import { type Destination, portableMatch } from './portable.ts';
import { rowOf } from './rows.ts';
import { dayInAnyMonth, selectorFor } from './selectors.ts';

/** Writing a selector compares an element with all the others. */
const MAX_LISTED = 300;

export function statesOf({ role, node }: Element): ListedElement['states'] {
  const states = [
    node.enabled === false && ('disabled' as const),
    role === 'toggle' && node.checked !== undefined && (node.checked ? ('checked' as const) : ('unchecked' as const)),
    node.selected === true && ('selected' as const),
    role === 'field' && node.focused === true && ('focused' as const),
  ].filter((state) => state !== false);
  return states.length > 0 ? states : undefined;
}

function nameOf(element: Element): string | undefined {
  const { lines, caption } = element;
  // The lines after the first are a hint or a choice.
  if (takesInput(element) && lines.length > 1 && !caption) return lines[0];
  return allNamesOf(element)[0];
}

/** Those that get a number. A text in a button is that button's name. */
export function listedElements(screen: Screen): Element[] {
  return elementsOf(screen)
    .filter(({ owner, node }) => owner?.namedBy !== node)
    .slice(0, MAX_LISTED);
}

export function listScreen(screen: Screen, to: Destination): ListedElement[] {
  const all = elementsOf(screen);
  const isRepeated = (element: Element): boolean =>
    all.some((other) => other !== element && other.role === element.role && nameOf(other) === nameOf(element));
  return listedElements(screen).map((element, at) => {
    const { node, icon, names } = element;
    const row = !isText(element) && (names.length === 0 || isRepeated(element)) ? rowOf(screen, element) : undefined;
    const { x, y, width, height } = node.box;
    const own = dayInAnyMonth(screen, element) ?? selectorFor(screen, element, row);
    const point = { point: `${Math.round(x + width / 2)},${Math.round(y + height / 2)}` };
    const { selector, isPortable } = own
      ? portableMatch(own, [screen], to, false)
      : { selector: point, isPortable: false };
    return {
      number: at + 1,
      role: node.role === 'slider' ? node.role : element.role,
      name: nameOf(element) ?? row?.lines[0],
      icon,
      id: idOf(element),
      value: valueOf(element) || undefined,
      row: row?.lines[0],
      states: statesOf(element),
      box: node.box,
      selector,
      portable: isPortable ? undefined : false,
    };
  });
}

/** `screen` is the one that the app gave last. `name` is for the picture's file. */
export async function inspectScreen(app: LiveApp, screen: Screen, to: Destination, name: string): Promise<Inspection> {
  const elements = listScreen(screen, to);
  const boxes = elements.map(({ box }) => box);
  return { elements, screenshot: await app.numberedScreenshot(boxes, name) };
}
