import { rootCause } from '@maestrosmith/contracts';
import { DriverError } from '@maestrosmith/runtime';
import { isAllowed, refusal } from '../targets/allowed.ts';
import { BLOCKED_HEADER } from '../targets/guard-proxy.ts';
import { isBuiltApp, serveBuiltApp } from './built-app.ts';
import { ask, isNavigating } from './capture.ts';
import type { StartState } from './page/agent.ts';
import type { Tab } from './profile.ts';
import type { Session } from './session.ts';
import { adviceOnStart } from './start-advice.ts';
import { StartWatch } from './start-watch.ts';

const LOAD_MS = 60_000;
/** For a page that is still loading or working when that time is up. */
const LONGEST_START_MS = 180_000;
const LOOK_MS = 200;
/** A page that answers as late as this is busy, or gets little of the processor. */
const SLOW_LOOK_MS = 1000;
/** Looks are counted, not seconds, so that a page which gets little of the processor gets more time. */
const STUCK_LOOKS = { file: 5, exception: 15 };

interface Opening {
  session: Session;
  url: string;
  /** What messages call it. */
  place: string;
  isFolder: boolean;
}

function lookAtStart(tab: Tab): Promise<StartState | undefined> {
  return ask(tab, 'lookAtStart', LOOK_MS).catch((error: unknown) =>
    isNavigating(error) ? undefined : Promise.reject(error),
  );
}

/** A Flutter app shows nothing to a test until its engine has started and its semantics are on. */
async function waitForApp(tab: Tab, watch: StartWatch, opening: Opening, startedAt: number): Promise<void> {
  const { session, url, place, isFolder } = opening;
  for (let stuckLooks = 0, idleLooks = 0; ;) {
    const askedAt = Date.now();
    const state = await lookAtStart(tab);
    if (state?.isReady) return;
    const isIdle = state?.isWorking === false && watch.awaited.length === 0 && Date.now() - askedAt < SLOW_LOOK_MS;
    idleLooks = isIdle ? idleLooks + 1 : 0;
    const limitMs = idleLooks >= STUCK_LOOKS.exception ? LOAD_MS : LONGEST_START_MS;
    const tookMs = Date.now() - startedAt;
    const fault = state && watch.faultIn(state);
    stuckLooks = fault && watch.isStuckOn(fault, state) ? stuckLooks + 1 : 0;
    const isBroken = fault !== undefined && stuckLooks >= STUCK_LOOKS[fault.kind];
    if (!isBroken && tookMs < limitMs) continue;
    const scene = { url: new URL(url), isFolder, base: new URL(state?.base ?? url), blocked: session.blocked };
    const outcome = isBroken ? 'cannot start' : `showed no semantics tree within ${Math.round(tookMs / 1000)} s`;
    const advice = adviceOnStart(fault, scene, watch.awaited);
    throw new DriverError('not-started', `The Flutter app at ${place} ${outcome}. ${advice}`);
  }
}

async function load({ page }: Tab, { url, place }: Opening): Promise<void> {
  const response = await page.goto(url, { waitUntil: 'domcontentloaded', timeout: LOAD_MS }).catch((error: unknown) => {
    const cause = /net::\w+|Timeout \w+ exceeded/
      .exec(rootCause(error))?.[0]
      ?.replace('net::ERR_EMPTY_RESPONSE', 'nothing answers');
    if (!cause) throw error;
    // A server that refuses at once may be up for the next flow, and costs no time if it is not.
    const fault = (error as Error).name === 'TimeoutError' ? 'not-started' : 'refused';
    throw new DriverError(fault, `${place} cannot be reached: ${cause}. Check that the app is being served there.`);
  });
  if (response?.headers()[BLOCKED_HEADER]) throw new DriverError('refused', refusal(response.url()));
}

/** Opens an address, or where any target is allowed a folder, and waits until the page can be read. */
export async function visit(session: Session, given: string): Promise<void> {
  const isFolder = session.setup.allowed === 'any' && isBuiltApp(given);
  const url = isFolder ? await session.use(({ page }) => serveBuiltApp(page.context(), given)) : given;
  if (!/^(?:https?|file|data|about):/i.test(url) || !URL.canParse(url))
    throw new DriverError(
      'refused',
      `"${url}" is not a web address, nor a folder with an index.html. Give the app's address to the run, in the flow's "url", or in its variable.`,
    );
  if (!isAllowed(url, session.setup.allowed)) throw new DriverError('refused', refusal(url));
  const place = isFolder || /^file:/i.test(url) ? given : new URL(url).origin;
  const opening = { session, url, place, isFolder };
  const open = async (tab: Tab): Promise<void> => {
    const startedAt = Date.now();
    const watch = new StartWatch(tab.page);
    try {
      await load(tab, opening);
      await waitForApp(tab, watch, opening, startedAt);
    } finally {
      watch.stop();
    }
  };
  await session.dialogs.leave();
  await session.useUnlessAsked(open, LONGEST_START_MS + LOAD_MS);
}

/** A tab that the app opened has no page before its first, so going back from there closes it, as on a phone. */
export async function goBack({ page, protocol }: Tab): Promise<void> {
  const { currentIndex, entries } = await protocol.send('Page.getNavigationHistory');
  const hasEarlierPage = entries.slice(0, currentIndex).some(({ url }) => url !== 'about:blank');
  if (!hasEarlierPage && page.context().pages().length > 1) await page.close();
  else await page.goBack({ waitUntil: 'commit' });
}
