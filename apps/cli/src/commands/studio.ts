import { existsSync } from 'node:fs';
import path from 'node:path';
import { chooseEngine } from '@maestrosmith/claude';
import {
  countVerdicts,
  type EngineName,
  MaestroSmithError,
  parseInput,
  portSchema,
  readSettings,
  VERDICTS,
} from '@maestrosmith/contracts';
import { appIdFor, Workbench } from '@maestrosmith/generate';
import { diskTree, readCatalog, readLessons } from '@maestrosmith/project';
import { secretsAmong } from '@maestrosmith/runtime';
import { StepBook } from '@maestrosmith/steps';
import { queueOf } from '@maestrosmith/suite';
import { AppMapFile } from '../app-map-file.ts';
import { interruptionOf, readTarget, runnerFor, type TargetOptions } from '../runs/target.ts';
import { startStudio } from '../serve/studio-server.ts';
import { casesIn, folderStore } from '../studio/folder-store.ts';
import { type Opener, Sessions } from '../studio/sessions.ts';
import { Ledger, LEDGER_FILE } from '../suite/ledger.ts';
import { Replies } from '../suite/replies.ts';
import { preconditionsOf, readOwnSubflows, subflowsFor } from '../suite/subflows.ts';
import { asLines, count, type Outcome, type Terminal } from '../terminal.ts';

export interface StudioOptions extends TargetOptions {
  registry?: string;
  engine?: EngineName;
  port: string;
}

function wrongCall(message: string): MaestroSmithError {
  return new MaestroSmithError('VALIDATION_ERROR', message);
}

export async function studio(dir: string, options: StudioOptions, terminal: Terminal): Promise<Outcome> {
  const folder = path.resolve(dir);
  const { url, device } = options;
  if (!existsSync(path.join(folder, LEDGER_FILE)))
    throw wrongCall(
      `${folder} is no workspace: it has no ${LEDGER_FILE}. Name the folder that "generate CASES --out DIR" wrote.`,
    );
  if (url === undefined && device === undefined)
    throw wrongCall('Say where the app is, with --url ADDRESS or --device ID.');
  const port = parseInput(portSchema, options.port, '--port');
  const target = readTarget(options, terminal);
  const catalog = readCatalog(options.registry);
  const engine = await chooseEngine(readSettings(terminal.env), options.engine);
  const secrets = secretsAmong(target.env, target.secrets);
  const runner = runnerFor(options, terminal);
  if (url !== undefined) runner.checkUrl(url);

  const open: Opener = (key, signal, onView) => {
    const ledger = new Ledger(folder);
    const suite = casesIn(folder, ledger);
    const stored = suite.find((each) => each.key === key);
    if (!stored) throw new MaestroSmithError('NOT_FOUND', `The workspace no longer has the case ${key}.`);
    const { testCase, flow } = stored;
    const mapFile = new AppMapFile(folder);
    const { map } = mapFile;
    const book = new StepBook(readLessons(diskTree(), folder, folder));
    const subflows = subflowsFor(preconditionsOf(testCase, { book }), readOwnSubflows(folder, ledger), suite);
    const replies = new Replies(folder, Object.values(secrets)).open(key);
    // The page has the screen, so no picture is kept.
    const control = { signal, emit: () => {}, saveArtifact: async () => {} };
    const bench = new Workbench({
      testCase,
      appId: appIdFor(flow, url),
      engine,
      app: runner.access({ ...target, catalog }, control),
      store: folderStore(folder, { key, testCase, engine, catalog, map }),
      context: { catalog, map, subflows, signal, calls: replies.calls, values: Object.values(target.env) },
      variables: Object.keys(target.env),
      secrets,
      pictures: true,
      onView,
    });
    const closed = (): void => {
      mapFile.save();
      replies.keep();
    };
    return { bench, closed };
  };

  const queue = (): ReturnType<typeof queueOf> => queueOf(casesIn(folder));
  const { cases } = queue();
  const sessions = new Sessions(open);
  const server = await startStudio({
    port,
    sessions,
    queue: () => ({ ...queue(), folder, app: url ?? device ?? '' }),
    onFault: (error) => terminal.err(asLines([error.stack ?? error.message])),
  });
  const stopping = interruptionOf(terminal);
  const stop = async (): Promise<void> => {
    await new Promise((resolve) => stopping.addEventListener('abort', resolve));
    await Promise.all([server.close(), sessions.close()]).finally(() => runner.close());
  };
  const counts = countVerdicts(cases.map(({ verdict }) => verdict));
  const verdicts = VERDICTS.flatMap((verdict) => (counts[verdict] > 0 ? `${counts[verdict]} ${verdict}` : []));
  return {
    ok: true,
    json: { url: server.url, folder, verdicts: counts },
    text: asLines([
      `${count(cases.length, 'case')}: ${verdicts.join(', ')}`,
      `Open the workbench: ${server.url}`,
      'Ctrl-C stops.',
    ]),
    done: stop(),
  };
}
