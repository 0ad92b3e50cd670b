import { inspect } from 'node:util';
import { findChromium } from '@maestrosmith/drivers';
import { BANK_REGISTRY, LOGIN_CASE } from '@maestrosmith/testing/bank';
import { Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { servePages } from '@maestrosmith/testing/pages';
import { unzipSync } from 'fflate';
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

describe('the client', () => {
  it('takes a project, whatever its name, from a registry to mended scripts', async () => {
    const project = smith.project('a/b & c?');
    expect(await project.registry()).toEqual({ cached: false });
    const first = await project.uploadRegistry(BANK_REGISTRY);
    expect((await project.widgets('otp')).map(({ eventName }) => eventName)).toEqual(['ResendOTP', 'Login_OTP']);

    const order = { appId, testCase: LOGIN_CASE };
    const flow = await project.generate(order, { idempotencyKey: 'once' });
    expect((await project.generate(order, { idempotencyKey: 'once' })).scriptId).toBe(flow.scriptId);
    expect(flow.usage.costUsd).toBe(0);
    expect((await smith.script(flow.scriptId)).code).toBe(flow.yaml);
    expect((await project.validate({ yaml: flow.yaml })).valid).toBe(true);
    const edited = await project.edit({ existingYaml: flow.yaml, instruction: 'Add a screenshot at the end' });
    expect(edited.yaml).toContain('takeScreenshot');
    expect((await project.coverage()).untouchedWidgets.map(({ eventName }) => eventName)).toContain('Logout');

    await project.uploadRegistry(JSON.parse(JSON.stringify(BANK_REGISTRY).replace('LoginAttempt', 'login_attempt')));
    expect((await project.registryVersions()).total).toBe(2);
    expect((await project.impact(first.versionId)).affected).toHaveLength(1);
    expect((await project.applyRenames(first.versionId)).stored).toHaveLength(1);
    expect((await project.scripts({ limit: 1 })).data[0]?.code).toContain('login_attempt');
  });

  it('turns a spreadsheet into a workspace', async () => {
    const project = smith.project('sheet');
    await project.uploadRegistry(BANK_REGISTRY);
    const sheet = new TextEncoder().encode('Title,Steps,Expected\nHelp,Tap Login help,\nLeave,Tap Logout,\n');
    const { cases } = await smith.readCases('cases.csv', sheet);
    expect((await project.estimateBatch({ appId, cases })).toGenerate).toBe(2);
    const batch = await project.startBatch({ appId, cases });
    expect((await batch.ended()).result).toMatchObject({ generated: 2, failed: 0 });
    expect((await smith.batchCases(batch.id)).data.map(({ title }) => title)).toEqual(['Help', 'Leave']);
    expect(Object.keys(unzipSync(await smith.batchWorkspace(batch.id))).join()).toContain('config.yaml');
    expect((await smith.jobs({ projectId: 'sheet', kind: 'batch' })).data.map(({ id }) => id)).toEqual([batch.id]);
  });

  it("throws the gateway's code, and never shows the token", async () => {
    await expect(smith.job('../maestro/commands').get()).rejects.toMatchObject({ code: 'NOT_FOUND' });
    const stranger = new MaestroSmith({ url: deployment.url, token: 'wrong' });
    await expect(stranger.devices()).rejects.toMatchObject({ code: 'UNAUTHORIZED' });
    expect(() => new MaestroSmith({ url: deployment.url, token: 'a\nb' })).toThrow(/line break/);
    expect(inspect(smith.project('x'), { depth: 9, showHidden: true })).not.toContain(TOKEN);
    expect(await smith.project('bare').sync()).toMatchObject({ success: false, error: expect.any(String) });
  });
});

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
