// Who knows a job's id need not know its variables, and a flow can show them. So they are used again only as they were.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { MaestroSmithError, type RunInput, type SentFiles } from '@maestrosmith/contracts';
import { memoryPath, relativeName } from '@maestrosmith/flow';
import type { ClaimedJob, Repositories, Vault } from '@maestrosmith/store';
import { envOf } from './run-input.ts';

/** All that decides where the values of variables end up. */
export type Trial = Pick<RunInput, 'files' | 'paths' | 'root' | 'target' | 'patrolTest'>;

function nameIn({ root }: Trial, file: string): string {
  return relativeName(memoryPath(root), memoryPath(file));
}

function filesOf(trial: Trial): [string, SentFiles[string]][] {
  return Object.entries(trial.files).map(([file, content]) => [nameIn(trial, file), content]);
}

function isWithin(folder: string, file: string): boolean {
  return path.posix.relative(folder, file).split('/')[0] !== '..';
}

/** How a trial differs from an earlier job's. What a heal with the same variables made of its files counts as the same. */
export async function differenceFrom(store: Repositories, job: ClaimedJob, trial: Trial): Promise<string | undefined> {
  const earlier = job.input as RunInput;
  if (!isDeepStrictEqual(earlier.target, trial.target)) return 'this is another target';
  if (earlier.patrolTest !== trial.patrolTest) return 'this is another test';
  const places = earlier.paths.map((file) => nameIn(earlier, file));
  const stranger = trial.paths
    .map((file) => nameIn(trial, file))
    .find((file) => !places.some((place) => isWithin(place, file)));
  if (stranger !== undefined) return `${stranger} was not one of them`;

  const known = new Map(filesOf(earlier));
  const changed = filesOf(trial).filter(([name, content]) => !isDeepStrictEqual(known.get(name), content));
  if (changed.length === 0) return undefined;
  const fixes = (await store.secrets.healsSince(job, earlier.envHash))
    .filter(({ target }) => isDeepStrictEqual(target, earlier.target))
    .flatMap(({ result }) => [result, ...(result.groups ?? [])].flatMap(({ changes }) => changes));
  const [edited] =
    changed.find(([name, text]) => !fixes.some(({ file, after }) => file === name && after === text)) ?? [];
  return edited === undefined ? undefined : `${edited} has another text now`;
}

export function envRefusal(jobId: string, env: Record<string, string>, why: string): MaestroSmithError {
  const names = Object.keys(env).join(', ');
  const message = `The variables of job ${jobId} (${names}) ${why}. Start a new job, and give them again in "env".`;
  return new MaestroSmithError('CONFLICT', message);
}

/**
 * The variables of a job that follows an earlier one: those that are given, or else the stored ones. The two are never
 * mixed, as a given value may be an expression or an address.
 */
export async function envAfter(
  store: Repositories,
  vault: Vault,
  job: ClaimedJob,
  trial: Trial,
  given: Record<string, string> = {},
): Promise<Record<string, string>> {
  if (Object.keys(given).length > 0) return given;
  const stored = envOf(job, vault);
  const difference = Object.keys(stored).length > 0 && (await differenceFrom(store, job, trial));
  if (difference) throw envRefusal(job.id, stored, `go only to the same flows and target, and ${difference}`);
  return stored;
}
