import type { Judged } from '../../tools/maestro/judge.ts';
import { printTable } from '../apps.ts';

function countsOf(flows: Judged[]): number[] {
  const portable = flows.filter(({ there }) => there.passed);
  // A flow that fails under Maestro anyway would agree on every changed app, and so is not counted.
  const changed = portable.flatMap((flow) => flow.changed);
  const failHere = changed.filter(({ here }) => !here.passed);
  return [
    flows.length,
    portable.length,
    flows.filter(({ there }) => there.crashed).length,
    changed.length,
    failHere.length,
    failHere.filter(({ there }) => !there.passed && !there.crashed).length,
    changed.filter(({ here, there }) => here.passed && !there.passed).length,
  ];
}

/** How often the real Maestro gives our verdict, by app, and then each flow on which it does not. */
export function printAgreement(byApp: Map<string, Judged[]>): void {
  const all = [...byApp.values()].flat();
  console.log();
  printTable(
    [
      'Cases',
      'Verified',
      'Pass under Maestro',
      'Maestro broke down',
      'Changed apps',
      'Fail here',
      'Those that fail there',
      'Fail only there',
    ],
    [...[...byApp].map(([app, flows]) => [app, ...countsOf(flows)]), ['**All**', ...countsOf(all)]],
  );
  for (const { name, there, changed } of all) {
    if (!there.passed) console.log(`Fails under Maestro: ${name}: ${there.error}`);
    for (const trial of there.passed ? changed : [])
      if (trial.there.crashed) console.log(`Maestro broke down: ${name}, with ${trial.change}: ${trial.there.error}`);
      else if (trial.here.passed !== trial.there.passed)
        console.log(
          `Fails only ${trial.here.passed ? 'there' : 'here'}: ${name}, with ${trial.change}: ${trial.here.error ?? trial.there.error}`,
        );
  }
}
