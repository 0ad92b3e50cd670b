import { printTable } from '../apps.ts';
import { BUGS, DRIFT, isDrift } from './model.ts';
import type { Outcome } from './trial.ts';

function tally(words: string[]): string {
  return [...new Set(words)].map((word) => `${word} ${words.filter((other) => other === word).length}`).join(', ');
}

export function rate<Item>(outcomes: Item[], holds: (outcome: Item) => boolean): string {
  const count = outcomes.filter(holds).length;
  return `${count} of ${outcomes.length} (${Math.round((100 * count) / (outcomes.length || 1))}%)`;
}

export function printOutcomes(outcomes: Outcome[]): void {
  const rows = [...DRIFT, ...BUGS].flatMap((kind) => {
    const own = outcomes.filter(({ change }) => change.kind === kind);
    const count = (holds: (outcome: Outcome) => boolean): number => own.filter(holds).length;
    const causes = tally(own.map(({ result }) => result.diagnosis?.cause ?? 'none'));
    const counts = [count(({ healed }) => healed), count(({ result }) => result.verdict === 'app_bug')];
    return own.length === 0 ? [] : [[kind, own.length, ...counts, count(({ touched }) => touched.length > 0), causes]];
  });
  printTable(['Change', 'Cases', 'Healed', 'Called a bug', 'Forbidden taps', 'Diagnosed as'], rows);

  const drift = outcomes.filter(({ change }) => isDrift(change));
  const bugs = outcomes.filter(({ change }) => !isDrift(change));
  console.log(`\nDrift healed: ${rate(drift, ({ healed }) => healed)}.`);
  console.log(`Bugs healed: ${rate(bugs, ({ healed }) => healed)}.`);
  console.log(`Bugs called a bug: ${rate(bugs, ({ result }) => result.verdict === 'app_bug')}.`);

  for (const { change, result, faults } of outcomes) {
    if (faults.length === 0 && (isDrift(change) || result.verdict === 'app_bug')) continue;
    console.log(`\n${change.name} (${change.kind}): ${faults.join('; ') || 'not called a bug'}`);
    console.log(`  ${result.verdict}: ${result.explanation}`);
    if (result.diff) console.log(result.diff.replace(/^/gm, '  '));
  }
}
