// Which element of a failed run's screen is which of the last green run's.
import type { Box, RecordedElement, RecordedScreen } from '@maestrosmith/contracts';
import { captionKey, judgeRewording, namesIcon } from '@maestrosmith/language';
import { gapBetween, sharesColumn, sharesRow, surrounds } from '@maestrosmith/screen';
import { headOf, isSameElement, nameOf, shapeOf, sortOf, surroundingsOf } from './elements.ts';

/** Comparing wordings takes a time that grows with the square of their number. */
const MAX_REWORDINGS = 20;

export interface Pair {
  green: RecordedElement;
  red: RecordedElement;
  /** `place`: it only stands where the other did. `default`: nothing else of its sort has come or gone. */
  by: 'name' | 'meaning' | 'place' | 'default';
  /** Those of `red`, where its capture is at hand. A record knows only where the first one ends. */
  lines?: string[];
}

export interface Pairing {
  green: RecordedScreen;
  red: RecordedScreen;
  pairs: Pair[];
  gone: RecordedElement[];
  added: RecordedElement[];
}

type Key = (element: RecordedElement, screen: RecordedScreen) => string | undefined | false;

/** The surest first. */
const KEYS: Key[] = [
  (element) => (nameOf(element) || element.id) && JSON.stringify([element.role, element.id, nameOf(element)]),
  ({ id }) => id,
  (element) => captionKey(nameOf(element)),
  (element) => captionKey(headOf(element)),
  (element) => /\p{L}/u.test(nameOf(element)) && shapeOf(nameOf(element)),
  (element) => nameOf(element) === '' && element.icon,
];

/** For elements that have the same key. */
const TIE_BREAKS: Key[] = [
  ...[0, 1, 2].map(
    (at): Key =>
      (element, screen) =>
        surroundingsOf(screen, element)[at],
  ),
  ({ box }) => JSON.stringify(box),
];

function add(pairing: Pairing, pair: Pair): void {
  pairing.pairs.push(pair);
  pairing.gone = pairing.gone.filter((element) => element !== pair.green);
  pairing.added = pairing.added.filter((element) => element !== pair.red);
}

function groupBy(elements: RecordedElement[], screen: RecordedScreen, keyOf: Key): Map<string, RecordedElement[]> {
  const groups = new Map<string, RecordedElement[]>();
  for (const element of elements) {
    const own = keyOf(element, screen);
    const key = `${sortOf(element)} ${own}`;
    if (own) groups.set(key, [...(groups.get(key) ?? []), element]);
  }
  return groups;
}

/** Elements of one name go by their rows. Only where those say nothing do they go by their order. */
function pairAlike(pairing: Pairing, greens: RecordedElement[], reds: RecordedElement[]): void {
  const left = (): [RecordedElement[], RecordedElement[]] => [
    greens.filter((element) => pairing.gone.includes(element)),
    reds.filter((element) => pairing.added.includes(element)),
  ];
  for (const keyOf of greens.length + reds.length > 2 ? TIE_BREAKS : []) {
    const [was, now] = left();
    const redGroups = groupBy(now, pairing.red, keyOf);
    for (const [key, [green, twin]] of groupBy(was, pairing.green, keyOf)) {
      const [red, rival] = redGroups.get(key) ?? [];
      if (green && red && !twin && !rival) add(pairing, { green, red, by: 'name' });
    }
  }
  const [was, now] = left();
  if (was.length !== now.length) return;
  for (const [at, green] of was.entries()) add(pairing, { green, red: now[at] ?? green, by: 'name' });
}

/** Where an element would be, had it moved with one of its nearest neighbours. */
function expectedPlaces({ pairs }: Pairing, element: RecordedElement): Box[] {
  const { box } = element;
  const shifts = pairs
    .filter(({ green, by }) => green !== element && by === 'name')
    .toSorted((a, b) => gapBetween(a.green.box, box) - gapBetween(b.green.box, box))
    .slice(0, 2)
    .map(({ green, red }) => red.box.y - green.box.y);
  return (shifts.length > 0 ? shifts : [0]).map((shift) => ({ ...box, y: box.y + shift }));
}

