import { chooseEngine } from '@maestrosmith/claude';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { editFlow } from '@maestrosmith/edit';
import type { Infrastructure, Handler } from '@maestrosmith/jobs';
import { saveEdit } from '@maestrosmith/suite/record';
import { contextOf } from './context.ts';
import { runTask } from './tasks.ts';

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
    const terms = { doing: 'This edit', signal };
    const request = { yaml, instruction, failure };
    const { edit: edited, usage } =
      engine.name === 'rules'
        ? await runTask(infrastructure, 'edit', { ...request, projectId }, terms)
        : await editFlow(request, engine, await contextOf(infrastructure, job, signal));
    if (!script) {
      const tagged = edited.yaml === yaml ? yaml : await runTask(infrastructure, 'tagIfUnresolved', edited.yaml, terms);
      return async () => ({ ...edited, yaml: tagged, usage });
    }
    // A caller may go on with the text that it was given, and keep its first id.
    const base = (await infrastructure.store.scripts.newestOf(script.id)).code === yaml ? yaml : script.code;
    const edit = { scriptId: script.id, base, code: edited.yaml, engine: edited.engine, jobId: job.id };
    const prepared = await runTask(infrastructure, 'merge', edit, terms);
    return async (tx) => {
      const { script: saved, merged } = await saveEdit(tx, edit, prepared);
      const news = merged ? [`${saved.name} was saved meanwhile. Version ${saved.version} has both edits.`] : [];
      return {
        ...edited,
        yaml: saved.code,
        warnings: [...news, ...edited.warnings],
        scriptId: saved.id,
        merged,
        usage,
      };
    };
  };
}
