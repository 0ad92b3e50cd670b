import {
  type DeviceOffer,
  readSettings,
  type RunInput,
  type RunReport,
  type SyncResult,
} from '@maestrosmith/contracts';
import type { Service } from '@maestrosmith/queue';
import { Cable } from '@maestrosmith/testing/cable';
import { ownDatabases } from '@maestrosmith/testing/databases';
import { lacks } from '@maestrosmith/testing/deployment';
import { Redis } from 'ioredis';
import { describe, expect, inject, it, onTestFinished } from 'vitest';
import type { DeviceHandler } from '../src/devices/device-jobs.ts';
import { startDeviceWorkers } from '../src/devices/device-workers.ts';
import { deviceQueue } from '../src/devices/devices.ts';
import { openInfrastructure } from '../src/infrastructure.ts';
import { type Handler, startWorker } from '../src/job-worker.ts';
import { enforceDeadlinesAndExpiry, expireOldJobs } from '../src/recovery/deadlines-and-expiry.ts';
import { createLogger } from '../src/service-process.ts';
import { timings } from './timings.ts';

const PATIENTLY = { timeout: 60_000 };
const DAY_MS = 86_400_000;
const SYNCED: SyncResult = { success: true, widgetCount: 0, version: '', fetchedAt: '' };
const REPORT: RunReport = { status: 'passed', device: '', startedAt: '', durationMs: 0, flows: [], events: [] };
const allowed = { origins: [], loopback: false };
const WEB: DeviceOffer = { id: 'web', platform: 'web', name: '', runner: 'r', slots: 2, executors: [], allowed };

async function open() {
  const urls = await ownDatabases(inject('servers')!);
  const cable = await Cable.to(urls.DATABASE_URL!);
  const settings = readSettings({ ...urls, DATABASE_URL: cable.url, MAESTROSMITH_LOG_LEVEL: 'silent' });
  const clock = { aheadMs: 0 };
  const infrastructure = await openInfrastructure(settings, createLogger(settings), {
    now: () => new Date(Date.now() + clock.aheadMs),
    timings,
  });
  const redis = new Redis(urls.REDIS_URL!);
  const services: Service[] = [];
  onTestFinished(async () => {
    await Promise.all(services.map((service) => service.close()));
    await infrastructure.close();
    redis.disconnect();
    cable.pull();
  });
  const { board, store, logger } = infrastructure;
  const from = { projectId: 'p', requestId: 'r' };
  return {
    ...infrastructure,
    infrastructure,
    cable,
    clock,
    redis,
    services,
    sync: async () => (await board.submit({ ...from, kind: 'sync', input: { projectId: 'p' } })).id,
    run: async () => (await board.submit({ ...from, kind: 'run', input: {} as RunInput, device: 'web' })).id,
    syncer: async (sync: Handler<'sync'>) => services.push(await startWorker(infrastructure, 'sync', { sync }, logger)),
    runner: async (run: DeviceHandler<'run'>) =>
      services.push(await startDeviceWorkers(infrastructure, async () => [WEB], { run }, logger)),
    becomes: (id: string, status: string) =>
      expect.poll(async () => (await store.jobs.get(id))?.status, PATIENTLY).toBe(status),
  };
}

/** A run that is on the app until the test lets it go. */
function heldRun() {
  const state = { starts: 0, letGo: () => {} };
  const released = new Promise<void>((resolve) => (state.letGo = resolve));
  const run: DeviceHandler<'run'> = async (_job, { touchApp }) => {
    await touchApp();
    state.starts++;
    await released;
    return async () => REPORT;
  };
  return { state, run };
}

