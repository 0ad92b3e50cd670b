import { toWords } from '@maestrosmith/language';
import { readPreconditions, signedInAs } from '@maestrosmith/steps';
import type { PlanRequest, Task } from './engine.ts';
import { fileStem } from './file-name.ts';

export const SUBFLOW_FOLDER = 'subflows';

/** What a case asks for, in order: the preconditions that a clean start does not meet, then its steps. */
export function tasksOf({ testCase, includeAssertions }: PlanRequest): Task[] {
  const { open } = readPreconditions(testCase.preconditions ?? '');
  const steps = testCase.steps.toSorted((a, b) => a.order - b.order);
  return [
    ...open.map((action, at) => ({ number: -1 - at, order: 0, action, expected: '' })),
    ...steps.map((step, at) => ({ ...step, number: at + 1, expected: includeAssertions ? step.expected : '' })),
  ];
}

/** The sub-flow of a workspace in which a team writes how to bring about a precondition. */
export function setupFileOf(precondition: string): string {
  const who = signedInAs(precondition);
  return `${SUBFLOW_FOLDER}/${fileStem(who === undefined ? precondition : ['logged in', ...toWords(who)].join(' '))}.yaml`;
}
