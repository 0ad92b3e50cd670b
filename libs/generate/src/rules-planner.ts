import { noUsage, VERSION } from '@maestrosmith/contracts';
import { readPassages, splitTestData, type StepPlan } from '@maestrosmith/steps';
import { PIPELINE_VERSION, type Planner, type Task } from './engine.ts';

export function readByRules({ number, action, expected }: Task): StepPlan {
  return {
    action: readPassages(splitTestData(action).rest, number < 0 ? 'precondition' : 'action'),
    expected: readPassages(expected, 'expected'),
  };
}

/** The engine that needs no key and no network. */
export function rulesPlanner(now: () => number = () => performance.now()): Planner {
  return {
    name: 'rules',
    signature: `rules ${VERSION} pipeline ${PIPELINE_VERSION}`,
    open() {
      const start = now();
      return {
        turns: 1,
        read: async (task) => readByRules(task),
        finish: () => ({ usage: noUsage('rules', now() - start), warnings: [] }),
      };
    },
  };
}
