import { type Surroundings, taskRunner } from '@maestrosmith/jobs';
import { installedPath } from '@maestrosmith/store';
import { compareWithVersion, type Question } from '@maestrosmith/suite/record';

export const tasks = {
  compare: (question: Question, { store }: Surroundings) => compareWithVersion(store, question),
};

export const runTask = taskRunner(installedPath('dist', 'registry-worker-tasks.js'), tasks);
