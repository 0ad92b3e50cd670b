import { Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { type GitLabStandIn, startGitLabStandIn } from '@maestrosmith/testing/gitlab';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { cli } from './cli.ts';

const REGISTRY = { appId: 'app', version: '1', widgets: [{ eventName: 'Login', file: 'login.dart' }] };
const HOOK_SECRET = 'the secret of the webhook';

describe('keys and stored secrets', () => {
  let system: Deployment;
  let gitlab: GitLabStandIn;
  const keys = (args: string[], token = TOKEN) =>
    cli('', ['keys', ...args, '--server', system.url], { MAESTROSMITH_TOKEN: token });
  const configure = (method: string, projectId: string, source: object) =>
    system.call(`${method} /api/maestro/config`, {
      projectId,
      config: { enabled: true, defaultAppId: 'app', gitlab: source },
    });
  const sync = async (projectId: string) =>
    JSON.stringify((await system.call('POST /api/maestro/sync', { projectId })).body);

  async function restart(env: Record<string, string>) {
    await system.stopAll();
    await system.startProgram('serve', env);
  }

  beforeAll(async () => {
    gitlab = await startGitLabStandIn(REGISTRY);
    system = await Deployment.start('embedded');
  });
  afterAll(async () => {
    await system?.close();
    await gitlab.close();
  });

  it('makes a key, lists it without its value, and revokes it', async () => {
    const made = await keys(['create', 'wall screen', '--project', 'bank', '--read-only', '--days', '7']);
    const key = made.out.trim();
    const statusOf = async (route: string) =>
      (await system.call(route, undefined, { authorization: `Bearer ${key}` })).status;
    expect([await statusOf('GET /api/jobs?projectId=bank'), await statusOf('GET /api/jobs?projectId=shop')]).toEqual([
      200, 403,
    ]);

    const listed = await keys(['list']);
    expect(listed.out).toMatch(/wall screen: project bank, read-only, .*good until/);
    expect(listed.out + system.log).not.toContain(key);
    expect((await keys(['list'], key)).status).toBe(2);
    expect(await keys(['revoke', key])).toMatchObject({ status: 2, err: expect.stringContaining('the id of the key') });

    expect((await keys(['revoke', listed.out.slice(0, 36)])).status).toBe(0);
    expect(await statusOf('GET /api/jobs?projectId=bank')).toBe(401);
  });

  it("never sends a project's stored token to a new host", async () => {
    const other = await startGitLabStandIn(REGISTRY);
    onTestFinished(() => other.close());
    await configure('POST', 'moved', gitlab.config);
    for (const method of ['POST', 'PATCH'])
      for (const accessToken of [undefined, '', null])
        expect((await configure(method, 'moved', { ...other.config, accessToken })).status).toBe(400);
    expect(await sync('moved')).toContain('"widgetCount":1');
    expect(other.requests).toEqual([]);
  });

  it('moves the stored secrets to a new encryption key, after which the old one can go', async () => {
    const old = system.env.MAESTROSMITH_ENCRYPTION_KEY!;
    const fresh = { MAESTROSMITH_ENCRYPTION_KEY: 'the key that takes its place' };
    const hook = async () =>
      (await system.call('POST /webhooks/gitlab?projectId=bank', {}, { 'x-gitlab-token': HOOK_SECRET })).status;
    await configure('POST', 'bank', gitlab.config);
    await system.call('PUT /api/maestro/webhook', { projectId: 'bank', secret: HOOK_SECRET });

    await restart(fresh);
    expect(await sync('bank')).toContain('MAESTROSMITH_OLD_ENCRYPTION_KEYS');
    expect(await keys(['reencrypt'])).toMatchObject({
      status: 1,
      out: expect.stringMatching(/No key .* opens .*bank/),
    });

    await restart({ ...fresh, MAESTROSMITH_OLD_ENCRYPTION_KEYS: old });
    expect(await hook()).toBe(200);
    expect(await keys(['reencrypt'])).toMatchObject({ status: 0, out: expect.stringContaining('can go') });

    await restart(fresh);
    expect(await sync('bank')).toContain('"widgetCount":1');
    expect(await hook()).toBe(200);
  });
});
