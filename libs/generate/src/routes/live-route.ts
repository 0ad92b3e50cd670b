// Takes the live app to a screen that no control in view is called after.
import type { Screen } from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import { compareNames, isSameName } from '@maestrosmith/language';
import type { Catalog } from '@maestrosmith/registry';
import {
  allNamesOf,
  elementsOf,
  idOf,
  matchesOf,
  plainHandle,
  popupElements,
  quoteText,
  titlesOf,
} from '@maestrosmith/screen';
import type { CaseState } from '../case-state.ts';
import { FIT, fitOf } from '../ground/names.ts';
import type { Deed, Session } from '../live/session.ts';
import { judgeScreen } from '../prove/screens.ts';
import { type Gap, isGap, type Scene, Stuck } from '../scene.ts';
import { type Door, type Ground, labelOf, likeness, rowNameOf, verbsIn } from './doors.ts';
import { commandsOf, isRepeatable } from './journal.ts';
import { type Exit, Scout } from './scout.ts';
import type { Errand } from './via-route.ts';

const SEARCH_TAPS = 30;
const MAX_SCREENS_LISTED = 8;

/** How likely a door is to lead on, where its words say nothing. */
export const PROMISE: Record<Ground, number> = { named: 5, bar: 4, safe: 4, drawer: 4, back: 3, card: 1 };
/** What all the words of the destination add. */
const LIKENESS = 10;

export interface Trip {
  scene: Scene;
  session: Session;
  state: CaseState;
  catalog?: Catalog;
}

function isOn(name: string, screen: Screen, { state, catalog }: Trip): boolean {
  const view = { screen, state, before: [], history: [screen] };
  return popupElements(screen).length === 0 && !isGap(judgeScreen(name, view, catalog));
}

/** "History" is what "View history" opens, whatever that screen calls itself. "Meal" is not what "Add a meal" does. */
function bearsName(name: string, { element, ground }: Door): boolean {
  const fit = fitOf({ name }, { ...element, id: idOf(element) }, 'go');
  return (
    ground !== 'card' && (fit < FIT.part || (fit === FIT.part && ground !== 'named' && verbsIn(element).length === 0))
  );
}

function rankOf(name: string, { from: { screen }, door }: Exit): number {
  const words = [...allNamesOf(door.element), idOf(door.element), rowNameOf(screen, door.element)].join(' ');
  return PROMISE[door.ground] + LIKENESS * (likeness(name, words) + Number(bearsName(name, door)));
}

/** A control of that name which opens nothing, or another control's screen, is a bug that no other way may hide. */
function faultOf({ from, door }: Exit, scout: Scout): string | undefined {
  const { here } = scout;
  const label = quoteText(labelOf(door.element));
  if (here === from) return `${label} was tapped, and nothing changed on the screen.`;
  if (scout.isForeign(here.screen) || popupElements(here.screen).length > 0)
    return `${label} opens no screen of the app.`;
  const title = titlesOf(here.screen).map(labelOf)[0] ?? '';
  const isOthers = [...from.doors.values()].some(
    (other) =>
      other.element !== door.element &&
      labelOf(other.element) !== labelOf(door.element) &&
      isSameName(compareNames(labelOf(other.element), title).relation),
  );
  return isOthers ? `${label} opens the screen ${quoteText(title)}.` : undefined;
}

/** Undefined once the scout is there. */
async function search(name: string, scout: Scout, trip: Trip): Promise<Gap | undefined> {
  const titles = new Set<string>();
  while (!isOn(name, scout.here.screen, trip) || scout.isForeign(scout.here.screen)) {
    const [title] = popupElements(scout.here.screen).length > 0 ? [] : titlesOf(scout.here.screen);
    if (title && !scout.isForeign(scout.here.screen)) titles.add(quoteText(labelOf(title)));
    const exit = await scout.advance((each) => rankOf(name, each));
    if (!exit) {
      const seen = [...titles].slice(0, MAX_SCREENS_LISTED).join(', ');
      const where = titles.size > 1 ? `, which lead to ${seen}` : '';
      return {
        reason: `No way to "${name}" was found through controls that are safe to try${where}. Say what to tap.`,
      };
    }
    if (bearsName(name, exit.door) && !isOn(name, scout.here.screen, trip)) {
      const fault = faultOf(exit, scout);
      return fault === undefined ? undefined : { reason: fault };
    }
  }
  return undefined;
}

/** Something that a screen has, and the one before it had not. A text with a number in it is likely to change. */
export function signOf(screen: Screen, before?: Screen): PlainMap | undefined {
  return [...titlesOf(screen), ...elementsOf(screen)]
    .filter((element) => !/\d/.test(labelOf(element)))
    .map((element) => plainHandle(screen, element)?.selector)
    .find((selector) => selector && !(before && matchesOf(before, selector).length > 0));
}

async function write(name: string, route: Deed[], trip: Trip): Promise<void> {
  const { scene, session, state } = trip;
  for (const { commands, to } of route) {
    const worded = session.portable(commands, state);
    session.adopt(worded, to);
    state.commands.push(...worded);
    state.fresh = false;
    state.touched = undefined;
  }
  const claim = { kind: 'screen', name, stays: route.length === 0 } as const;
  if (!isGap(scene.judge(claim)) && !isGap(await scene.assert(claim))) return;
  const sign = signOf(session.screen, route.at(-1)?.from);
  if (!sign) throw new Stuck(`Nothing on the screen shows that "${name}" was reached. Give its title an identifier.`);
  state.writeAssertions(session.portable([{ assertVisible: sign }], state));
}

/** Whether the app is still to be taken there. */
function isNeeded({ target, name, isSetUp }: Errand, { scene, session, state }: Trip): boolean {
  if (state.contradicted) return false;
  if (isSetUp) return isGap(scene.judge({ kind: 'screen', name }));
  const found = scene.find(target, 'go');
  // What an open menu lacks, and what the case has made and is not there, is not to be looked for elsewhere.
  const isOwed = popupElements(session.screen).length > 0 || state.entryOf(name) !== undefined;
  return isGap(found) && found.missing !== undefined && !isOwed;
}

export async function takeRoute(errand: Errand, trip: Trip): Promise<boolean | Gap> {
  if (!isNeeded(errand, trip)) return false;
  const { name } = errand;
  const { session, state, catalog } = trip;
  await session.undoSearch();
  const { journal } = session;
  const context = { catalog, destination: name, hasTyped: state.entries.length > 0 };
  const restart = isRepeatable(journal, { catalog }) ? commandsOf(journal) : undefined;
  const aside = session.fork();
  const scout = new Scout(aside, { ...context, budget: SEARCH_TAPS, restart });
  const gap = await search(name, scout, trip);
  const route = gap ? undefined : await scout.straighten();
  if (route) {
    await write(name, route, trip);
    return true;
  }
  const reason = gap?.reason ?? `"${name}" was found, but the way to it did not work twice. Say what to tap.`;
  if (await scout.goHome()) return { reason };
  await session.attempt([]);
  throw new Stuck(reason);
}
