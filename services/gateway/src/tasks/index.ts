// Whatever a request may need much time or memory for.
import { type CaseFile, readCases, type ReadOptions } from '@maestrosmith/cases';
import { decodeText, type Lessons } from '@maestrosmith/contracts';
import { taskRunner } from '@maestrosmith/jobs';
import { StepBook } from '@maestrosmith/steps';
import { installedPath } from '@maestrosmith/store';
import { registryTasks } from './registries.ts';
import { flowsOf } from './run-flows.ts';
import { suiteTasks } from './suite.ts';
import { validate } from './validation.ts';

const ADVICE = { column: (field: string): string => `name the ${field} column`, sheet: 'name the sheet' };

export const tasks = {
  ...registryTasks,
  ...suiteTasks,
  decodeText,
  validate,
  flowsOf,
  checkStepBook: (book: Lessons): void => void StepBook.check(book),
  readCases: ({ bytes, name, options }: { bytes: Uint8Array; name: string; options: ReadOptions }): CaseFile =>
    readCases(bytes, name, options, ADVICE),
};

export const runTask = taskRunner(installedPath('dist', 'gateway-tasks.js'), tasks);
