import { inspect } from 'node:util';
import { BANK_REGISTRY, LOGIN_CASE } from '@maestrosmith/testing/bank';
import { Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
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
