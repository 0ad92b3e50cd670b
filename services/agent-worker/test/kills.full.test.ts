import { findChromium } from '@maestrosmith/drivers';
import { ChangingSite } from '@maestrosmith/testing/changing-site';
import { Deployment, lacks } from '@maestrosmith/testing/deployment';
import { PATIENTLY, runsOn } from '@maestrosmith/testing/runs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { liveWorkOn, onePlaceEach } from './live-kit.ts';

describe.skipIf(lacks('servers') || !findChromium(process.env))('work on a live app', () => {
  it('frees the browser of a killed agent-worker, and does not redo its job', async () => {
    const site = await ChangingSite.open();
    onTestFinished(() => site.close());
    const system = await Deployment.spawn('servers', onePlaceEach(site));
    onTestFinished(() => system.close());
    await system.startProgram('device-runner');
    const { ended, devices } = runsOn(() => system);
    const { partsOf, holdingSession, expectBrowserFree } = liveWorkOn(
      () => system,
      () => site,
    );

    const { id, page } = await holdingSession();
    await system.stopProgram('agent-worker', 'SIGKILL');
    expect((await ended(id)).error).toMatchObject({
      code: 'RUN_INTERRUPTED',
      message: expect.stringContaining('agent-worker was lost'),
    });
    await expect.poll(() => partsOf(id), PATIENTLY).toMatchObject([{ status: 'cancelled' }]);
    await system.startProgram('agent-worker');
    await expectBrowserFree();
    expect([page.visits, (await devices())[0].running]).toEqual([1, 0]);
  });
});
