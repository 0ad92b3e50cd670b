import { existsSync } from 'node:fs';
import path from 'node:path';

/** Where a public app is checked out: `<folder>/<owner>+<name>`, with the folder given on the command line. */
export function checkoutOf({ repo, commit }: { repo: string; commit: string }): string | undefined {
  const folder = process.argv[2];
  if (folder === undefined)
    throw new Error('Give the folder that holds the apps. docs/benchmarks.md says how to fill it.');
  const checkout = path.join(folder, repo.replace('/', '+'));
  if (existsSync(checkout)) return checkout;
  console.error(`Skipped: check out ${repo} at ${commit} into ${checkout}.`);
  return undefined;
}

export function printTable(head: string[], rows: (string | number)[][]): void {
  for (const row of [head, head.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
}
