import { chooseEngine, editFlow, type EngineContext, generateFlow } from '@maestrosmith/agent';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { type Backbone, type Handler, type Service, startWorker } from '@maestrosmith/queue';
import type { ClaimedJob } from '@maestrosmith/store';

async function contextOf(
  { store, registries }: Backbone,
  job: ClaimedJob,
  signal: AbortSignal,
): Promise<EngineContext> {
  const { id: jobId, projectId, userId } = job;
  return {
    catalog: await registries.catalogOf(projectId),
    calls: store.modelCalls.logFor({ projectId, jobId, userId }),
    signal,
  };
}

function generate(backbone: Backbone): Handler<'generate'> {
  return async (job, { signal }) => {
    const { inputMethod, testCase, description, options } = job.input;
    const source = (inputMethod === 'test_case' ? testCase : description) ?? '';
    const engine = await chooseEngine(backbone.settings, options.engine);
    const { flow, usage } = await generateFlow({ ...options, source }, engine, await contextOf(backbone, job, signal));
    return async (tx) => {
      const script = await tx.scripts.add({
        projectId: job.projectId,
        jobId: job.id,
        name: flow.name,
        code: flow.yaml,
        engine: flow.engine,
        testCaseId: flow.caseId,
        origin: typeof source === 'string' ? source : source.title,
      });
      return { ...flow, scriptId: script.id, usage };
    };
  };
}

function edit(backbone: Backbone): Handler<'edit'> {
  return async (job, { signal }) => {
    const { existingYaml: yaml, instruction, context: failure, scriptId, projectId } = job.input;
    const script = scriptId === undefined ? undefined : await backbone.store.scripts.get(scriptId);
    if (scriptId !== undefined && script?.projectId !== projectId) {
      throw new MaestroSmithError(
        'NOT_FOUND',
        `This project has no script ${scriptId}. /api/maestro/scripts lists them.`,
      );
    }
    const engine = await chooseEngine(backbone.settings, job.input.engine);
    const { edit: edited, usage } = await editFlow(
      { yaml, instruction, failure },
      engine,
      await contextOf(backbone, job, signal),
    );
    return async (tx) => {
      const changed = script && script.code !== edited.yaml;
      const stored = changed
        ? await tx.scripts.addVersionOf(script.id, { code: edited.yaml, engine: edited.engine, jobId: job.id })
        : script;
      return { ...edited, scriptId: stored?.id, usage };
    };
  };
}

export function startAgentWorker(backbone: Backbone): Promise<Service> {
  const handlers = { generate: generate(backbone), edit: edit(backbone) };
  return startWorker(backbone, 'generate', handlers, backbone.logger.child({ service: 'agent-worker' }));
}
