import { type ChatQuestion, MaestroSmithError, type Target, targetSchema } from '@maestrosmith/contracts';
import type { ChatContext, RunningCall, ToolOutcome } from './chat-context.ts';
import { proposeFix } from './fixes.ts';
import type { CatalogTest } from './test-catalog.ts';
import { ofLastRequest } from './thread.ts';
import { diagnoseTests, runTests } from './tools.ts';

export const TOOL_OF = { run: 'run', diagnose: 'diagnose', fix: 'heal' } as const;

export const NO_PLACE = 'That is no address. Give one such as http://127.0.0.1:8080.';

export function targetOf(place: string): Target | undefined {
  return targetSchema.safeParse(/^https?:/i.test(place) ? { url: place } : { device: place }).data;
}

/** The tests that "it" means when a failure is spoken of: those of the last request that had any. */
export async function lastFailures(chat: ChatContext): Promise<CatalogTest[]> {
  return ofLastRequest((await chat.lastRuns()).filter(({ failing }) => failing));
}

/** The one path for a request, whether the rules read it or the model made it. */
export async function carryOut(
  chat: ChatContext,
  call: RunningCall,
  verb: ChatQuestion['verb'],
  selection: { tests: CatalogTest[]; target?: Target; again?: boolean },
): Promise<ToolOutcome> {
  if (selection.tests.length === 0) throw new MaestroSmithError('VALIDATION_ERROR', 'No test was chosen.');
  if (verb === 'fix') return proposeFix(chat, call, selection.tests, selection.target);
  if (verb === 'diagnose') return diagnoseTests(chat, call, selection);
  const earlier = selection.again
    ? new Map((await chat.lastRuns()).map(({ test, runId }) => [test.id, runId]))
    : undefined;
  return runTests(chat, call, { ...selection, earlier });
}
