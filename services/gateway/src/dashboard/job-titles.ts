import path from 'node:path';
import type { Job, JobInputs, JobKind, JobResults, JobSummary, RunInput } from '@maestrosmith/contracts';
import type { Store } from '@maestrosmith/store';
import { LRUCache } from 'lru-cache';

/** A list would otherwise read every file that came with its runs. */
const LARGEST_INPUT_BYTES = 256 * 1024;
const LONGEST_TITLE = 160;

type Listed = Omit<JobSummary, 'title'> & Pick<Job, 'result'>;
type Subject = Pick<JobSummary, 'title' | 'target'>;

function countOf({ progress }: Listed, noun: string): string {
  if (!progress) return `Several ${noun}s`;
  return `${progress.total.toLocaleString('en')} ${noun}${progress.total === 1 ? '' : 's'}`;
}

function testOf({ paths, patrolTest }: RunInput): string | undefined {
  const [only = ''] = paths;
  return patrolTest ?? (paths.length === 1 && /\.ya?ml$/i.test(only) ? path.basename(only) : undefined);
}

function titleOf(job: Listed, input: JobInputs[JobKind] | undefined): string {
  if (job.kind === 'sync') return 'Registry from GitLab';
  if (job.kind === 'batch') return countOf(job, 'test case');
  if (job.kind === 'estimate') return 'Cost of a batch';
  if (input && 'title' in input) return input.title;
  if (input && 'instruction' in input) return input.instruction;
  if (input && 'inputMethod' in input)
    return (input.inputMethod === 'test_case' ? input.testCase?.title : input.description) ?? '';
  const test = input && 'paths' in input ? testOf(input) : undefined;
  if (test !== undefined) return test;
  if (job.kind === 'run') return countOf(job, 'flow');
  const { length = 0 } = input && 'paths' in input ? input.paths : [];
  return length > 1 ? `${length} flows` : 'Flows';
}

export function subjectOf(job: Listed, input: JobInputs[JobKind] | undefined): Subject {
  const title = titleOf(job, input);
  return {
    title: title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE).toWellFormed()}…` : title,
    target: input && 'target' in input ? input.target : undefined,
  };
}

/** What "succeeded" does not say. */
function outcomeOf({ kind, result }: Listed): string | undefined {
  if (!result) return undefined;
  if (kind === 'diagnose') return (result as JobResults['diagnose']).cause;
  if (kind === 'generate') return (result as JobResults['generate']).verdict;
  if (kind === 'workbench') return (result as JobResults['workbench']).verdict;
  if ('diff' in result) return result.review === 'pending' ? 'needs_review' : (result.review ?? result.verdict);
  return 'unresolved' in result && Array.isArray(result.unresolved) && result.unresolved.length > 0
    ? 'unresolved'
    : undefined;
}

/** Gives the function that says of each job what it is about. */
export function summariser(store: Store): (jobs: Listed[]) => Promise<JobSummary[]> {
  const subjects = new LRUCache<string, Subject>({ max: 5000 });
  return async (jobs) => {
    const unread = jobs.filter(({ id }) => !subjects.has(id)).map(({ id }) => id);
    const inputs = await store.overview.jobs.inputs(unread, LARGEST_INPUT_BYTES);
    return jobs.map((job) => {
      const input = inputs.get(job.id) as JobInputs[JobKind] | undefined;
      const subject = subjects.get(job.id) ?? subjectOf(job, input);
      if (job.progress) subjects.set(job.id, subject);
      const { result: _result, ...light } = job;
      return { ...light, ...subject, outcome: outcomeOf(job) };
    });
  };
}
