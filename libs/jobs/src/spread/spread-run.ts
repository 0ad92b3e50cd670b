// One run as a job for each group of its flows. Nobody holds the run itself: whichever process learns that a part has
// ended takes the next step from the record, so the death of a runner costs only the flows in its hands.
import { type RunInput, WEB_DEVICE } from '@maestrosmith/contracts';
import { relativeName } from '@maestrosmith/flow';
import { unpackRunFiles } from '@maestrosmith/project';
import { headingOf, planRun } from '@maestrosmith/runtime';
import { type ClaimedJob, retryWhileStoreDown } from '@maestrosmith/store';
import type { Infrastructure } from '../infrastructure.ts';
import { advanceSoon } from './advance.ts';

/** A part has no files of its own: it reads the run's. */
function inputsOfParts(input: RunInput): RunInput[] {
  const { tree, paths, root } = unpackRunFiles(input);
  const nameOf = (file: string): string => relativeName(root, file);
  const { groups } = planRun(tree, paths, input, nameOf);
  return groups
    .toSorted((a, b) => Number(b.first) - Number(a.first))
    .map(({ flows, first }) => ({
      ...input,
      files: {},
      // An order is in its folder's config.yaml. Any other flow spares its runner the reading of the folder.
      paths: first ? input.paths : flows.map(({ file }) => file),
      only: flows.map(({ file }) => nameOf(file)),
      share: { first, flows: [...new Set(flows)].map((flow) => headingOf(flow, nameOf)) },
    }));
}

/** Hands a run's flows to all the runners' browsers. Says no for a run that one runner has to do by itself. */
export async function spreadRun(infrastructure: Infrastructure, run: ClaimedJob<'run'>): Promise<boolean> {
  const { input, device, parentId, progress } = run;
  if (device !== WEB_DEVICE || parentId !== undefined || progress.total < 2) return false;
  if (input.parallel === 1 || input.executor === 'maestro' || input.patrolTest !== undefined) return false;
  const inputs = inputsOfParts(input);
  if (inputs.length < 2) return false;
  const { store } = infrastructure;
  await retryWhileStoreDown(store, () => store.transaction((tx) => tx.runParts.create(run, inputs)));
  await advanceSoon(infrastructure, run.id);
  return true;
}
