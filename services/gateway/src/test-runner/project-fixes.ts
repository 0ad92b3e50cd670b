import type { PatrolHealInput } from '@maestrosmith/contracts';
import { type EndedHeal, refusal, writeChanges, type WriteElsewhere } from '@maestrosmith/heal';
import type { ProjectFolder } from '@maestrosmith/project';
import type { JobOrder } from '../job-requests.ts';

/** Writes a flow's fix into the project's own files. A Patrol test's is left to its trial, on its runner. */
export function intoProject(project: ProjectFolder | undefined): WriteElsewhere {
  return ({ input }, writes) => {
    if (input.patrolTest !== undefined) return () => undefined;
    const flow = project?.flows().find(({ file }) => `/${project.relativeNameOf(file)}` === input.paths[0]);
    if (!project || !flow || input.scriptId !== undefined || input.root !== '.')
      throw refusal("this heal is not of a flow in the gateway's FLUTTER_PROJECT");
    // The scope comes from the folder, and never from the request that made the heal.
    const { files, scope } = project.writeAccessFor(flow.file);
    return writeChanges(files, scope, writes);
  };
}

/** It goes to the queue that made the proposal, where the same files are. */
export function trialOf({ id, projectId, input, sealedEnv, device }: EndedHeal): JobOrder<'heal'> {
  const trial: PatrolHealInput = { ...input, fixOf: id };
  return { kind: 'heal', projectId, input: trial, sealedEnv, device };
}
