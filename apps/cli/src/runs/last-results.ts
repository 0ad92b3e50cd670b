// How each flow's last run from this folder ended. Each has a file of its own, so runs at once lose nothing.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { rootCause, type RunReport } from '@maestrosmith/contracts';
import { keepOutOfGit, PRIVATE_FOLDER, writeOutput } from '@maestrosmith/project';

const FOLDER = path.join(PRIVATE_FOLDER, 'last-results');

export interface LastResult {
  /** Absolute, as are `paths`. */
  file: string;
  passed: boolean;
  /** What its run was given. A folder among them may put the flow in an order. */
  paths: string[];
}

function entryOf(file: string): string {
  return path.join(FOLDER, `${createHash('sha256').update(file).digest('hex').slice(0, 32)}.json`);
}

function read(entry: string): LastResult | undefined {
  try {
    const result = JSON.parse(readFileSync(entry, 'utf8')) as LastResult;
    return existsSync(result.file) && Array.isArray(result.paths) ? result : undefined;
  } catch {
    return undefined;
  }
}

export function lastResultOf(file: string): LastResult | undefined {
  return read(entryOf(file));
}

export function lastResults(): LastResult[] {
  return existsSync(FOLDER) ? readdirSync(FOLDER).flatMap((name) => read(path.join(FOLDER, name)) ?? []) : [];
}

/** A folder that cannot be written to fails no run. Gives why, if so. */
export function keepResults(
  { flows }: RunReport,
  { root, paths }: { root: string; paths: string[] },
): string | undefined {
  try {
    keepOutOfGit(PRIVATE_FOLDER);
    for (const flow of flows) {
      const file = path.resolve(root, flow.file);
      const result: LastResult = { file, passed: flow.status === 'passed', paths };
      writeOutput(entryOf(file), JSON.stringify(result));
    }
    return undefined;
  } catch (error) {
    return `--last-failed will not know of this run. ${rootCause(error)}`;
  }
}
