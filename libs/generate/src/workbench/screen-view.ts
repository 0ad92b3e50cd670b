// The screen that a person picks from, and what a pick means on it.
import type { Deed, PickedDeed, Pointed, Screen, WorkbenchElement, WorkbenchScreen } from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import {
  allNamesOf,
  dayInAnyMonth,
  describeElement,
  type Destination,
  type Element,
  elementsOf,
  headLineOf,
  listedElements,
  listScreen,
  rowOf,
  selectorFor,
} from '@maestrosmith/screen';
import type { Session } from '../live/session.ts';
import { Stuck } from '../scene.ts';

const tidy = (lines: string[]): string[] => lines.map((line) => line.trim()).filter(Boolean);
const linesOn = (screen: Screen): string[] => elementsOf(screen).flatMap(({ lines }) => tidy(lines));

/** A button may show its text through a node inside it. */
function linesOf({ lines, names, caption }: Element): string[] {
  return tidy(lines.length > 0 || caption ? lines : names.slice(0, 1));
}

export function elementsOn(screen: Screen, to: Destination): WorkbenchElement[] {
  const elements = listedElements(screen);
  return listScreen(screen, to).flatMap((listed, at) => {
    const element = elements[at];
    if (!element) return [];
    const row = element.lines.length > 1 ? element : rowOf(screen, element);
    const number = row ? elements.indexOf(row) + 1 : 0;
    const head = row && number > 0 ? { number, text: row.lines[headLineOf(row)]?.trim() ?? '' } : undefined;
    return { ...listed, names: allNamesOf(element), lines: linesOf(element), head, secure: element.node.secure };
  });
}

export async function viewOfScreen(session: Session, to: Destination, withPicture: boolean): Promise<WorkbenchScreen> {
  const { screen, sinceAction } = session;
  const earlier = session.before[0] ?? session.last;
  const elements = elementsOn(screen, to);
  const old = new Set(earlier && linesOn(earlier));
  const now = new Set(linesOn(screen));
  const seen = earlier ? sinceAction.filter((each) => !session.scrolledAway.has(each)).flatMap(linesOn) : [];
  const png = withPicture ? await session.picture([]) : undefined;
  return {
    width: screen.width,
    height: screen.height,
    picture: png && Buffer.from(png).toString('base64'),
    elements,
    brought: [...new Set(seen)]
      .filter((text) => !old.has(text))
      .map((text) => ({ text, element: elements.find(({ lines }) => lines.includes(text))?.number })),
    removed: [...old].filter((text) => !now.has(text)),
  };
}

export function selectorOfPick(screen: Screen, element: Element, isInRow: boolean): PlainMap | undefined {
  return dayInAnyMonth(screen, element) ?? selectorFor(screen, element, isInRow ? rowOf(screen, element) : undefined);
}

function pointAt(number: number, screen: Screen, to: Destination): Pointed {
  const element = listedElements(screen)[number - 1];
  const listed = listScreen(screen, to)[number - 1];
  if (!element || !listed) throw new Stuck(`The screen has no element ${number}. Look at it again.`);
  const selector = selectorOfPick(screen, element, listed.row !== undefined);
  if (!selector) throw new Stuck(`No selector finds only ${describeElement(element)}. Give it an identifier.`);
  // A card goes by its first line, as the others often hold counts and dates.
  const name = element.lines.length > 1 ? element.lines[headLineOf(element)]?.trim() : listed.name;
  return { role: listed.role, name, row: listed.row, selector };
}

/** With selectors in the place of the numbers, which are only those of this capture. */
export function deedOf(picked: PickedDeed, screen: Screen, to: Destination): Deed {
  const entries = Object.entries(picked).map(([key, value]) => [
    key,
    typeof value === 'number' ? pointAt(value, screen, to) : value,
  ]);
  return Object.fromEntries(entries) as Deed;
}
