import type { ErrorCode, FieldProblem } from '@maestrosmith/contracts';
import { asWords } from '../ui/format.ts';

const PROBLEMS_SHOWN = 5;

export interface Refusal {
  code: string;
  message: string;
  details?: unknown;
}

/** The labels of the pages' fields, by the end of the API's path, where they are not just its last name as words. */
const LABELS: Record<string, string> = {
  'gitlab.host': 'GitLab address',
  'gitlab.projectId': 'GitLab project',
  'gitlab.jobName': 'CI job',
  'testCase.id': 'Case id',
  'target.url': 'Address of the app',
  target: 'Address of the app',
  projectId: 'Project name',
  expected: 'Expected result',
  budgetUsd: 'Budget in USD',
  env: 'Variables',
  name: 'File name',
  query: 'Search',
  scriptIds: 'Selected flows',
  code: 'The flow',
  yaml: 'The flow',
  existingYaml: 'The flow',
  files: 'The flow',
};

/** The gateway's messages for these tell a program what to send. */
const BY_CODE: Partial<Record<ErrorCode, string>> = {
  UNAUTHORIZED: 'Your sign-in has run out. Sign in again.',
  CSRF_ERROR: 'Your sign-in with TestForge is incomplete. Sign in there again.',
  FORBIDDEN: 'Your key may not do this. Sign in with one that may.',
  NOT_FOUND: 'It may have expired, or the address may be wrong.',
};

/** "testCase.steps.0.action" as "Action 1". */
function labelOf(field: string): string {
  // What follows `env` is the user's own name.
  const parts = field.startsWith('env.') ? ['env'] : field.split('.');
  const isPlace = (part: string): boolean => /^\d+$/.test(part);
  const names = parts.filter((part) => !isPlace(part));
  const last = names.at(-1) ?? '';
  const known = [names.slice(-2).join('.'), last].find((end) => Object.hasOwn(LABELS, end));
  const label = LABELS[known ?? ''] ?? asWords(last.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`));
  const place = parts.findLast(isPlace);
  return place === undefined ? label : `${label} ${Number(place) + 1}`;
}

export function problemsOf({ code, details }: Refusal): FieldProblem[] {
  return code === 'VALIDATION_ERROR' && Array.isArray(details) ? (details as FieldProblem[]) : [];
}

/** An error of the API or of a job, in the words of the pages. */
export function wordsOf(error: Refusal): string {
  const { code, message, details } = error;
  // Only a wait that was given up names a job. A job's own deadline does not.
  if (code === 'JOB_TIMEOUT' && details) return 'This takes longer than the page waits. It goes on, and Jobs lists it.';
  const lines = problemsOf(error).map((problem) =>
    [labelOf(problem.field), problem.message].filter(Boolean).join(': '),
  );
  if (lines.length === 0) return BY_CODE[code as ErrorCode] ?? message;
  const more = lines.length - PROBLEMS_SHOWN;
  return [...lines.slice(0, PROBLEMS_SHOWN), ...(more > 0 ? [`And ${more} more.`] : [])].join('\n');
}
