import path from 'node:path';
import type { FileChange, RunReport } from '@maestrosmith/contracts';
import { type HealFiles, isInside } from '@maestrosmith/project';
import type { PatrolAccess } from './access.ts';
import { runToItsEnd } from './diagnose.ts';
import { testSources } from './sources.ts';

type Results = Pick<RunReport, 'flows'>;

function passedIn({ flows }: Results): string[] {
  return flows.filter(({ status }) => status === 'passed').map(({ name }) => name);
}

/** The tests of a file that passed once, and no longer do. */
export function lostBetween(before: Results, after: Results): string[] {
  // Two tests may have one name.
  const passes = (report: Results, name: string): number => passedIn(report).filter((each) => each === name).length;
  return passedIn(before).filter((name) => passes(after, name) < passes(before, name));
}

/** Rule 4: the other tests that a change can reach. A run takes minutes, so the rest are left alone. */
export class RegressionCheck {
  private readonly access: PatrolAccess;
  private readonly files: HealFiles;
  private readonly test: string;
  private readonly before = new Map<string, RunReport>();

  constructor(access: PatrolAccess, files: HealFiles, test: string) {
    this.access = access;
    this.files = files;
    this.test = test;
  }

  /** Runs them on the unchanged files. Gives one that could not be run at all, and so could not show a regression. */
  async learn(changes: FileChange[]): Promise<string | undefined> {
    for (const test of this.reachedBy(changes)) {
      const report = this.before.get(test) ?? (await runToItsEnd(this.access, test));
      if (report.flows.some(({ failure }) => failure?.kind === 'device' || failure?.kind === 'forbidden')) return test;
      this.before.set(test, report);
    }
    return undefined;
  }

  async recheck(changes: FileChange[]): Promise<{ rechecked: string[]; regressions: string[] }> {
    const rechecked: string[] = [];
    const regressions: string[] = [];
    for (const test of this.reachedBy(changes)) {
      const before = this.before.get(test);
      if (!before || passedIn(before).length === 0) continue;
      rechecked.push(test);
      if (lostBetween(before, await runToItsEnd(this.access, test)).length > 0) regressions.push(test);
    }
    return { rechecked, regressions };
  }

  private reachedBy(changes: FileChange[]): string[] {
    const { access, files } = this;
    const changed = changes.map(({ file }) => files.realPath(path.resolve(files.root, file)));
    const inApp = changed.some((file) => isInside(files.realPath(path.join(access.project, 'lib')), file));
    const uses = (test: string): boolean =>
      testSources(access, test).some((file) => changed.includes(files.realPath(file)));
    return access.tests().filter((test) => test !== this.test && (inApp || uses(test)));
  }
}
