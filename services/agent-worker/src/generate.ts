import { chooseEngine } from '@maestrosmith/claude';
import type { FlowReport } from '@maestrosmith/contracts';
import { memoryPath, memoryTree } from '@maestrosmith/flow';
import { generateFlow, toAppMap } from '@maestrosmith/generate';
import { type Handler, type Infrastructure, type ParentHandler, recordsOfJob } from '@maestrosmith/jobs';
import { type AppAccess, tellingOfRuns } from '@maestrosmith/runtime';
import { type ClaimedJob, newScriptId } from '@maestrosmith/store';
import { makingOf } from './batch/making.ts';
import { knowledgeOf, recipeOf } from './batch/plan.ts';
import { contextOf } from './context.ts';

async function makeFlow(
  infrastructure: Infrastructure,
  job: ClaimedJob<'generate'>,
  signal: AbortSignal,
  app?: AppAccess,
  progress?: (line: string) => void,
): ReturnType<Handler<'generate'>> {
  const { inputMethod, testCase, description, options } = job.input;
  const source = (inputMethod === 'test_case' ? testCase : description) ?? '';
  const engine = await chooseEngine(infrastructure.settings, options.engine);
  const context = await contextOf(infrastructure, job, signal, app !== undefined && !options.force);
  const stored = await infrastructure.store.projects.stepBook(job.projectId);
  const knowledge = knowledgeOf(stored, job.input, job.input.otherCases ?? []);
  const subflows = new Map(Object.entries(job.input.subflows ?? {}));
  let replay: FlowReport | undefined;
  const { flow, usage } = await generateFlow({ ...options, source }, engine, {
    ...context,
    ...knowledge,
    map: job.input.appMap && toAppMap(job.input.appMap, 'appMap'),
    ...(app && { app: tellingOfRuns(app, (report) => (replay = report)), progress, subflows }),
  });
  if (flow.verified && replay) {
    const files = { tree: memoryTree({ [flow.name]: flow.yaml }), root: memoryPath('') };
    await recordsOfJob(infrastructure.store, job.projectId, files).keep(memoryPath(flow.name), replay);
  }
  const made =
    typeof source === 'string'
      ? undefined
      : makingOf(recipeOf({ options, engine, knowledge }, source), flow, context.catalog);
  return {
    result: { ...flow, scriptId: newScriptId(), usage },
    script: {
      projectId: job.projectId,
      jobId: job.id,
      name: flow.name,
      code: flow.yaml,
      engine: flow.engine,
      testCaseId: flow.caseId,
      origin: job.input.origin ?? (typeof source === 'string' ? source : source.title),
      made,
    },
  };
}

export function generate(infrastructure: Infrastructure): Handler<'generate'> {
  return (job, { signal }) => makeFlow(infrastructure, job, signal);
}

export function verify(infrastructure: Infrastructure): ParentHandler<'generate'> {
  return (job, { signal, reach, say }) => {
    const { target, secrets = [], viewport, envHash = '' } = job.input;
    const app = target && reach({ target, secrets, viewport, envHash, executor: 'builtin' });
    return makeFlow(infrastructure, job, signal, app, say);
  };
}
