// Which door to try next.
import { allNamesOf, idOf } from '@maestrosmith/screen';
import { FIT, fitOf } from '../ground/names.ts';
import type { Guide } from '../map/guide.ts';
import { asScreen } from '../map/names.ts';
import { type Door, type Ground, likeness, rowNameOf, verbsIn } from './doors.ts';
import type { Exit } from './scout.ts';

/** How likely a door is to lead on, where its words say nothing. */
const PROMISE: Record<Ground, number> = { named: 5, bar: 4, safe: 4, drawer: 4, back: 3, card: 1, scroll: 0.25 };
/** What all the words of the destination add. */
const LIKENESS = 10;
/** Above all that words can say. */
const KNOWN_WAY = 100;

/** So few cards are more likely the sections of a dashboard. */
const MIN_LIST = 3;

/** Two records of a list that open screens with the same controls stand for the rest. */
function isLikeOthers({ from, door }: Exit): boolean {
  const { width } = door.element.node.box;
  const opened = [...from.moves].flatMap(([key, to]) => {
    const other = from.doors.get(key);
    return other?.ground === 'card' && other.element.node.box.width === width ? to : [];
  });
  const layouts = opened.map(({ screen }) => JSON.stringify(asScreen(screen)?.controls.map(({ name }) => name)));
  const isList = [...from.doors.values()].filter(({ ground }) => ground === 'card').length > MIN_LIST;
  return door.ground === 'card' && isList && new Set(layouts).size < layouts.length;
}

/** Minus infinity for a door that is not worth a tap. */
export function promiseOf(exit: Exit): number {
  const { door, from, key } = exit;
  // A side menu's first item leads to the first screen, and shows that only when it is pressed on another.
  const isWayHome = door.ground === 'drawer' && from.doors.keys().next().value === key;
  return isLikeOthers(exit) ? -Infinity : PROMISE[door.ground] - Number(isWayHome);
}

/** "History" is what "View history" opens, whatever that screen calls itself. "Meal" is not what "Add a meal" does. */
export function bearsName(name: string, { element, ground }: Door): boolean {
  const fit = fitOf({ name }, { ...element, id: idOf(element) }, 'go');
  return (
    ground !== 'card' && (fit < FIT.part || (fit === FIT.part && ground !== 'named' && verbsIn(element).length === 0))
  );
}

export function rankOf(name: string, exit: Exit, guide: Guide): number {
  const { door, from } = exit;
  const taps = bearsName(name, door) ? 0 : guide.tapsTo(name, from.screen, door.element);
  if (taps !== undefined) return KNOWN_WAY - taps;
  const words = [...allNamesOf(door.element), idOf(door.element), rowNameOf(from.screen, door.element)].join(' ');
  const share = likeness(name, words);
  return share > 0 ? PROMISE[door.ground] + LIKENESS * share : promiseOf(exit);
}
