// Walks an app through the controls that only lead somewhere, and adds what it sees to the map.
import { type ControlSettings, MaestroSmithError } from '@maestrosmith/contracts';
import type { PlainCommand } from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import type { LiveApp } from '@maestrosmith/runtime';
import { type Destination, isLoading } from '@maestrosmith/screen';
import { Session } from '../live/session.ts';
import { doorsOf } from '../routes/doors.ts';
import { toRepeat } from '../routes/journal.ts';
import { promiseOf } from '../routes/ranking.ts';
import { Scout } from '../routes/scout.ts';
import type { AppMap } from './app-map.ts';
import { learn } from './learn.ts';
import { asScreen } from './names.ts';

export interface Exploration {
  map: AppMap;
  to: Destination;
  /** Opens the app, and opens it again where there is no other way back. With none, it starts on what is in view. */
  launch?: PlainCommand;
  maxTaps: number;
  catalog?: Catalog;
  controls?: ControlSettings;
  values?: string[];
  signal?: AbortSignal;
  /** Told the name of each screen that it comes to for the first time. */
  progress?: (name: string) => void;
}

/** `isComplete`: no control that is safe to try is left. */
export async function exploreApp(app: LiveApp, plan: Exploration): Promise<{ taps: number; isComplete: boolean }> {
  const { launch, maxTaps, progress } = plan;
  const session = new Session(app, plan.to, plan.controls?.neverTouch);
  const failure = await session.attempt(launch ? [launch] : []);
  if (failure) throw new MaestroSmithError('RUN_FAILED', `The app could not be opened. ${failure.message}`);
  if (isLoading(session.screen)) await session.waitForNewText();
  // A splash screen has a text, and no way on.
  if (doorsOf(session.screen, plan).length === 0) await session.waitForNewText();

  const scout = new Scout(session, {
    ...plan,
    budget: maxTaps,
    restart: launch ? toRepeat(session.journal) : undefined,
  });
  const told = new Set<string>();
  try {
    do {
      const name = scout.isForeign(session.screen) ? undefined : asScreen(session.screen)?.name;
      if (name !== undefined && !told.has(name)) progress?.(name);
      told.add(name ?? '');
    } while (await scout.advance(promiseOf));
  } finally {
    learn(session.journal, plan);
  }
  return { taps: scout.taps, isComplete: scout.exits.every((exit) => promiseOf(exit) === -Infinity) };
}
