// Orders that bring something into view, or say what the expected result is about.
import { keywords } from '../grammar.ts';
import type { Direction, Move, Target } from '../plan.ts';
import { type Complements, isOnlyNamed, skipAfterthought } from './complements.ts';
import type { Cursor } from './cursor.ts';
import type { AppWords } from './marks.ts';
import { placedTargets, putAt, whereOf } from './meanings.ts';
import { readThing } from './noun-phrases.ts';
import { takeAdverbs } from './predicates.ts';
import { thingAt } from './things.ts';

const way = keywords<Direction>({
  'up|upwards': 'up',
  'down|downwards': 'down',
  'left|to the left': 'left',
  'right|to the right': 'right',
});
const listEnd = keywords<Direction>({
  'to the top|to the start|to top': 'up',
  'to the bottom|to the end|to bottom': 'down',
});
const allTheWay = keywords({ 'all the way': true });
const inView = keywords({ 'is visible|is shown|is displayed|appears|is in view|comes into view': true });

/** What is out of view cannot choose among its names, and the shortest is part of the others. */
function scrollsTo(targets: Target[], direction: Direction): Move[][] {
  const size = ({ name }: Target): number => name?.length ?? Infinity;
  return targets.toSorted((a, b) => size(a) - size(b)).map((to) => [{ kind: 'scroll', direction, to }]);
}

/** A place in the tester's own words does not change what to scroll to. */
export function finding({ main, positions }: Complements, app: AppWords): Move[][] {
  const named = [...(main?.positions ?? []), ...positions].filter((position) => thingAt(position)?.label);
  return main ? scrollsTo(placedTargets({ ...main, positions: named }, app), 'down') : [];
}

export function looking(found: Complements, app: AppWords): Move[][] {
  const { main, positions } = found;
  const places = [...(main?.positions ?? []), ...positions];
  const areas = main?.area || main?.noun === 'section' ? whereOf([{ relation: 'within', thing: main }], app) : [];
  // In "the price of Tea", the expected result says which of its texts.
  const owner =
    places.length === 1 && places[0]?.relation === 'within' && !main?.label ? thingAt(places[0]) : undefined;
  const isOwnWording = !main?.label && !main?.ordinal && places.every((position) => !thingAt(position)?.label);
  const targets = [
    ...areas.map((where) => putAt({}, where)),
    ...(main ? placedTargets({ ...main, positions: places }, app) : []),
    ...(owner?.label ? placedTargets(owner, app) : []),
    ...(isOwnWording ? [{}] : []),
  ];
  return targets.flatMap((target: Target): Move[][] => (target.typed ? [] : [[{ kind: 'lookAt', target }]]));
}

export function scrolling(cursor: Cursor, app: AppWords): Move[][] {
  const skipList = (): unknown =>
    cursor.attempt(() => {
      cursor.takeWord('of', 'on', 'in', 'through');
      const list = cursor.sees(allTheWay) || cursor.sees(listEnd) || cursor.sees(way) ? undefined : readThing(cursor);
      return list && (list.area || !list.label) && isOnlyNamed(list) ? list : undefined;
    });
  skipList();
  cursor.takeWord('back');
  const isAllTheWay = cursor.take(allTheWay);
  const direction = cursor.take(way) ?? 'down';
  takeAdverbs(cursor);
  skipList();
  const end = cursor.take(listEnd);
  if (end) skipList();
  if (cursor.isDone)
    return [[{ kind: 'scroll', direction: end ?? direction, toEnd: end !== undefined || isAllTheWay }]];
  const to = cursor.takeWord('to', 'until', 'till') && readThing(cursor, true);
  cursor.take(inView);
  if (!to || !cursor.isDone || !isOnlyNamed(to)) return [];
  // "The products" are no text to scroll to, and a flow scrolls to whatever it needs next.
  const isOwnWording =
    !to.label && !to.stands && !to.ordinal && to.positions.length === 0 && !app.shows(to.whole ?? '');
  return isOwnWording
    ? [[{ kind: 'scroll', direction }]]
    : scrollsTo(placedTargets({ ...to, area: undefined }, app), direction);
}

export function swiping(cursor: Cursor, app: AppWords): Move[][] {
  const first = cursor.take(way);
  cursor.takeWord('on');
  const thing = readThing(cursor);
  cursor.takeWord('off', 'away');
  const direction = first ?? cursor.take(way);
  skipAfterthought(cursor);
  if (!direction || !thing || !cursor.isDone || !isOnlyNamed(thing)) return [];
  return placedTargets(thing, app).map((target) => [{ kind: 'swipe', direction, target }]);
}
