// The reports that shards left, read back for a merge.
import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { decodeText, MaestroSmithError, parseInput, shardReportSchema } from '@maestrosmith/contracts';
import { readInput, withFileErrors } from '@maestrosmith/project';
import type { ShardReport } from '@maestrosmith/runtime';
import { REPORT_FILE } from './reports.ts';

const MAX_REPORT_BYTES = 256 * 1024 ** 2;

export interface FoundShard {
  report: ShardReport;
  /** Of its artifacts. */
  folder: string;
}

function jsonIn(file: string): { shard?: unknown } | null {
  const text = decodeText(readInput(file, MAX_REPORT_BYTES));
  try {
    return JSON.parse(text) as { shard?: unknown } | null;
  } catch {
    throw new MaestroSmithError('VALIDATION_ERROR', `${file} is not whole JSON. Run its shard again.`);
  }
}

/** A folder's own report and those of its sub-folders, among which an earlier merge's may be. */
function reportsIn(folder: string): string[] {
  const folders = [folder, ...readdirSync(folder).map((name) => path.join(folder, name))];
  return folders.map((each) => path.join(each, REPORT_FILE)).filter((file) => existsSync(file));
}

function shardsAt(given: string): FoundShard[] {
  const files = withFileErrors('read', given, () => (statSync(given).isDirectory() ? reportsIn(given) : [given]));
  return files.flatMap((file) => {
    const json = jsonIn(file);
    if (json?.shard === undefined) return [];
    const { artifactsDir, html: _html, ...report } = parseInput(shardReportSchema, json, file);
    return { report: report as unknown as ShardReport, folder: artifactsDir ?? path.dirname(file) };
  });
}

/** `paths` are shards' folders, folders of those, or what `run --shard --json` printed. */
export function readShards(paths: string[]): FoundShard[] {
  const found = [...new Set(paths)].flatMap(shardsAt);
  if (found.length > 0) return found;
  const message = `There is no report of a shard in ${paths.join(', ')}. Give the --out folders of "run --shard I/N".`;
  throw new MaestroSmithError('VALIDATION_ERROR', message);
}
