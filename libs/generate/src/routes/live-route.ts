// Takes the live app to a screen that no control in view is called after.
import type { Screen } from '@maestrosmith/contracts';
import type { PlainCommand } from '@maestrosmith/flow';
import { compareNames, isSameName } from '@maestrosmith/language';
import type { Catalog } from '@maestrosmith/registry';
import { popupElements, quoteText, titlesOf } from '@maestrosmith/screen';
import type { CaseState } from '../case-state.ts';
import { isMenuButton } from '../ground/names.ts';
import type { Deed, Session } from '../live/session.ts';
import { Guide } from '../map/guide.ts';
import { callsFirstScreen } from '../map/names.ts';
import { judgeScreen } from '../prove/screens.ts';
import { type Gap, isGap, type Scene, Stuck } from '../scene.ts';
import { labelOf } from './doors.ts';
import { actionsOf, toRepeat, isRepeatable } from './journal.ts';
import { bearsName, rankOf } from './ranking.ts';
import { type Exit, Scout, type Spot } from './scout.ts';
import { signOf } from './signs.ts';
import type { Errand } from './via-route.ts';

const SEARCH_TAPS = 30;
const MAX_SCREENS_LISTED = 8;

export interface Trip {
  scene: Scene;
  session: Session;
  state: CaseState;
  catalog?: Catalog;
}

function isOn(name: string, screen: Screen, { state, catalog, session }: Trip): boolean {
  const view = { screen, state, before: [], history: [...session.history, screen] };
  return popupElements(screen).length === 0 && 'fit' in judgeScreen({ kind: 'screen', name }, view, catalog);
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

/** Few home screens call themselves so. It is the first screen, if one can go on from there, as one cannot from a sign-in. */
function isHome(name: string, { screen, doors }: Spot, { journal }: Session): boolean {
  const isFirst = journal.flatMap(actionsOf).length === 1;
  const controls = [...doors.values()].filter(({ ground }) => ground !== 'scroll');
  const isHub = controls.length > 1 || controls.some(({ element }) => isMenuButton(element));
  return callsFirstScreen(name) && isFirst && isHub && !screen.nodes.some(({ secure }) => secure);
}

/** Undefined once the scout is there. */
async function search(name: string, scout: Scout, guide: Guide, trip: Trip): Promise<Gap | undefined> {
  const { start } = scout;
  const mayBeHome = isHome(name, start, trip.session);
  if (mayBeHome && ![...start.doors.values()].some((door) => bearsName(name, door))) return undefined;
  const titles = new Set<string>();
  // The first text of a screen that has been scrolled may be any.
  const hasTitle = ({ screen, scrolls }: Spot): boolean =>
    scrolls === 0 && !scout.isForeign(screen) && popupElements(screen).length === 0;
  while (!hasTitle(scout.here) || !isOn(name, scout.here.screen, trip)) {
    const [title] = hasTitle(scout.here) ? titlesOf(scout.here.screen) : [];
    if (title) titles.add(quoteText(labelOf(title)));
    const exit = await scout.advance((each) => rankOf(name, each, guide));
    if (!exit) {
      const seen = [...titles].slice(0, MAX_SCREENS_LISTED).join(', ');
      const where = titles.size > 1 ? `, which lead to ${seen}` : '';
      return {
        reason: `No way to "${name}" was found through controls that are safe to try${where}. Say what to tap.`,
      };
    }
    if (bearsName(name, exit.door) && !isOn(name, scout.here.screen, trip)) {
      const fault = mayBeHome && scout.here === start ? undefined : faultOf(exit, scout);
      return fault === undefined ? undefined : { reason: fault };
    }
  }
  return undefined;
}

async function write(name: string, route: Deed[], trip: Trip): Promise<void> {
  const { scene, session, state } = trip;
  const adopt = (command: PlainCommand, to: Screen): void => {
    const worded = session.portable([command], state);
    session.adopt(worded, to);
    state.commands.push(...worded);
    state.fresh = false;
    state.touched = undefined;
  };
  for (const [at, { commands, from, to }] of route.entries()) {
    const [command] = commands;
    if (typeof command !== 'object') continue;
    // One scroll goes further in one runner than in another, so the flow scrolls to the control.
    if (route[at - 1]?.commands.includes('scroll')) {
      state.commands.push(...session.portable(session.awaitStart(), state));
      session.adopt([], from);
      adopt({ scrollUntilVisible: { element: command.tapOn, direction: 'DOWN' } }, from);
    }
    adopt(command, to);
  }
  const claim = { kind: 'screen', name, stays: route.length === 0 } as const;
  if ('fit' in scene.judge(claim) && 'fit' in (await scene.assert(claim))) return;
  const before = route.at(-1)?.from;
  const news = signOf(session.screen, before);
  // A screen may have no more than a title, which the control that opened it had too.
  const gone = !news && before ? signOf(before, session.screen) : undefined;
  const sign = news ?? (gone && signOf(session.screen));
  if (!sign) throw new Stuck(`Nothing on the screen shows that "${name}" was reached. Give its title an identifier.`);
  const checks = [{ assertVisible: sign }, ...(gone ? [{ assertNotVisible: gone }] : [])];
  state.writeAssertions(session.portable(checks, state));
}

/** Whether the app is still to be taken there. */
function isNeeded({ target, name, isSetUp }: Errand, { scene, session, state }: Trip): boolean {
  if (state.contradicted) return false;
  if (isSetUp) return !('fit' in scene.judge({ kind: 'screen', name }));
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
  const guide = new Guide(state.maps);
  const known = { catalog, controls: state.controls, isKnownWay: guide.isWay.bind(guide) };
  const context = { ...known, destination: name, hasTyped: state.entries.length > 0 };
  const restart = isRepeatable(journal, known) ? toRepeat(journal) : undefined;
  const aside = session.fork();
  const scout = new Scout(aside, { ...context, budget: SEARCH_TAPS, restart });
  const gap = await search(name, scout, guide, trip);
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
