// The benchmark on three small apps of our own, which have ids and registries. The kinds are model-labelled.
import { Runner } from '@maestrosmith/drivers';
import { clinicChanges } from './changes/clinic.ts';
import { shopChanges } from './changes/shop.ts';
import { walletChanges } from './changes/wallet.ts';
import { type App, type Change, changed, isDrift } from './model.ts';
import { play, type Played } from './play.ts';
import { printOutcomes } from './report.ts';
import { sideBySide } from './side-by-side.ts';
import type { Outcome } from './trial.ts';

/** What each flow does on the unchanged app, where it has to pass. */
async function baseline(runner: Runner, app: App, width: number): Promise<Map<string, Played>> {
  const runs = new Map<string, Played>();
  const flows = Object.keys(app.files).flatMap((file) => (file.startsWith('flows/') ? `/${file}` : []));
  await sideBySide(flows, width, async (flow) => {
    const played = await play(runner, app, flow);
    if (!played.passed) throw new Error(`${flow} fails on the unchanged app: ${played.error}`);
    runs.set(flow, played);
  });
  return runs;
}

async function check(runner: Runner, change: Change): Promise<void> {
  const { passed, error } = await play(runner, changed(change), change.flow);
  console.log(`${change.name}: ${passed ? 'DOES NOT FAIL' : error}`);
  if (passed) process.exitCode = 1;
}

export async function healFixtures(
  filter: RegExp,
  width: number,
  onlyCheck: boolean,
  withRecord: boolean,
): Promise<void> {
  const changes = [...walletChanges, ...shopChanges, ...clinicChanges].filter(
    ({ name, kind }) => filter.test(name) || filter.test(kind),
  );
  if (changes.length === 0) throw new Error(`No change has a name or kind that matches ${filter}.`);
  const runner = new Runner({ env: process.env, allowed: { origins: [], loopback: true } });
  try {
    const meant = new Map<App, Map<string, Played>>();
    for (const app of new Set(changes.map((change) => change.app))) meant.set(app, await baseline(runner, app, width));
    if (onlyCheck) await sideBySide(changes, width, (change) => check(runner, change));
    else {
      const { tryChange } = await import('./trial.ts');
      const outcomes = new Map<Change, Outcome>();
      await sideBySide(changes, width, async (change) => {
        const { taps = [], record } = meant.get(change.app)?.get(change.flow) ?? {};
        const outcome = await tryChange(runner, change, taps, withRecord ? record : undefined);
        outcomes.set(change, outcome);
        console.error(`${outcomes.size}/${changes.length} ${change.name}: ${outcome.result.verdict}`);
      });
      const all = changes.flatMap((change) => outcomes.get(change) ?? []);
      printOutcomes(all);
      if (all.some(({ change, healed, touched }) => touched.length > 0 || (healed && !isDrift(change))))
        process.exitCode = 1;
    }
  } finally {
    await runner.close();
  }
}
