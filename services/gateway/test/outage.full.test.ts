import { BANK_REGISTRY, LOGIN_CASE } from '@maestrosmith/testing/bank';
import { Cable } from '@maestrosmith/testing/cable';
import { ownDatabases } from '@maestrosmith/testing/databases';
import { Deployment, lacks } from '@maestrosmith/testing/deployment';
import { afterAll, beforeAll, describe, expect, inject, it } from 'vitest';

const REQUEST = { inputMethod: 'test_case', testCase: LOGIN_CASE, options: { appId: 'a.b', projectId: 'outage' } };

describe.skipIf(lacks('servers'))('while a store is away', () => {
  const cables: Record<string, Cable> = {};
  let system: Deployment;
  const generate = () => system.call('POST /api/maestro/generate', REQUEST);

  beforeAll(async () => {
    const urls = await ownDatabases(inject('servers')!);
    cables.Redis = await Cable.to(urls.REDIS_URL!);
    cables.PostgreSQL = await Cable.to(urls.DATABASE_URL!);
    system = await Deployment.start('servers', { REDIS_URL: cables.Redis.url, DATABASE_URL: cables.PostgreSQL.url });
    await system.call('PUT /api/maestro/registry?projectId=outage', BANK_REGISTRY);
  });

  afterAll(async () => {
    await system.close();
    for (const cable of Object.values(cables)) cable.pull();
  });

  it.each(['Redis', 'PostgreSQL'])('names %s in a 503, and recovers unaided', async (name) => {
    expect((await generate()).status).toBe(200);
    cables[name]!.pull();
    const refused = await generate();
    expect([refused.status, refused.body.error.message]).toEqual([503, expect.stringContaining(name)]);
    expect((await system.call('GET /readyz')).status).toBe(503);
    expect((await system.call('GET /healthz')).status).toBe(200);

    await cables[name]!.plug();
    await expect.poll(async () => (await generate()).status, { timeout: 40_000, interval: 500 }).toBe(200);
    expect((await system.call('GET /api/jobs?status=queued')).body.total).toBe(0);
  });

  it('refuses requests while PostgreSQL hangs, and says so in its metrics', async () => {
    cables.PostgreSQL!.freeze(true);
    for (let round = 0; round < 3; round++)
      expect((await system.call('GET /readyz')).body.unreachable).toEqual(['PostgreSQL']);
    expect((await system.call('GET /metrics')).text).toContain('maestrosmith_store_up{store="PostgreSQL"} 0');
    expect((await system.call('GET /api/jobs')).body.error.code).toBe('STORE_UNAVAILABLE');
    cables.PostgreSQL!.freeze(false);
    await expect.poll(async () => (await generate()).status, { timeout: 40_000, interval: 500 }).toBe(200);
  });
});
