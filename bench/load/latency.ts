import { fileURLToPath } from 'node:url';
import type { Deployment } from '@maestrosmith/testing/deployment';
import { WatchedProcess } from '@maestrosmith/testing/processes';
import { printTable } from '../apps.ts';
import { race } from '../timing.ts';
import { call, generateBody } from './requests.ts';

const BARE = fileURLToPath(new URL('bare.ts', import.meta.url));

/** One request at a time, taking turns with the baseline. */
export async function measureLatency({ url, env }: Deployment, rounds: number): Promise<void> {
  const [worker, server] = ['worker', 'server'].map(
    (role) => new WatchedProcess(process.execPath, ['--import', 'tsx', BARE, role], { env }),
  );
  try {
    const [, bare] = (await Promise.all([server!.prints(/ready at (\S+)/), worker!.prints(/ready/)]))[0];
    let made = 0;
    const jobId = await call(`${url}/api/maestro/generate`, generateBody(made++));
    const contenders = {
      bareJob: () => call(`${bare}/job`, generateBody(0)),
      generate: () => call(`${url}/api/maestro/generate`, generateBody(made++)),
    };
    const readers = { bareRow: () => call(`${bare}/row`), status: () => call(`${url}/api/jobs/${jobId}`) };
    // The first races only warm both sides up.
    await race(rounds, contenders).then(() => race(rounds, readers));
    const ms = { ...(await race(rounds, contenders)), ...(await race(rounds, readers)) };
    const row = (name: string, ours: number, theirs: number): string[] => [
      name,
      ours.toFixed(2),
      theirs.toFixed(2),
      `${(ours / theirs).toFixed(1)}x`,
    ];
    printTable(
      ['Request', 'Median, ms', 'Bare, ms', 'Ratio'],
      [row('A rules generate', ms.generate, ms.bareJob), row("A job's status", ms.status, ms.bareRow)],
    );
  } finally {
    await Promise.all([worker!.stop(), server!.stop()]);
  }
}
