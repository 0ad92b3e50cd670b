// The records of flows' last passing runs, as files beside the flows.
import { existsSync, lstatSync, readdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { decodeText, type FlowRecord, type FlowReport, MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import { MAX_RECORD_BYTES, parseRecord, printRecord, recordToKeep } from '@maestrosmith/runtime';
import { readInput, writeOutput } from './files.ts';

export const GREEN_FOLDER = '.maestrosmith-green';

function fileOf(flow: string, platform: string): string {
  return path.join(path.dirname(flow), GREEN_FOLDER, `${path.basename(flow)}.${platform}.json`);
}

/** Throws for one that is damaged. */
export function readGreenRecord(flow: string, platform: string): FlowRecord | undefined {
  const file = fileOf(flow, platform);
  return existsSync(file) ? parseRecord(decodeText(readInput(file, MAX_RECORD_BYTES)), file) : undefined;
}

/** Writes a file of that folder. Never throws, and gives why it could not write. */
export function writeBesideFlows(file: string, text: string): string | undefined {
  try {
    // A link that came with a checkout must not lead the write to another file.
    const link = [path.dirname(file), file].find((each) =>
      lstatSync(each, { throwIfNoEntry: false })?.isSymbolicLink(),
    );
    if (link) throw new MaestroSmithError('VALIDATION_ERROR', `${link} is a link. Delete it.`);
    writeOutput(file, text);
    return undefined;
  } catch (error) {
    return rootCause(error);
  }
}

/** Leaves the file alone unless the run passed and saw something new. Never throws, and gives why it could not write. */
export async function keepGreenRecord(flow: string, report: FlowReport): Promise<string | undefined> {
  const kept = await recordToKeep(report, (platform) => readGreenRecord(flow, platform));
  const fault = kept && writeBesideFlows(fileOf(flow, kept.platform), printRecord(kept.record));
  return (
    fault && `The record of this passing run was not kept, so a later failure cannot be compared with it. ${fault}`
  );
}

/** For a flow that gets another name in its folder. */
export function moveGreenRecords(flow: string, name: string): void {
  const folder = path.join(path.dirname(flow), GREEN_FOLDER);
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  for (const record of readdirSync(folder)) {
    const platform = path.extname(path.basename(record, '.json')).slice(1);
    const file = path.join(folder, record);
    if (file === fileOf(flow, platform)) renameSync(file, fileOf(path.join(path.dirname(flow), name), platform));
  }
}
