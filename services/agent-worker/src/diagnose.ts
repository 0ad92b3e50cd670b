import { type Diagnosis, mergeLessons, type RunInput } from '@maestrosmith/contracts';
import { diagnoseFlow, diagnoseReport } from '@maestrosmith/heal';
import { type Infrastructure, errorOfChild, type ParentHandler, type ParentJobContext } from '@maestrosmith/jobs';
import { patrolDevice } from '@maestrosmith/patrol/routing';
import { unpackRunFiles } from '@maestrosmith/project';
import { registryHistory } from '@maestrosmith/store';

/** Only the runner has the project's source, so its run brings the diagnosis along. */
async function ofPatrolTest(device: string, input: RunInput, { children }: ParentJobContext): Promise<Diagnosis> {
  const { part, ended } = await children.start('run', device, { ...input, probe: true });
  const job = await ended;
  const [found] = job.result?.diagnoses ?? [];
  if (found) return { ...found, screenshot: found.screenshot && `${part}/${found.screenshot}` };
  const passed = job.status === 'succeeded' && job.result?.flows.find(({ status }) => status === 'passed');
  if (passed) return diagnoseReport(passed, []);
  throw errorOfChild(job);
}

export function diagnose({ store, registries }: Infrastructure): ParentHandler<'diagnose'> {
  return async ({ input, projectId }, context) => {
    if (input.patrolTest !== undefined) {
      const { neverTouch } = mergeLessons(await store.projects.stepBook(projectId), { neverTouch: input.neverTouch });
      const device = await patrolDevice(store, input.patrolTest, input.target);
      const found = await ofPatrolTest(device, { ...input, neverTouch }, context);
      return async () => found;
    }
    const { tree, root, paths } = unpackRunFiles(input);
    const [catalog, history] = [await registries.catalogOf(projectId), await registryHistory(store, projectId)];
    const found = await diagnoseFlow({ tree, root, file: paths[0] ?? '', catalog, history }, context.reach(input));
    return async () => found;
  };
}
