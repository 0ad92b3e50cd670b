import { findChromium } from '@maestrosmith/drivers';
import { BANK_REGISTRY } from '@maestrosmith/testing/bank';
import { Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { servePages } from '@maestrosmith/testing/pages';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { automate, connect } from '../../../examples/testforge/automation.ts';
import { MaestroSmith } from '../src/index.ts';

const appId = BANK_REGISTRY.appId;
let deployment: Deployment;
let smith: MaestroSmith;

beforeAll(async () => {
  deployment = await Deployment.start('embedded', { PATH: process.env.PATH ?? '' });
  smith = new MaestroSmith({ url: deployment.url, token: TOKEN });
});
afterAll(() => deployment.close());

describe.skipIf(!findChromium(process.env))("the example of TestForge's backend", () => {
  const page = (button: string) => `<button onclick="out.textContent = 'Welcome'">${button}</button><p id=out></p>`;
  const steps = [
    { order: 1, action: 'Open app', expected: '' },
    { order: 2, action: 'Tap "Open settings"', expected: '"Welcome" is shown' },
  ];
  const order = { projectId: 'forge', appId, testCase: { id: 'TC-9', title: 'Settings', steps }, revision: 1 };

  it('passes on the app, and gets a repair to approve once the app has changed', async () => {
    const [forge, lines] = [connect(deployment.url, TOKEN), [] as string[]];
    const before = await servePages(page('Open settings'));
    const passed = await automate(forge, { ...order, appUrl: before.url }, (line) => lines.push(line));
    expect(passed.outcome).toBe('passed');
    expect(lines.join()).toContain('Open settings');

    const after = await servePages(page('Open the settings'));
    const failed = await automate(forge, { ...order, appUrl: after.url }, () => {});
    if (failed.outcome !== 'failed') throw new Error(failed.outcome);
    expect(failed.heal?.diff).toContain('Open the settings');
    expect((await forge.approveHeal(failed.healId, failed.heal!.approval!)).applied).toBe(true);

    const [run] = (await smith.jobs({ projectId: 'forge', kind: 'run', status: 'failed' })).data;
    const picture = (await smith.job(run!.id).artifacts()).find(({ name }) => name.endsWith('.png'))!;
    expect((await smith.job(run!.id).artifact(picture.name)).length).toBe(picture.size);
    expect(await smith.job(run!.id).report('junit.xml')).toContain('<failure');
  });
});
