// The benchmark on web builds of public Flutter apps.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import { sideBySide } from '../side-by-side.ts';
import { type Change, changedScript, flowFileOf, repairedFlow } from './changes.ts';
import { faultsOf, harmsOf, printTrials, type Trial } from './report.ts';
import { originalScript, type Setup, Stage } from './stage.ts';
import { checkChange, outcomeSchema, tryChange } from './trial.ts';

/**
 * A flow's changes share its green run and its address, so they take turns. Flows go side by side, the busiest first.
 * Tells whether every flow's work came to its end.
 */
async function eachChange(
  changes: Change[],
  setup: Setup,
  work: (stage: Stage, change: Change) => Promise<void>,
): Promise<boolean> {
  // A slip in the data shows before any browser starts.
  for (const change of changes) {
    void new Script(changedScript(originalScript(setup, change), change), { filename: change.id });
    repairedFlow(change);
  }
  const ofFlow = (change: Change): Change[] => changes.filter((other) => flowFileOf(other) === flowFileOf(change));
  const firsts = changes.filter((change) => ofFlow(change)[0] === change);
  const busiestFirst = firsts.toSorted((a, b) => ofFlow(b).length - ofFlow(a).length);
  let isWhole = true;
  await sideBySide(busiestFirst, setup.width, async (first) => {
    try {
      await Stage.afterGreenRun(setup, first, async (stage) => {
        for (const change of ofFlow(first)) await work(stage, change);
      });
    } catch (error) {
      isWhole = false;
      console.log(`NOT MEASURED, from ${first.app}/${first.flow}: ${error instanceof Error ? error.message : error}`);
    }
  });
  return isWhole;
}

export async function checkPublicApps(changes: Change[], setup: Setup): Promise<boolean> {
  let isSound = true;
  const isWhole = await eachChange(changes, setup, async (stage, change) => {
    const { failures, faults } = await checkChange(stage, change, path.join(setup.out, 'check', change.id));
    console.log(`${change.id}: ${faults.length === 0 ? 'sound' : `UNSOUND: ${faults.join('; ')}`}`);
    console.log(`  The green run pressed: ${stage.green.join(' | ')}`);
    for (const failure of failures) console.log(failure.replace(/^/gm, '  '));
    isSound &&= faults.length === 0;
  });
  return isWhole && isSound;
}

export async function healPublicApps(changes: Change[], setup: Setup): Promise<boolean> {
  const folderOf = ({ id }: Change): string => path.join(setup.out, setup.withRecord ? 'record' : 'no-record', id);
  const fileOf = (change: Change): string => path.join(folderOf(change), 'outcome.json');
  const trials = new Map<Change, Trial>();
  for (const change of changes.filter((each) => setup.reuse && existsSync(fileOf(each))))
    trials.set(change, { change, ...outcomeSchema.parse(JSON.parse(readFileSync(fileOf(change), 'utf8'))) });

  const untried = changes.filter((change) => !trials.has(change));
  const isWhole = await eachChange(untried, setup, async (stage, change) => {
    const outcome = await tryChange(stage, change, folderOf(change));
    writeFileSync(fileOf(change), JSON.stringify(outcome, undefined, 2));
    const trial = { change, ...outcome };
    trials.set(change, trial);
    console.error(`${trials.size}/${changes.length} ${change.id}: ${[trial.verdict, ...faultsOf(trial)].join('; ')}`);
  });

  const all = changes.flatMap((change) => trials.get(change) ?? []);
  printTrials(all);
  if (!isWhole) console.log(`\n${changes.length - all.length} of ${changes.length} changes were not measured.`);
  return isWhole && all.flatMap(harmsOf).length === 0;
}
