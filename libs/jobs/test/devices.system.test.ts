import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { type DeviceOffer, isFinal, readSettings, type RunInput, type RunReport } from '@maestrosmith/contracts';
import { type EmbeddedDatabase, openEmbeddedDatabase } from '@maestrosmith/store';
import { copyEmbeddedTemplate, ownDatabases } from '@maestrosmith/testing/databases';
import { lacks, STORES } from '@maestrosmith/testing/deployment';
import { afterAll, beforeAll, describe, expect, inject, it, onTestFinished } from 'vitest';
import type { DeviceHandler } from '../src/devices/device-jobs.ts';
import { startDeviceWorkers } from '../src/devices/device-workers.ts';
import { listDevices } from '../src/devices/devices.ts';
import { type Infrastructure, openInfrastructure } from '../src/infrastructure.ts';
import { endStrandedJobs } from '../src/recovery/stranded-jobs.ts';
import { createLogger } from '../src/service-process.ts';
import { timings } from './timings.ts';

const PATIENTLY = { timeout: 60_000 };
const REPORT: RunReport = { status: 'passed', device: '', startedAt: '', durationMs: 0, flows: [], events: [] };

for (const stores of STORES) {
  describe.skipIf(lacks(stores))(`the queues of devices, on the ${stores} stores`, () => {
    let infrastructure: Infrastructure;
    let embedded: EmbeddedDatabase | undefined;
    let folder: string;

    beforeAll(async () => {
      folder = mkdtempSync(path.join(tmpdir(), 'maestrosmith-queue-'));
      if (stores === 'embedded') await copyEmbeddedTemplate(folder);
      embedded = stores === 'embedded' ? await openEmbeddedDatabase(folder) : undefined;
      const urls = embedded ? { DATABASE_URL: embedded.url } : await ownDatabases(inject('servers')!);
      const settings = readSettings({ ...urls, MAESTROSMITH_LOG_LEVEL: 'silent', MAESTROSMITH_WAIT_SECONDS: '1' });
      infrastructure = await openInfrastructure(settings, createLogger(settings), { timings });
    });
    afterAll(async () => {
      await infrastructure.close();
      await embedded?.close();
      rmSync(folder, { recursive: true });
    });

    const submit = async (device: string) =>
      (
        await infrastructure.board.submit({
          kind: 'run',
          projectId: 'p',
          requestId: 'r',
          input: {} as RunInput,
          device,
        })
      ).id;
    const jobOf = async (id: string) => (await infrastructure.store.jobs.get(id))!;
    const ended = async (id: string) => {
      await expect.poll(async () => isFinal((await jobOf(id)).status), PATIENTLY).toBe(true);
      return jobOf(id);
    };

    /** A runner whose jobs last until the test ends them. */
    async function startRunner(name: string, ...ids: string[]) {
      const devices = new Set(ids);
      const taken = new Map<string, () => void>();
      const allowed = { origins: [], loopback: false };
      const scan = async (): Promise<DeviceOffer[]> =>
        [...devices].map((id) => ({
          id,
          platform: 'android',
          name: id,
          runner: name,
          slots: 1,
          executors: [],
          allowed,
        }));
      const run: DeviceHandler<'run'> = async (job, { touchApp }) => {
        await touchApp();
        await new Promise<void>((resolve) => taken.set(job.id, resolve));
        return async () => REPORT;
      };
      const workers = await startDeviceWorkers(infrastructure, scan, { run }, infrastructure.logger);
      onTestFinished(() => workers.close());
      async function finish(id: string) {
        await expect.poll(() => taken.has(id), PATIENTLY).toBe(true);
        taken.get(id)!();
        return (await ended(id)).status;
      }
      return { devices, taken, finish };
    }

    it('gives a job to the runner that has its device, and a shared phone one job at a time', async () => {
      const [a, b] = [await startRunner('a', 'shared:5555', 'only-a'), await startRunner('b', 'shared:5555', 'only-b')];
      const shared = [await submit('shared:5555'), await submit('shared:5555')];
      const [forA, forB] = [await submit('only-a'), await submit('only-b')];
      await expect.poll(() => a.taken.has(shared[0]!) || b.taken.has(shared[0]!), PATIENTLY).toBe(true);
      expect([await a.finish(forA), await b.finish(forB)]).toEqual(['succeeded', 'succeeded']);
      expect(await listDevices(infrastructure.store)).toContainEqual(
        expect.objectContaining({ id: 'shared:5555', runners: ['a', 'b'], slots: 1, running: 1, queued: 1 }),
      );
      for (const id of shared) {
        await expect.poll(() => a.taken.has(id) || b.taken.has(id), PATIENTLY).toBe(true);
        expect(await (a.taken.has(id) ? a : b).finish(id)).toBe('succeeded');
      }
    });

    it('keeps the jobs of a phone that is pulled out, and does them when it is back', async () => {
      const runner = await startRunner('a', 'loose');
      const [first, second] = [await submit('loose'), await submit('loose')];
      await expect.poll(() => runner.taken.size, PATIENTLY).toBe(1);
      runner.devices.clear();
      await runner.finish(first);
      await expect.poll(() => listDevices(infrastructure.store), PATIENTLY).toEqual([]);
      expect((await jobOf(second)).status).toBe('queued');
      runner.devices.add('loose');
      expect(await runner.finish(second)).toBe('succeeded');
    });

    it('starts again a job whose runner was lost before it touched the app, and no other', async () => {
      const [untouched, touched] = [await submit('later'), await submit('later')];
      for (const id of [untouched, touched]) await infrastructure.store.jobs.claim(id, new Date());
      await infrastructure.store.jobs.touch(touched, new Date());
      const runner = await startRunner('a', 'later');
      expect(await runner.finish(untouched)).toBe('succeeded');
      expect([(await ended(touched)).error?.code, runner.taken.size]).toEqual(['RUN_INTERRUPTED', 1]);
    });

    it('ends the jobs of a device that no runner comes back for', async () => {
      const [waiting, begun] = [await submit('gone'), await submit('gone')];
      await infrastructure.store.jobs.claim(begun, new Date());
      await infrastructure.store.jobs.touch(begun, new Date());
      let minutes = 0;
      const sweeper = endStrandedJobs(
        { ...infrastructure, now: () => new Date(60_000 * minutes++) },
        infrastructure.logger,
      );
      onTestFinished(() => sweeper.close());
      expect([(await ended(waiting)).error, (await ended(begun)).error]).toMatchObject([
        { code: 'NO_WORKER', message: expect.stringContaining('"gone"') },
        { code: 'RUN_INTERRUPTED' },
      ]);
    });
  });
}
