// Finding what stored flows call means parsing them, and a project may have thousands.
import type { JobOrigin, RunInput, SentFiles } from '@maestrosmith/contracts';
import { openVariables } from '@maestrosmith/flow';
import { installedPath, type Store } from '@maestrosmith/store';
import { type Surroundings, taskRunner } from '../threads/tasks.ts';
import { type StoredFlow, StoredFlows, withNewestVersions } from './stored-flows.ts';

interface Chosen {
  projectId: string;
  flows: StoredFlow[];
}

function folderOf({ projectId, flows }: Chosen, { store }: Surroundings): Promise<StoredFlows> {
  return StoredFlows.of(
    store,
    projectId,
    flows.map(({ id }) => id),
  );
}

export const tasks = {
  async filesOf({ projectId, flow }: { projectId: string; flow: StoredFlow }, { store }: Surroundings) {
    return (await StoredFlows.of(store, projectId, [flow.id])).filesOf(flow);
  },

  layOut: async (chosen: Chosen, surroundings: Surroundings) =>
    (await folderOf(chosen, surroundings)).layOut(chosen.flows),

  async variablesOf(chosen: Chosen, surroundings: Surroundings): Promise<string[]> {
    const stored = await folderOf(chosen, surroundings);
    const names = chosen.flows.flatMap((flow) => [
      ...openVariables([...stored.filesOf(flow)].flatMap(([name, text]) => (/\.ya?ml$/i.test(name) ? text : []))),
    ]);
    return [...new Set(names)].sort();
  },

  withCallers: async (run: { projectId: string; files: SentFiles; paths: string[] }, { store }: Surroundings) =>
    (await StoredFlows.of(store, run.projectId)).withCallers(run.files, run.paths),

  withNewestVersions: (
    job: { projectId: string; input: RunInput; scripts: JobOrigin['scripts'] },
    { store }: Surroundings,
  ) => withNewestVersions(store, job, job.scripts),
};

type Table = typeof tasks;

const runTask = taskRunner(installedPath('dist', 'stored-flow-tasks.js'), tasks);

export function readStoredFlows<Name extends keyof Table>(
  store: Store,
  name: Name,
  input: Parameters<Table[Name]>[0],
): Promise<Awaited<ReturnType<Table[Name]>>> {
  return runTask({ store }, name, input, { doing: "Reading the project's flows" });
}
