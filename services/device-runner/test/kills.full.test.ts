import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findChromium } from '@maestrosmith/drivers';
import { Deployment, lacks, STORES } from '@maestrosmith/testing/deployment';
import { Shop } from '@maestrosmith/testing/shop';
import { at, flow, PATIENTLY, runsOn, WAIT_FOR_GATE } from '@maestrosmith/testing/runs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const chromium = findChromium(process.env);
const PAY_THEN_WAIT = flow('tapOn: Pay now', 'assertVisible: Paid', WAIT_FOR_GATE);

for (const stores of STORES) {
  describe.skipIf(lacks(stores) || !chromium)(`runs that are cut off, on the ${stores} stores`, () => {
    let system: Deployment;
    let shop: Shop;
    let folder: string;
    const { submit, job, ended, reaches, run } = runsOn(() => system);

    beforeAll(async () => {
      shop = await Shop.open();
      folder = mkdtempSync(path.join(tmpdir(), 'maestrosmith-browser-'));
      // The real browser, behind a script that notes its processes, so that a test can kill one of them and no other.
      const script = `#!/bin/sh\necho $$ >> "${folder}/pids"\nexec "${chromium}" "$@"\n`;
      writeFileSync(`${folder}/chromium`, script, { mode: 0o755 });
      system = await Deployment.spawn(stores, {
        PATH: '/usr/bin:/bin',
        MAESTROSMITH_CHROMIUM: `${folder}/chromium`,
        MAESTROSMITH_ADB: `${folder}/no-adb`,
        MAESTROSMITH_ALLOWED_TARGETS: stores === 'servers' ? shop.origin : '',
      });
      if (stores === 'servers') await system.startProgram('device-runner');
    });
    afterAll(async () => {
      await system?.close();
      shop.close();
      rmSync(folder, { recursive: true });
    });

    it('fails the run whose browser dies, and no other', async () => {
      const customers = [shop.customer('gate'), shop.customer('gate')];
      const ids = await Promise.all(customers.map((customer) => submit(at(customer, flow(WAIT_FOR_GATE)))));
      await Promise.all(ids.map((id) => reaches(id, 'extendedWaitUntil')));
      process.kill(Number(readFileSync(`${folder}/pids`, 'utf8').trim().split('\n').at(-1)), 'SIGKILL');
      expect(await Promise.race(ids.map(ended))).toMatchObject({
        status: 'failed',
        result: { flows: [{ failure: { kind: 'device' } }] },
      });
      for (const customer of customers) customer.openGate();
      expect((await Promise.all(ids.map(ended))).map(({ status }) => status).sort()).toEqual(['failed', 'succeeded']);
      expect((await run(at(shop.customer(), flow('assertVisible: Shop')))).status).toBe('succeeded');
    });

    it('never runs again a flow whose worker was killed after the payment, but runs one that had not begun', async () => {
      const [payer, other, waiting] = [shop.customer('gate'), shop.customer('gate'), shop.customer()];
      const ids = [await submit(at(payer, PAY_THEN_WAIT)), await submit(at(other, PAY_THEN_WAIT))];
      await Promise.all(ids.map((id) => reaches(id, 'extendedWaitUntil')));
      const queued = await submit(at(waiting, flow('assertVisible: Shop')));
      await system.stopProgram(system.runner, 'SIGKILL');
      payer.openGate();
      await system.startProgram(system.runner);

      expect(await ended(ids[0]!)).toMatchObject({
        status: 'failed',
        error: { code: 'RUN_INTERRUPTED', message: expect.stringMatching(/step 4 of flow\.yaml.*not run again/) },
      });
      expect([payer.visits, payer.charges, (await ended(queued)).status]).toEqual([1, 1, 'succeeded']);
      await ended(ids[1]!);
    });

    it('keeps the results of a suite whose runner is killed, runs the rest, and repeats none', async () => {
      const payer = shop.customer('gate');
      const flows = [flow(), PAY_THEN_WAIT, PAY_THEN_WAIT, flow()];
      const files = Object.fromEntries(flows.map((yaml, number) => [`${number}.yaml`, yaml]));
      const id = await submit({ files, paths: Object.keys(files), retries: 2, target: { url: payer.url } });
      await expect.poll(() => payer.charges, PATIENTLY).toBe(2);
      await system.stopProgram(system.runner, 'SIGKILL');
      await system.startProgram(system.runner);

      const lost = { status: 'failed', error: expect.stringContaining('not run again') };
      expect(await ended(id)).toMatchObject({
        error: { code: 'RUN_INTERRUPTED' },
        result: { flows: [{ status: 'passed' }, lost, lost, { status: 'passed' }] },
      });
      expect([payer.visits, payer.charges]).toEqual([4, 2]);
    });

    it('at SIGTERM stops a run that will not end, and says so in its report', async () => {
      const payer = shop.customer('gate');
      const id = await submit(at(payer, PAY_THEN_WAIT));
      await reaches(id, 'extendedWaitUntil');
      expect(await system.stopProgram(system.runner)).toBe(0);
      await system.startProgram(system.runner, { MAESTROSMITH_RUN_TIMEOUT_SECONDS: '2' });
      expect(await job(id)).toMatchObject({
        error: { code: 'RUN_INTERRUPTED' },
        result: { flows: [{ status: 'failed', error: expect.stringContaining('shut down') }] },
      });
      expect(payer.charges).toBe(1);

      const files = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [`${name}.yaml`, flow(WAIT_FOR_GATE)]));
      const late = await run({ ...at(shop.customer('gate'), ''), yaml: undefined, files, paths: Object.keys(files) });
      expect(late).toMatchObject({ status: 'failed', error: { code: 'RUN_TIMEOUT' }, result: { status: 'failed' } });
      expect(late.result.flows[0].status).toBe('failed');
      expect(late.result.flows[4]).toMatchObject({
        status: 'cancelled',
        error: expect.stringContaining('not started'),
      });
    });
  });
}
