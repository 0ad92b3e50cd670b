import type { PatrolHealInput } from '@maestrosmith/contracts';
import { type EndedHeal, refusal, type WriteElsewhere, writeMerging } from '@maestrosmith/heal';
import type { ProjectFolder } from '@maestrosmith/project';
import type { JobOrder } from '../job-requests.ts';

/** Writes a flow's fix into the project's own files. A Patrol test's is left to its trial, on its runner. */
export function intoProject(project: ProjectFolder | undefined): WriteElsewhere {
  return ({ input }, writes) => {
    if (input.patrolTest !== undefined) return { rollBack: () => undefined, merged: [] };
    const flows = project?.flows().filter(({ file }) => input.paths.includes(`/${project.relativeNameOf(file)}`)) ?? [];
    const [first] = flows;
    if (
      !project ||
      !first ||
      flows.length < input.paths.length ||
      (input.scriptId ?? input.scriptIds) ||
      input.root !== '.'
    )
      throw refusal("this heal is not of flows in the gateway's FLUTTER_PROJECT");
    // The scope comes from the folder, and never from the request that made the heal.
    const folders = flows.flatMap(({ file }) => project.writeAccessFor(file).scope.folders);
    const { files, scope } = project.writeAccessFor(first.file, folders);
    return writeMerging(files, scope, writes);
  };
}

/** It goes to the queue that made the proposal, where the same files are. */
export function trialOf({ id, projectId, input, sealedEnv, device }: EndedHeal): JobOrder<'heal'> {
  const trial: PatrolHealInput = { ...input, fixOf: id };
  return { kind: 'heal', projectId, input: trial, sealedEnv, device };
}
