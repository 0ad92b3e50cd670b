import path from 'node:path';
import { type RunReport, withStaleFlows } from '@maestrosmith/contracts';
import type { FileTree } from '@maestrosmith/flow';
import { retryWhileStoreDown, type Store } from '@maestrosmith/store';

/** Says which of a run's flows are scripts that the project has kept from an earlier wording of their cases. */
export async function withStaleScripts(
  store: Store,
  projectId: string,
  report: RunReport,
  { tree, root }: { tree: FileTree; root: string },
): Promise<RunReport> {
  const names = report.flows.map(({ file }) => path.basename(file));
  const offered = await retryWhileStoreDown(store, () => store.flows.offered(projectId, names));
  const stale = new Map(offered.flatMap(({ name, newest, offer }) => (offer?.stale ? [[name, newest?.code]] : [])));
  return withStaleFlows(report, (file) => {
    const code = stale.get(path.basename(file));
    return code !== undefined && Buffer.from(code).equals(tree.read(path.resolve(root, file), Infinity));
  });
}
