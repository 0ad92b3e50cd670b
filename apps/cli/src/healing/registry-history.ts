import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { readInput } from '@maestrosmith/project';
import { MAX_REGISTRY_BYTES, readRegistry, type Registry } from '@maestrosmith/registry';

const MAX_VERSIONS = 10;

export interface HistoryOptions {
  registry?: string;
  oldRegistry?: string[];
}

/** None where there is no git, or the file is not in it. */
function committedVersions(file: string): Registry[] {
  const [cwd, name] = [path.dirname(file), `./${path.basename(file)}`];
  const git = (...args: string[]): Buffer =>
    execFileSync('git', args, { cwd, maxBuffer: MAX_REGISTRY_BYTES, stdio: ['ignore', 'pipe', 'ignore'] });
  const versions: Registry[] = [];
  try {
    const commits = git('log', `-${MAX_VERSIONS}`, '--format=%H', '--', name).toString().split('\n').filter(Boolean);
    for (const commit of commits) versions.push(readRegistry(git('show', `${commit}:${name}`), file));
  } catch {
    // The history is a help, and the live screen does without it.
  }
  return versions;
}

/** Earlier versions of the registry, newest first. */
export function registryHistory({ registry, oldRegistry }: HistoryOptions): Registry[] {
  if (oldRegistry) return oldRegistry.map((file) => readRegistry(readInput(file, MAX_REGISTRY_BYTES), file));
  return registry === undefined ? [] : committedVersions(path.resolve(registry));
}
