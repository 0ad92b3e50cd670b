import type { Probe, Screen } from '@maestrosmith/contracts';
import { DriverError } from '../driver.ts';
import { changesBetween } from '../outcome/changes.ts';
import { lookFor } from '../outcome/target.ts';
import { isLoadingIndicator } from '../screen-tree.ts';
import type { Selector } from '../selectors/selector.ts';
import { move, SEARCH_SHARE, SWIPE_MS } from './scroll-commands.ts';
import { scrollableFor } from './scrolling.ts';
import type { FlowState } from './step.ts';

const EXTRA_WAIT_MS = 3000;
const EXTRA_WAIT_WHILE_LOADING_MS = 15_000;
const MAX_MOVES = 25;

async function search(run: FlowState, selector: Selector, found: Probe): Promise<void> {
  const { policy, driver, host } = run;
  const shows = (screen: Screen): boolean => policy.matcher.find(screen, selector).length > 0;
  const gaveUpAt = host.clock.now();
  const loading = policy.latestScreen?.nodes.some(isLoadingIndicator);
  let screen = await policy.waits.until('finding', loading ? EXTRA_WAIT_WHILE_LOADING_MS : EXTRA_WAIT_MS, shows);
  if (shows(screen)) return void (found.lateByMs = Math.round(host.clock.now() - gaveUpAt));
  // Sideways, a finger could dismiss a row. A wheel cannot.
  for (const towards of driver.wheel ? (['DOWN', 'UP', 'RIGHT', 'LEFT'] as const) : (['DOWN', 'UP'] as const)) {
    for (let moves = 0; moves < MAX_MOVES; moves++) {
      if (driver.wheel ? !scrollableFor(screen, towards) : !screen.nodes.some(({ scrollable }) => scrollable)) break;
      const before = screen;
      await move({ run }, before, towards, SEARCH_SHARE, SWIPE_MS);
      screen = await policy.waits.stillScreen(undefined, lookFor(selector, true), false);
      if (shows(screen)) return void (found.foundBy = towards);
      if (changesBetween(before, screen).length === 0) break;
      found.views.push({ towards, screen });
    }
  }
}

/** Looks for a missing element by waiting and by scrolling, neither of which commits anything. */
export async function probe(run: FlowState, selector: Selector): Promise<Probe> {
  const found: Probe = { views: [] };
  await search(run, selector, found).catch((error: unknown) => {
    // The failure that is being explained matters more.
    if (!(error instanceof DriverError)) throw error;
  });
  return found;
}
