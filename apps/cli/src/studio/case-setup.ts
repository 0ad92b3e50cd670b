import type { Runner } from '@maestrosmith/drivers';
import type { SuiteCase, WorkbenchSetup } from '@maestrosmith/generate';
import { diskTree, readLessons } from '@maestrosmith/project';
import type { Catalog } from '@maestrosmith/registry';
import { secretsAmong } from '@maestrosmith/runtime';
import { StepBook } from '@maestrosmith/steps';
import { AppMapFile } from '../app-map-file.ts';
import type { Target } from '../runs/target.ts';
import { Ledger } from '../suite/ledger.ts';
import { Replies } from '../suite/replies.ts';
import { preconditionsOf, readOwnSubflows, subflowsFor } from '../suite/subflows.ts';
import { casesIn, folderStore } from './folder-store.ts';

interface Parts extends Pick<WorkbenchSetup, 'appId' | 'engine'> {
  catalog?: Catalog;
  runner: Runner;
  target: Target;
  signal: AbortSignal;
}

/** What a workbench on a case of a workspace is made of. `closed` keeps what it has learnt, once it has closed. */
export function setupIn(
  folder: string,
  { key, testCase }: SuiteCase,
  { appId, engine, catalog, runner, target, signal }: Parts,
): { setup: WorkbenchSetup; closed(): void } {
  const ledger = new Ledger(folder);
  const mapFile = new AppMapFile(folder);
  const { map } = mapFile;
  const secrets = secretsAmong(target.env, target.secrets);
  const book = new StepBook(readLessons(diskTree(), folder, folder));
  const subflows = subflowsFor(
    preconditionsOf(testCase, { book }),
    readOwnSubflows(folder, ledger),
    casesIn(folder, ledger),
  );
  const replies = new Replies(folder, Object.values(secrets)).open(key);
  // Whoever works at it has the screen, so no picture is kept.
  const control = { signal, emit: () => {}, saveArtifact: async () => {} };
  const setup = {
    testCase,
    appId,
    engine,
    app: runner.access({ ...target, catalog }, control),
    store: folderStore(folder, { key, testCase, engine, catalog, map }),
    context: { catalog, map, subflows, signal, calls: replies.calls, values: Object.values(target.env) },
    variables: Object.keys(target.env),
    secrets,
  };
  const closed = (): void => {
    mapFile.save();
    replies.keep();
  };
  return { setup, closed };
}
