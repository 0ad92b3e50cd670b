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
import { readCatalog } from '@maestrosmith/project';
import { queueOf } from '@maestrosmith/suite';
import { interruptionOf, readTarget, runnerFor, type TargetOptions } from '../runs/target.ts';
import { startStudio } from '../serve/studio-server.ts';
import { setupIn } from '../studio/case-setup.ts';
import { casesIn } from '../studio/folder-store.ts';
import { type Opener, Sessions } from '../studio/sessions.ts';
import { ledgerIn } from '../suite/manage.ts';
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
  ledgerIn(folder);
  if (url === undefined && device === undefined)
    throw wrongCall('Say where the app is, with --url ADDRESS or --device ID.');
  const port = parseInput(portSchema, options.port, '--port');
  const target = readTarget(options, terminal);
  const catalog = readCatalog(options.registry);
  const engine = await chooseEngine(readSettings(terminal.env), options.engine);
  const runner = runnerFor(options, terminal);
  if (url !== undefined) runner.checkUrl(url);

  const open: Opener = (key, signal, onView) => {
    const stored = casesIn(folder).find((each) => each.key === key);
    if (!stored) throw new MaestroSmithError('NOT_FOUND', `The workspace no longer has the case ${key}.`);
    const parts = { appId: appIdFor(stored.flow, url), engine, catalog, runner, target, signal };
    const { setup, closed } = setupIn(folder, stored, parts);
    return { bench: new Workbench({ ...setup, trustsStored: true, pictures: true, onView }), closed };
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
