import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { TestCase } from '@maestrosmith/contracts';
import { filesUnder, relativeName } from '@maestrosmith/flow';
import { setupFileOf, SUBFLOW_FOLDER, type Subflows, tasksOf } from '@maestrosmith/generate';
import { diskTree, withFileErrors } from '@maestrosmith/project';
import { signInSetup, type SuiteEntry } from '@maestrosmith/suite';
import type { Ledger } from './ledger.ts';
import { textDigest } from './write-suite.ts';

/** The sub-flows of a workspace that a person wrote or changed. The others are made again with its flows. */
export function readOwnSubflows(out: string, ledger: Ledger): Subflows {
  const folder = path.resolve(out, SUBFLOW_FOLDER);
  const files = existsSync(folder) ? [...filesUnder(diskTree(), folder)].filter((file) => /\.ya?ml$/.test(file)) : [];
  const texts = files.map(
    (file) =>
      [relativeName(path.resolve(out), file), withFileErrors('read', file, () => readFileSync(file, 'utf8'))] as const,
  );
  return new Map(texts.filter(([name, text]) => textDigest(text) !== ledger.files.get(name)));
}

/** What a case can be set up with: the team's own sub-flows, and a sign-in that an earlier case has shown. */
export function subflowsFor(testCase: TestCase, own: Subflows, suite: SuiteEntry[]): Subflows | undefined {
  const preconditions = tasksOf({ testCase, includeAssertions: false }).filter(({ number }) => number < 0);
  if (preconditions.length === 0) return undefined;
  const subflows = new Map(own);
  for (const { action } of preconditions) {
    const file = setupFileOf(action);
    const signIn = own.has(file) ? undefined : signInSetup(action, suite);
    if (signIn !== undefined) subflows.set(file, signIn);
  }
  return subflows;
}
