import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { LEDGER_FILE, type RunReport, withStaleFlows } from '@maestrosmith/contracts';
import { withFileErrors } from '@maestrosmith/project';

/** Loading the suite's policy would slow every run, and most ledgers have nothing for it to judge. */
function mayHaveStaleFlows(folder: string): boolean {
  const file = path.join(folder, LEDGER_FILE);
  return existsSync(file) && /"(?:offer|stale)":/.test(withFileErrors('read', file, () => readFileSync(file, 'utf8')));
}

/** Says which of a run's flows their workspace has kept from an earlier wording of their cases. */
export async function withStaleOnes(report: RunReport, root: string): Promise<RunReport> {
  const folders = new Set(report.flows.map(({ file }) => path.dirname(path.resolve(root, file))));
  const stale = new Set<string>();
  for (const folder of [...folders].filter(mayHaveStaleFlows)) {
    const { Ledger } = await import('../suite/ledger.ts');
    for (const name of new Ledger(folder).staleFlows()) stale.add(path.join(folder, name));
  }
  return withStaleFlows(report, (file) => stale.has(path.resolve(root, file)));
}
