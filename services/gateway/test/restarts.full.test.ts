import { Deployment, lacks, STORES } from '@maestrosmith/testing/deployment';
import { freePort } from '@maestrosmith/testing/processes';
import { afterAll, beforeAll, describe, expect, inject, it } from 'vitest';
import { type Api, apiOn, generation, HELP_PLAN, PATIENTLY, startApi } from './api-kit.ts';

for (const stores of STORES) {
  describe.skipIf(lacks(stores))(`as processes, on the ${stores} stores`, () => {
    let api: Api;
    const { call, get, upload, configure, sync, statusOf, startHangingJob, leakedSecrets } = apiOn(() => api);

    beforeAll(async () => {
      // With no template, the services start together on a database that has no tables.
      const servers = stores === 'servers' ? { ...inject('servers')!, template: undefined } : null;
      api = await startApi((env) => Deployment.spawn(stores, env, servers));
    });
    afterAll(() => api?.close());

    it('keeps registries, settings and scripts over a restart of everything', async () => {
      await upload('bank');
      await configure('bank');
      await call('POST /api/maestro/generate', generation('bank'));
      const before = await get('/maestro/scripts?projectId=bank');
      expect(before.total).toBe(1);
      expect(new Set(await api.system.stopAll())).toEqual(new Set([0]));
      await api.system.startAll();
      expect((await get('/maestro/registry/widgets?projectId=bank')).data).toHaveLength(8);
      expect(await get('/maestro/scripts?projectId=bank')).toEqual(before);
      expect((await sync('bank')).body.success).toBe(true);
    });

    it('finishes, once, a job whose worker was killed', async () => {
      await upload('killed');
      const jobId = await startHangingJob('killed');
      await api.system.stopAll('SIGKILL');
      api.claude.reply(HELP_PLAN);
      await api.system.startAll();
      await expect.poll(() => statusOf(jobId), { ...PATIENTLY, interval: 500 }).toBe('succeeded');
      expect((await get('/maestro/scripts?projectId=killed')).total).toBe(1);
    });

    it.skipIf(stores === 'embedded')('gives a worker probes', async () => {
      const port = await freePort();
      await api.system.startProgram('device-runner', { MAESTROSMITH_HEALTH_PORT: `${port}` });
      const status = async (route: string) => (await fetch(`http://127.0.0.1:${port}${route}`)).status;
      await expect.poll(() => status('/readyz'), PATIENTLY).toBe(200);
      expect([await status('/healthz'), await status('/api/jobs')]).toEqual([200, 404]);
      expect(await api.system.stopProgram('device-runner')).toBe(0);
    });

    it('has let no secret into a log or a job', async () => {
      expect(await leakedSecrets()).toEqual([]);
    });
  });
}