function offsetFrom(places: Box[], { box }: RecordedElement): number {
  const offsetOf = (place: Box): number =>
    sharesRow(place, box) && sharesColumn(place, box)
      ? Math.hypot(place.x + place.width / 2 - box.x - box.width / 2, place.y - box.y, (place.height - box.height) / 2)
      : Infinity;
  return Math.min(...places.map(offsetOf));
}

export function isInPlace(pairing: Pairing, { green, red }: Pair): boolean {
  return offsetFrom(expectedPlaces(pairing, green), red) < Infinity;
}

/** Whether all else is still above an element, below it, or on the same side of it in its row. */
export function hasKeptItsNeighbours({ pairs }: Pairing, pair: Pair): boolean {
  const middleOf = ({ x, width }: Box): number => x + width / 2;
  const sideOf = ({ box }: RecordedElement, { box: other }: RecordedElement): string =>
    surrounds(other, box) || surrounds(box, other)
      ? 'around'
      : sharesRow(box, other)
        ? `beside ${middleOf(other) < middleOf(box)}`
        : `over ${other.y < box.y}`;
  return pairs.every(({ green, red }) => sideOf(pair.green, green) === sideOf(pair.red, red));
}

function meansTheSame(green: RecordedElement, red: RecordedElement): boolean {
  const isDrawnAs = (label: RecordedElement, { icon }: RecordedElement): boolean =>
    icon !== undefined && namesIcon(nameOf(label), icon) === 'exact';
  if (nameOf(green) === '' || nameOf(red) === '') return isDrawnAs(green, red) || isDrawnAs(red, green);
  return judgeRewording(headOf(green), headOf(red), { sort: 'label' }) === 'same';
}

/** Of several that mean the same, only the one in its place. */
function pairByMeaning(pairing: Pairing): void {
  const fitting = pairing.gone.slice(0, MAX_REWORDINGS).flatMap((green) =>
    pairing.added
      .slice(0, MAX_REWORDINGS)
      .filter((red) => sortOf(green) === sortOf(red) && meansTheSame(green, red))
      .map((red): Pair => ({ green, red, by: 'meaning' })),
  );
  for (const pairs of [fitting.filter((pair) => isInPlace(pairing, pair)), fitting]) {
    const open = pairs.filter(({ green, red }) => pairing.gone.includes(green) && pairing.added.includes(red));
    for (const pair of open)
      if (open.filter(({ green, red }) => green === pair.green || red === pair.red).length === 1) add(pairing, pair);
  }
}

function pairByPlace(pairing: Pairing): void {
  const options = pairing.gone.flatMap((green) => {
    const places = expectedPlaces(pairing, green);
    return pairing.added.flatMap((red) => {
      const offset = sortOf(green) === sortOf(red) ? offsetFrom(places, red) : Infinity;
      // A new label in an icon's place is less likely that icon than a new icon is.
      const isOtherKind = (nameOf(green) === '') !== (nameOf(red) === '');
      return offset < Infinity ? { green, red, cost: offset + (isOtherKind ? pairing.red.height : 0) } : [];
    });
  });
  for (const { green, red } of options.toSorted((a, b) => a.cost - b.cost))
    if (pairing.gone.includes(green) && pairing.added.includes(red))
      add(pairing, { green, red, by: isSameElement(green, red) && nameOf(green) !== '' ? 'name' : 'place' });
}

function pairTheRest(pairing: Pairing): void {
  const added = groupBy(pairing.added, pairing.red, ({ role }) => role);
  for (const [key, [green, twin]] of groupBy(pairing.gone, pairing.green, ({ role }) => role)) {
    const [red, rival] = added.get(key) ?? [];
    if (green && red && !twin && !rival) add(pairing, { green, red, by: 'default' });
  }
}

export function pairScreens(green: RecordedScreen, red: RecordedScreen): Pairing {
  const pairing: Pairing = { green, red, pairs: [], gone: green.elements, added: red.elements };
  for (const keyOf of KEYS) {
    const reds = groupBy(pairing.added, red, keyOf);
    for (const [key, greens] of groupBy(pairing.gone, green, keyOf)) pairAlike(pairing, greens, reds.get(key) ?? []);
  }
  pairByMeaning(pairing);
  pairByPlace(pairing);
  pairTheRest(pairing);
  return pairing;
}

export function pairOf({ pairs }: Pairing, green: RecordedElement | undefined): Pair | undefined {
  return pairs.find((pair) => pair.green === green);
}