describe.skipIf(lacks('servers'))('the record as the truth', () => {
  it('does the jobs that an emptied Redis has forgotten, each once', async () => {
    const { sync, syncer, redis, becomes } = await open();
    const [ids, done] = [[await sync(), await sync()], [] as string[]];
    await redis.flushdb();
    await syncer(async ({ id }) => (done.push(id), async () => SYNCED));
    for (const id of ids) await becomes(id, 'succeeded');
    expect(done.toSorted()).toEqual(ids);
  });

  it('lets a run go on when a second ticket for it reaches another runner', async () => {
    const { run, runner, redis, board, becomes, store } = await open();
    const held = heldRun();
    await runner(held.run);
    await runner(held.run);
    const id = await run();
    await expect.poll(() => held.state.starts, PATIENTLY).toBe(1);
    expect(await store.backlog.load()).toMatchObject([{ queue: 'web', status: 'running', count: 1 }]);
    const name = deviceQueue('web');
    await redis.flushdb();
    for (let round = 0; round < 4; round++) {
      await board.enqueue(name, [{ id, kind: 'run', requestId: 'r' }]);
      await expect.poll(async () => (await board.queue(name)).getJobState(id), PATIENTLY).toBe('unknown');
    }
    held.state.letGo();
    await becomes(id, 'succeeded');
    expect(held.state.starts).toBe(1);
  });

  it('keeps the report of a run that ends while PostgreSQL is away', async () => {
    const { run, runner, cable, store, becomes } = await open();
    const held = heldRun();
    await runner(held.run);
    const id = await run();
    await expect.poll(() => held.state.starts, PATIENTLY).toBe(1);
    cable.pull();
    held.state.letGo();
    for (let round = 0; round < 20; round++) await expect(store.ping()).rejects.toThrow(Error);
    await cable.plug();
    await becomes(id, 'succeeded');
  });

  it('tries a job again after an unexpected error, and gives up on a lasting one', async () => {
    const { sync, syncer, store, becomes } = await open();
    const [passing, lasting] = [await sync(), await sync()];
    await syncer(async ({ id, attempts }) => {
      if (id === lasting || attempts === 1) throw new Error('connection lost');
      return async () => SYNCED;
    });
    await becomes(passing, 'succeeded');
    await becomes(lasting, 'failed');
    expect(await store.jobs.getWithInput(lasting)).toMatchObject({ attempts: 3, error: { code: 'INTERNAL_ERROR' } });
  });

  it('gives jobs that have lost two workers a turn each, and fails only one that has lost four', async () => {
    const { sync, syncer, store, becomes } = await open();
    const [guilty, ...innocent] = [await sync(), await sync(), await sync()];
    // No lease has that name, so each claim is of a worker that died.
    const lose = async (id: string, workers: number) => {
      for (let lost = 0; lost < workers; lost++) await store.jobs.claim(id, new Date(), 'dead');
    };
    await lose(guilty, 4);
    for (const id of innocent) await lose(id, 2);
    const fresh = await sync();
    const held = { started: [] as string[], letGo: () => {} };
    const released = new Promise<void>((resolve) => (held.letGo = resolve));
    onTestFinished(held.letGo);
    await syncer(async ({ id }) => {
      held.started.push(id);
      if (innocent.includes(id)) await released;
      return async () => SYNCED;
    });
    await becomes(fresh, 'succeeded');
    await expect.poll(() => held.started.length, PATIENTLY).toBeGreaterThan(1);
    const attempts = await Promise.all(innocent.map(async (id) => (await store.jobs.getWithInput(id))?.attempts));
    expect(attempts.toSorted()).toEqual([2, 3]);
    held.letGo();
    for (const id of innocent) await becomes(id, 'succeeded');
    await becomes(guilty, 'failed');
    expect(held.started).not.toContain(guilty);
  });

  it('ends a job at its deadline, and later deletes first its files and then the job', async () => {
    const { infrastructure, sync, store, transport, clock, services, logger, becomes } = await open();
    const id = await sync();
    await store.artifacts.save(id, 'a.png', 'image/png', new Uint8Array(1));
    await store.flows.identify('p', [{ key: 'k', name: 'a.yaml', marks: [] }]);
    const version = { jobId: id, code: 'b', engine: 'rules', testCaseId: null, edited: false, healed: false };
    const flow = await store.flows.change((await store.flows.get('p', 'k'))!, { version });
    services.push(enforceDeadlinesAndExpiry(infrastructure, logger));
    clock.aheadMs = 1.01 * DAY_MS;
    await becomes(id, 'failed');
    expect((await store.jobs.get(id))?.error?.code).toBe('JOB_TIMEOUT');

    const leftAfter = async (days: number) => {
      clock.aheadMs = days * DAY_MS;
      await expireOldJobs(infrastructure);
      const [files, events] = [await store.artifacts.list(id), await transport.readEvents(id, 0)];
      return [files.length > 0, events.length > 0, (await store.jobs.get(id)) !== undefined];
    };
    const said = (days: number) => JSON.stringify({ at: new Date(Date.now() + days * DAY_MS).toISOString() });
    await store.jobEvents.append('chat:old', said(0), said(22));
    await store.jobEvents.append('chat:new', said(0), said(24));
    expect(await leftAfter(30)).toEqual([true, true, true]);
    expect([await store.jobEvents.read('chat:old', 0), await store.jobEvents.read('chat:new', 0)]).toMatchObject([
      [],
      { length: 2 },
    ]);
    expect(await leftAfter(32)).toEqual([false, true, true]);
    expect(await leftAfter(92)).toEqual([false, false, false]);
    expect(await store.flows.get('p', 'k')).toEqual(flow);
  });
});
