import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { artifactsOf } from '@maestrosmith/contracts';
import { isInside } from '@maestrosmith/project';
import { folderOfShard, mergeShards } from '@maestrosmith/runtime';
import { keepTimes } from '../runs/past-times.ts';
import { deliver, type ReportOptions } from '../runs/reports.ts';
import { RunFolder } from '../runs/run-folder.ts';
import { type FoundShard, readShards } from '../runs/shard-reports.ts';
import type { Outcome } from '../terminal.ts';

export interface MergeOptions extends ReportOptions {
  record: boolean;
}

/** A shard keeps only the pictures that it was asked for. A link among them must not bring in another file. */
async function copyArtifacts({ report, folder }: FoundShard, to: RunFolder): Promise<void> {
  for (const { name } of artifactsOf(report)) {
    const file = new RunFolder(folder).fileOf(name);
    if (existsSync(file) && isInside(realpathSync(folder), realpathSync(file)))
      await to.saveArtifact(`${folderOfShard(report)}/${name}`, readFileSync(file));
  }
}

export async function merge(paths: string[], options: MergeOptions): Promise<Outcome> {
  const shards = readShards(paths);
  const report = mergeShards(shards.map((shard) => shard.report));
  const folder = new RunFolder(options.out);
  for (const shard of shards) await copyArtifacts(shard, folder);
  const fault = options.record && !report.faults ? keepTimes(report, process.cwd()) : undefined;
  return { ...deliver(report, folder, options), notes: fault ? [fault] : [] };
}
