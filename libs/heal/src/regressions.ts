import path from 'node:path';
import type { FileChange, FlowReport } from '@maestrosmith/contracts';
import { filesUnder, type FileTree, FlowLibrary, relativeName, selectedFlows } from '@maestrosmith/flow';
import type { HealFiles } from '@maestrosmith/project';
import type { AppAccess } from '@maestrosmith/runtime';
import { includedBy } from './flow-set.ts';
import { overlay } from './overlay.ts';

export interface Recheck {
  rechecked: string[];
  regressions: string[];
}

/** The other flows in some folders that include a changed file. A mere sub-flow is checked through its callers. */
export function flowsReaching(
  { tree, root, realPath }: HealFiles,
  folders: string[],
  changes: FileChange[],
  healed?: string,
): string[] {
  const library = new FlowLibrary(tree);
  const changed = new Set(changes.map(({ file }) => realPath(path.resolve(root, file))));
  const yaml = folders
    .flatMap((folder) => [...filesUnder(tree, folder, (name) => !/^(?:node_modules|\.git|build)$/.test(name))])
    .filter((file) => /\.ya?ml$/.test(file));
  const flows = [...new Set(yaml.map((file) => library.load(file)))].filter(
    ({ flow }) => flow.header && flow.commands.length > 0,
  );
  const parts = new Map(flows.map((flow) => [flow, includedBy(library, flow)]));
  const included = new Set([...parts.values()].flatMap((files) => files.slice(1)));
  const runAlone = new Set(folders.flatMap((folder) => selectedFlows(library, folder)));
  return flows
    .filter((flow) => runAlone.has(flow) || !included.has(flow))
    .filter((flow) => healed === undefined || realPath(flow.file) !== realPath(healed))
    .filter((flow) => parts.get(flow)?.some(({ file }) => changed.has(realPath(file))))
    .map(({ file }) => file);
}

/** A flow that stops at a control under `neverTouch` has held as far as it may be run. */
const REACH = { failure: 0, ban: 1, end: 2 };

function reachOf(flow: FlowReport | undefined): number {
  return flow?.status === 'passed' ? REACH.end : flow?.failure?.kind === 'forbidden' ? REACH.ban : REACH.failure;
}

/** Rule 4. A flow that fails with the fix is run without it too, as one that failed anyway is no regression. */
export async function recheck(
  files: HealFiles,
  paths: string[],
  changes: FileChange[],
  app: AppAccess,
): Promise<Recheck> {
  const { root } = files;
  const reachesIn = async (tree: FileTree, some: string[]): Promise<Map<string, number>> => {
    const { flows } = some.length === 0 ? { flows: [] } : await app.run({ tree, root, paths: some });
    return new Map(some.map((file) => [file, reachOf(flows.find((flow) => flow.file === relativeName(root, file)))]));
  };
  const withFix = await reachesIn(overlay(files, changes), paths);
  const failing = paths.filter((file) => withFix.get(file) !== REACH.end);
  const withoutFix = await reachesIn(files.tree, failing);
  const broken = failing.filter((file) => (withFix.get(file) ?? 0) < (withoutFix.get(file) ?? 0));
  const namesOf = (some: string[]): string[] => some.map((file) => relativeName(root, file));
  return { rechecked: namesOf(paths), regressions: namesOf(broken) };
}
