import { createHash } from 'node:crypto';
import type { FlowRecord, FlowReport, Script } from '@maestrosmith/contracts';
import { type FileTree, FlowLibrary, flowName, memoryPath, memoryTree, relativeName } from '@maestrosmith/flow';
import { parseRecord, printRecord, recordToKeep } from '@maestrosmith/runtime';
import type { Repositories } from '@maestrosmith/store';

/** The stored records of the flows that came with a job. `file` is absolute, in their tree. */
export interface JobRecords {
  lastGreen(file: string, platform: string): Promise<FlowRecord | undefined>;
  keep(file: string, report: FlowReport): Promise<void>;
}

/** Flows that are sent as text all have one path, so the name counts too. Both outlast a flow's versions. */
function keyOf(library: FlowLibrary, root: string, file: string): string {
  return createHash('sha256')
    .update(JSON.stringify([relativeName(root, file), flowName(library.load(file))]))
    .digest('hex');
}

/** A script's records follow it to its new name. */
export async function moveRecords(
  { greenRecords }: Repositories,
  { projectId, name, code }: Script,
  oldName: string,
): Promise<void> {
  const keyAs = (file: string): string =>
    keyOf(new FlowLibrary(memoryTree({ [file]: code })), memoryPath(''), memoryPath(file));
  if (name !== oldName) await greenRecords.move(projectId, keyAs(oldName), keyAs(name));
}

export function recordsOfJob(
  { greenRecords }: Repositories,
  projectId: string,
  { tree, root }: { tree: FileTree; root: string },
): JobRecords {
  const library = new FlowLibrary(tree);
  const flowOf = (file: string): string => keyOf(library, root, file);

  async function lastGreen(file: string, platform: string): Promise<FlowRecord | undefined> {
    const text = await greenRecords.get({ projectId, flow: flowOf(file), platform });
    return text === undefined ? undefined : parseRecord(text, 'The stored record');
  }

  return {
    lastGreen,
    async keep(file, report) {
      const kept = await recordToKeep(report, (platform) => lastGreen(file, platform));
      if (kept)
        await greenRecords.put({ projectId, flow: flowOf(file), platform: kept.platform }, printRecord(kept.record));
    },
  };
}
