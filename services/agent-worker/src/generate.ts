import { chooseEngine } from '@maestrosmith/claude';
import { generateFlow, verifyFlow } from '@maestrosmith/generate';
import type { Backbone, Handler, ParentHandler } from '@maestrosmith/queue';
import type { AppAccess } from '@maestrosmith/runtime';
import { type ClaimedJob, newScriptId } from '@maestrosmith/store';
import { makingOf } from './batch/making.ts';
import { recipeOf } from './batch/plan.ts';
import { contextOf } from './context.ts';

async function makeFlow(
  backbone: Backbone,
  job: ClaimedJob<'generate'>,
  signal: AbortSignal,
  app?: AppAccess,
  progress?: (line: string) => void,
): ReturnType<Handler<'generate'>> {
  const { inputMethod, testCase, description, options } = job.input;
  const source = (inputMethod === 'test_case' ? testCase : description) ?? '';
  const engine = await chooseEngine(backbone.settings, options.engine);
  const [input, context] = [{ ...options, source }, await contextOf(backbone, job, signal)];
  const { flow, usage } = await (app
    ? verifyFlow(input, engine, app, { ...context, progress })
    : generateFlow(input, engine, context));
  const made =
    typeof source === 'string' ? undefined : makingOf(recipeOf(options, engine, source), flow, context.catalog);
  return {
    result: { ...flow, scriptId: newScriptId(), usage },
    script: {
      projectId: job.projectId,
      jobId: job.id,
      name: flow.name,
      code: flow.yaml,
      engine: flow.engine,
      testCaseId: flow.caseId,
      origin: typeof source === 'string' ? source : source.title,
      made,
    },
  };
}

export function generate(backbone: Backbone): Handler<'generate'> {
  return (job, { signal }) => makeFlow(backbone, job, signal);
}

export function verify(backbone: Backbone): ParentHandler<'generate'> {
  return (job, { signal, reach, say }) => {
    const { target, secrets = [], viewport, envHash = '' } = job.input;
    const app = target && reach({ target, secrets, viewport, envHash, executor: 'builtin' });
    return makeFlow(backbone, job, signal, app, say);
  };
}
