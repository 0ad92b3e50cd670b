import { type ChatQuestion, MaestroSmithError, parseInput, type Target, targetSchema } from '@maestrosmith/contracts';
import type { Call, Desk, ToolOutcome } from './desk.ts';
import { proposeFix } from './fixes.ts';
import type { ShelvedTest } from './shelf.ts';
import { ofLastRequest } from './thread.ts';
import { diagnoseTests, runTests } from './tools.ts';

export const TOOL_OF = {
  list: 'list_tests',
  run: 'run_tests',
  diagnose: 'diagnose_tests',
  fix: 'propose_fix',
} as const;

export function targetOf(place: string): Target {
  return parseInput(targetSchema, /^https?:/i.test(place) ? { url: place } : { device: place }, 'The place is wrong');
}

/** The tests that "it" means when a failure is spoken of: those of the last request that had any. */
export async function lastFailures(desk: Desk): Promise<ShelvedTest[]> {
  return ofLastRequest((await desk.lastRuns()).filter(({ failing }) => failing));
}

/** Does the same for a wish that rules have read and for one of the model's. */
export async function carryOut(
  desk: Desk,
  call: Call,
  verb: ChatQuestion['verb'],
  wish: { tests: ShelvedTest[]; target?: Target; again?: boolean },
): Promise<ToolOutcome> {
  const [first, second] = wish.tests;
  if (!first || (verb === 'fix' && second))
    throw new MaestroSmithError('VALIDATION_ERROR', first ? 'Fix one test at a time.' : 'No test was chosen.');
  if (verb === 'fix') return proposeFix(desk, call, first, wish.target);
  if (verb === 'diagnose') return diagnoseTests(desk, call, wish);
  const earlier = wish.again ? new Map((await desk.lastRuns()).map(({ test, runId }) => [test.id, runId])) : undefined;
  return runTests(desk, call, { ...wish, earlier });
}
