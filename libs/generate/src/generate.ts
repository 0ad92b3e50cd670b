import type { GeneratedFlow, TestCase, Usage } from '@maestrosmith/contracts';
import type { AppAccess } from '@maestrosmith/runtime';
import { caseFromDescription } from '@maestrosmith/steps';
import type { EngineContext, Planner } from './engine.ts';
import { destinationOf } from './live/portable-commands.ts';
import { replay } from './live/replay.ts';
import { Session } from './live/session.ts';
import type { Subflows } from './live/subflows.ts';
import type { AppMap } from './map/app-map.ts';
import { learn } from './map/learn.ts';
import { mapsOf } from './map/source-map.ts';
import { toFlow } from './result.ts';
import { agendaOf, type Knowledge } from './tasks.ts';
import { walkCase } from './walk.ts';
import type { Person } from './workbench/hand.ts';

export interface GenerateInput {
  /** A test case, or a plain description of one. */
  source: TestCase | string;
  appId: string;
  /** Whether expected results become assertions. On by default. */
  includeAssertions?: boolean;
}

export interface GenerateContext extends EngineContext, Knowledge {
  /** With it, each step is done and proved there. Without it the flow is a draft. */
  app?: AppAccess;
  /** Those of the workspace, in which a team sets up preconditions. */
  subflows?: Subflows;
  /** Gives routes and titles, and gains what is seen on the app. */
  map?: AppMap;
  /** The values of the run's variables, which the map is not to have. */
  values?: string[];
  /** For a case that expects today's date. */
  today?: Date;
  /** Told, in a line each, how the steps end on the app. */
  progress?: (line: string) => void;
  /** The workbench, which is asked where a step falls short on the app. */
  person?: Person;
}

/** Turns one test case into a valid flow with a verdict. */
export async function generateFlow(
  { source, appId, includeAssertions = true }: GenerateInput,
  engine: Planner,
  context: GenerateContext = {},
): Promise<{ flow: GeneratedFlow; usage: Usage }> {
  const { app, book, catalog, map, values, subflows, person, progress, signal } = context;
  const given = typeof source === 'string' ? caseFromDescription(source) : source;
  const testCase = { ...given, steps: given.steps.toSorted((a, b) => a.order - b.order) };
  const agenda = agendaOf({ testCase, includeAssertions }, context);
  const { request } = agenda;
  const reader = engine.open(request, context);

  const live = await app?.open(appId);
  const session = live && new Session(live, destinationOf(appId), book?.controls.neverTouch);
  const maps = mapsOf(map, catalog);
  const setup = {
    appId,
    book,
    catalog,
    maps,
    today: context.today ?? new Date(),
    session,
    subflows,
    person,
    progress,
    signal,
  };
  const walked = await walkCase(agenda, reader, setup).finally(() => live?.close());
  if (map && session)
    learn(session.sightings, { map, values, catalog, controls: book?.controls, to: destinationOf(appId) });
  const { usage, warnings } = reader.finish();
  walked.warnings.push(...warnings);

  const parts = { ...request, appId, engine: engine.name, catalog, liveIds: session?.ids, map };
  if (!app || walked.tasks.some(({ verdict }) => verdict !== 'verified'))
    return { flow: toFlow(walked, parts).flow, usage };
  progress?.('replaying from a clean start');
  return { flow: await replay(app, walked, parts, subflows), usage };
}
