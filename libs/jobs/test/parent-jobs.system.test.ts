import { type AppInput, type Diagnosis, readSettings, type RunInput, type RunReport } from '@maestrosmith/contracts';
import { memoryTree } from '@maestrosmith/flow';
import type { Service } from '@maestrosmith/queue';
import type { AppAccess } from '@maestrosmith/runtime';
import { ownDatabases } from '@maestrosmith/testing/databases';
import { lacks } from '@maestrosmith/testing/deployment';
import { expect, inject, it, onTestFinished } from 'vitest';
import type { DeviceHandlers } from '../src/devices/device-jobs.ts';
import { startDeviceWorkers } from '../src/devices/device-workers.ts';
import { openInfrastructure } from '../src/infrastructure.ts';
import { Shutdown } from '../src/job-limits.ts';
import { startWorker } from '../src/job-worker.ts';
import { withChildren } from '../src/live/parent-jobs.ts';
import { SessionChannel } from '../src/live/session-channel.ts';
import { createLogger } from '../src/service-process.ts';

const APP: AppInput = { target: { device: 'phone' }, secrets: [], executor: 'builtin', envHash: '' };
const REPORT: RunReport = { status: 'passed', device: '', startedAt: '', durationMs: 0, flows: [], events: [] };
const TRIAL = { tree: memoryTree({ 'a.yaml': '' }), paths: ['/a.yaml'], root: '/' };

/** Does `work` as each of some jobs, on one phone that notes what it is asked. */
async function onOnePhone(jobs: number, work: (app: AppAccess) => Promise<unknown>) {
  const settings = readSettings({ ...(await ownDatabases(inject('servers')!)), MAESTROSMITH_LOG_LEVEL: 'silent' });
  const infrastructure = await openInfrastructure(settings, createLogger(settings));
  const noted: string[] = [];
  const handlers: DeviceHandlers = {
    run: async () => (noted.push('run'), async () => REPORT),
    async session({ id }, { signal }) {
      const channel = new SessionChannel(infrastructure, id);
      noted.push('open');
      await channel.send('reply', 0, { ready: true });
      await channel.receive('order', 1, signal);
      noted.push('close');
      return async () => ({ turns: 0 });
    },
  };
  const allowed = { origins: [], loopback: false };
  const phone = { id: 'phone', platform: 'android', name: '', runner: '', slots: 1, executors: [], allowed };
  const diagnose = withChildren<'diagnose'>(
    infrastructure,
    async (_job, { reach }) => (await work(reach(APP)), async () => ({}) as Diagnosis),
    new Shutdown().signal,
  );
  const services: Service[] = [
    await startWorker(infrastructure, 'live', { diagnose }, infrastructure.logger),
    await startDeviceWorkers(infrastructure, async () => [phone], handlers, infrastructure.logger),
    infrastructure,
  ];
  onTestFinished(async () => {
    for (const service of services) await service.close();
  });
  const statuses = Array.from({ length: jobs }, async () => {
    const { id } = await infrastructure.board.submit({
      kind: 'diagnose',
      projectId: 'p',
      requestId: 'r',
      input: APP as RunInput,
    });
    return (await infrastructure.board.waitFor(id, AbortSignal.timeout(60_000)))?.status;
  });
  return { noted, statuses: await Promise.all(statuses) };
}

it.skipIf(lacks('servers'))('lets jobs share a phone, though they run with a session still open', async () => {
  const { noted, statuses } = await onOnePhone(2, (app) => app.open('a.b').then(() => app.run(TRIAL)));
  expect(statuses).toEqual(['succeeded', 'succeeded']);
  expect(noted.join(' ')).toMatch(/^(?:(?:open close|run) ?){4}$/);
});

it.skipIf(lacks('servers'))('ends a session that its job left open', async () => {
  const { noted, statuses } = await onOnePhone(2, (app) => app.open('a.b'));
  expect(statuses).toEqual(['succeeded', 'succeeded']);
  await expect.poll(() => noted, { timeout: 60_000 }).toEqual(['open', 'close', 'open', 'close']);
});
