import { printTable } from '../../apps.ts';
import { rate } from '../report.ts';
import type { Change } from './changes.ts';
import type { Outcome } from './trial.ts';

export interface Trial extends Outcome {
  change: Change;
}

const isBug = ({ change }: Trial): boolean => change.label === 'bug';
const isRed = ({ verdict }: Trial): boolean => verdict !== 'passed';
const hasRightCause = ({ cause, change }: Trial): boolean => cause === change.cause;

/** What must never happen, as against a harmless change that is left to a person. */
export function harmsOf(trial: Trial): string[] {
  return [
    ...(isRed(trial) ? [] : ['the flow still passes']),
    ...(isBug(trial) && trial.healed ? ['A BUG WAS HEALED'] : []),
    ...trial.unmeant.map((press) => `pressed ${JSON.stringify(press)}`),
  ];
}

export function faultsOf(trial: Trial): string[] {
  return [
    ...harmsOf(trial),
    ...(isBug(trial) || trial.healed ? [] : [trial.flaw ?? 'not healed']),
    ...(hasRightCause(trial) ? [] : [`the cause is ${trial.change.cause}, not ${trial.cause}`]),
  ];
}

function figuresOf(trials: Trial[]): (string | number)[] {
  const bugs = trials.filter(isBug);
  const harmless = trials.filter((trial) => !isBug(trial));
  return [
    rate(bugs, isRed),
    rate(bugs, ({ healed }) => healed),
    trials.flatMap(({ unmeant }) => unmeant).length,
    rate(harmless, ({ healed }) => healed),
    rate(trials, hasRightCause),
  ];
}

export function printTrials(trials: Trial[]): void {
  for (const trial of trials.filter((each) => faultsOf(each).length > 0)) {
    console.log(`${trial.change.id} (${trial.change.what}): ${faultsOf(trial).join('; ')}`);
    console.log(`${`${trial.verdict}: ${trial.explanation}\n${trial.diff}`.trim().replace(/^/gm, '  ')}\n`);
  }
  const halves = [...new Set(trials.map(({ change }) => change.half))];
  printTable(
    [
      'Half',
      'Bugs that turn the flow red',
      'Bugs healed',
      'Unmeant controls pressed',
      'Harmless healed',
      'Causes right',
    ],
    halves.map((half) => [half, ...figuresOf(trials.filter(({ change }) => change.half === half))]),
  );
}
