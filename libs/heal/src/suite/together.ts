import path from 'node:path';
import type { HealGroup } from '@maestrosmith/contracts';
import { FlowLibrary, relativeName } from '@maestrosmith/flow';
import type { HealFiles, WriteScope } from '@maestrosmith/project';
import type { AppAccess } from '@maestrosmith/runtime';
import { includedBy } from '../flow-set.ts';
import { mergeChanges } from '../merge.ts';
import { overlay } from '../overlay.ts';
import { flowsReaching, recheck } from '../regressions.ts';
import { leftToAPerson } from './groups.ts';

/**
 * Each fix was proved on its own flow, but all may be approved. So they are run together, and one is withdrawn if a flow
 * that it reaches then fails, or passes though its own heal found a bug.
 */
export async function provedTogether(
  groups: HealGroup[],
  { files, scope }: { files: HealFiles; scope: WriteScope },
  app: AppAccess,
): Promise<HealGroup[]> {
  const { tree, root, realPath } = files;
  const changes = mergeChanges(groups.flatMap((group) => group.changes)) ?? [];
  if (changes.length === 0) return groups;
  const library = new FlowLibrary(tree);
  const pathOf = (name: string): string => path.resolve(root, name);
  const reaches = (group: Pick<HealGroup, 'changes'>, flow: string): boolean =>
    includedBy(library, library.load(pathOf(flow))).some((part) =>
      group.changes.some(({ file }) => realPath(pathOf(file)) === realPath(part.file)),
    );
  const flowsWith = (verdict: HealGroup['verdict']): Set<string> =>
    new Set(groups.flatMap((group) => (group.verdict === verdict ? group.flows : [])));
  const [healed, buggy, unresolved] = [flowsWith('healed'), flowsWith('app_bug'), flowsWith('unresolved')];

  const judged = new Set([...[...healed].filter((flow) => !unresolved.has(flow)), ...buggy]);
  const paths = [...judged].filter((flow) => reaches({ changes }, flow)).map(pathOf);
  const { flows } = paths.length > 0 ? await app.run({ tree: overlay(files, changes), root, paths }) : { flows: [] };
  const others = flowsReaching(files, scope.folders, changes).filter((file) => !judged.has(relativeName(root, file)));
  const { regressions } = await recheck(files, others, changes, app);
  const hidden = flows.flatMap(({ file, status }) => (status === 'passed' && buggy.has(file) ? file : []));
  const failing = flows.flatMap(({ file, status }) => (status !== 'passed' && healed.has(file) ? file : []));

  const next = groups.map((group) => {
    const hides = hidden.filter((flow) => reaches(group, flow));
    const breaks = [...failing, ...regressions].filter((flow) => reaches(group, flow));
    if (hides.length > 0)
      return leftToAPerson(group, `The fix was taken back, as it hides a bug of ${hides.join(', ')}.`);
    if (breaks.length === 0) return group;
    const why = `The fix was taken back, as ${breaks.join(', ')} fails with all the fixes. Heal the flows one by one.`;
    return { ...leftToAPerson(group, why), regressions: breaks };
  });
  return next.every((group, at) => group === groups[at]) ? groups : provedTogether(next, { files, scope }, app);
}
