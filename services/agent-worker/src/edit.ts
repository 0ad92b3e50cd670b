import { chooseEngine } from '@maestrosmith/claude';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { editFlow } from '@maestrosmith/edit';
import type { Infrastructure, Handler } from '@maestrosmith/jobs';
import { contextOf } from './context.ts';

export function edit(infrastructure: Infrastructure): Handler<'edit'> {
  return async (job, { signal }) => {
    const { existingYaml: yaml, instruction, context: failure, scriptId, projectId } = job.input;
    const script = scriptId === undefined ? undefined : await infrastructure.store.scripts.get(scriptId);
    if (scriptId !== undefined && script?.projectId !== projectId) {
      throw new MaestroSmithError(
        'NOT_FOUND',
        `This project has no script ${scriptId}. /api/maestro/scripts lists them.`,
      );
    }
    const engine = await chooseEngine(infrastructure.settings, job.input.engine);
    const { edit: edited, usage } = await editFlow(
      { yaml, instruction, failure },
      engine,
      await contextOf(infrastructure, job, signal),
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
