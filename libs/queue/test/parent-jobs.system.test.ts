import { type AppInput, type Diagnosis, readSettings, type RunInput, type RunReport } from '@maestrosmith/contracts';
import { memoryTree } from '@maestrosmith/flow';
import type { AppAccess } from '@maestrosmith/runtime';
import { lacks, ownDatabases } from '@maestrosmith/testing/deployment';
import { expect, inject, it, onTestFinished } from 'vitest';
import {
  createLogger,
  type DeviceHandlers,
  openBackbone,
  type Service,
  SessionChannel,
  Shutdown,
  startDeviceWorkers,
  startWorker,
  withChildren,
} from '../src/index.ts';

const APP: AppInput = { target: { device: 'phone' }, secrets: [], executor: 'builtin', envHash: '' };
const REPORT: RunReport = { status: 'passed', device: '', startedAt: '', durationMs: 0, flows: [], events: [] };
const TRIAL = { tree: memoryTree({ 'a.yaml': '' }), paths: ['/a.yaml'], root: '/' };

/** Does `work` as each of some jobs, on one phone that notes what it is asked. */
async function onOnePhone(jobs: number, work: (app: AppAccess) => Promise<unknown>) {
  const settings = readSettings({ ...(await ownDatabases(inject('servers')!)), MAESTROSMITH_LOG_LEVEL: 'silent' });
  const backbone = await openBackbone(settings, createLogger(settings));
  const noted: string[] = [];
  const handlers: DeviceHandlers = {
    run: async () => (noted.push('run'), async () => REPORT),
    async session({ id }, { signal }) {
      const channel = new SessionChannel(backbone, id);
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
    backbone,
    async (_job, { reach }) => (await work(reach(APP)), async () => ({}) as Diagnosis),
    new Shutdown().signal,
  );
  const services: Service[] = [
    await startWorker(backbone, 'live', { diagnose }, backbone.logger),
    await startDeviceWorkers(backbone, async () => [phone], handlers, backbone.logger),
    backbone,
  ];
  onTestFinished(async () => {
    for (const service of services) await service.close();
  });
  const statuses = Array.from({ length: jobs }, async () => {
    const { id } = await backbone.board.submit({
      kind: 'diagnose',
      projectId: 'p',
      requestId: 'r',
      input: APP as RunInput,
    });
    return (await backbone.board.waitFor(id, AbortSignal.timeout(60_000)))?.status;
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
