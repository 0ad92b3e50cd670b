import type { ServerResponse } from 'node:http';
import { BANK_REGISTRY } from '@maestrosmith/testing/bank';
import { Deployment, lacks, type Stores, TOKEN } from '@maestrosmith/testing/deployment';
import {
  answer,
  type GitLabStandIn,
  PIPELINE_VARIABLE,
  pipelineEvent,
  startGitLabStandIn,
} from '@maestrosmith/testing/gitlab';
import { Ajv2020 } from 'ajv/dist/2020.js';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const SECRET = 'hook-secret-4c1d9e07b2';
const PATIENTLY = { timeout: 60_000 };
const NO_CHANGE = { added: 0, removed: 0, moved: 0, renamed: 0, unchanged: 8 };
const NEXT_REGISTRY = {
  ...BANK_REGISTRY,
  version: 'def456',
  widgets: BANK_REGISTRY.widgets.map(({ eventName, file }) => ({
    eventName: { ResendOTP: 'resend_otp_button', ApplyPersonalLoan: 'ApplyHomeLoan' }[eventName] ?? eventName,
    file: eventName === 'Logout' ? 'menu.dart' : file,
  })),
};
const NEXT_CHANGES = { added: 1, removed: 1, moved: 1, renamed: 1, unchanged: 5 };

export function describeSync(stores: Stores) {
  describe.skipIf(lacks(stores))(`on the ${stores} stores`, () => {
    let system: Deployment;
    let gitlab: GitLabStandIn;
    const call: Deployment['call'] = (...args) => system.call(...args);
    const get = async (path: string) => (await call(`GET /api/maestro${path}`)).body;
    const upload = async (projectId: string, registry: unknown) =>
      (await call(`PUT /api/maestro/registry?projectId=${projectId}`, registry)).body.data;
    const configure = (projectId: string, changes = {}, enabled = true) =>
      call('POST /api/maestro/config', {
        projectId,
        config: { enabled, defaultAppId: 'a.b', gitlab: { ...gitlab.config, ...changes } },
      });
    const sync = async (projectId: string) => (await call('POST /api/maestro/sync', { projectId })).body.data;
    const versionOf = async (projectId: string) => (await get(`/registry?projectId=${projectId}`)).data.version;
    const jobCount = async (projectId: string) => (await call(`GET /api/jobs?projectId=${projectId}`)).body.total;
    const holdNextAnswer = () => new Promise<ServerResponse>((resolve) => gitlab.reply(resolve));

    beforeAll(async () => {
      gitlab = await startGitLabStandIn(BANK_REGISTRY);
      system = await Deployment.start(stores, { MAESTROSMITH_LOG_LEVEL: 'debug' });
    });
    afterAll(() => Promise.all([system?.close(), gitlab.close()]));

    describe('the webhook', () => {
      const event = (pipeline = {}, rest = {}) => pipelineEvent(gitlab.config, pipeline, rest);
      const setSecret = (projectId: string, secret = SECRET) => call('PUT /api/maestro/webhook', { projectId, secret });
      const deliver = (projectId: string, body: unknown, headers: object = { 'x-gitlab-token': SECRET }) =>
        call(`POST /webhooks/gitlab?projectId=${projectId}`, body, { authorization: '', ...headers });
      const settled = (projectId: string, total: number) =>
        expect
          .poll(async () => (await call(`GET /api/jobs?projectId=${projectId}&status=succeeded`)).body.total, PATIENTLY)
          .toBe(total);

      it('answers before GitLab does, and syncs from a config that was saved again', async () => {
        await configure('team/app', { branch: 'old' });
        const { path } = (await setSecret('team/app')).body.data;
        await configure('team/app');
        const held = holdNextAnswer();
        const { status, body } = await call(`POST ${path}`, event(), { authorization: '', 'x-gitlab-token': SECRET });
        expect([status, body.data.outcome]).toEqual([202, 'queued']);
        answer(200, BANK_REGISTRY)(await held);
        await settled('team/app', 1);
        expect((await call(`GET /api/jobs/${body.data.jobId}`)).body.data.result.changes.added).toBe(8);
        expect(await versionOf('team/app')).toBe('abc123def');
      });

      it('queues once for deliveries at once or later, and again for a retried job or a new pipeline', async () => {
        await Promise.all([configure('once', { projectId: 'mobile%2Fapps%2Fbank' }), setSecret('once')]);
        const replies = await Promise.all([1, 2, 3, 4].map(() => deliver('once', event())));
        await settled('once', 1);
        replies.push(await deliver('once', event()));
        expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 202]);
        expect(new Set(replies.map(({ body }) => body.data.jobId)).size).toBe(1);
        await deliver('once', event({}, { builds: [{ id: 381 }] }));
        await deliver('once', event({ id: 32 }));
        await settled('once', 3);
        expect(await jobCount('once')).toBe(3);
      });

      it('knows a project by its number', async () => {
        await Promise.all([configure('numbered', { projectId: '7' }), setSecret('numbered')]);
        const { jobId } = (await deliver('numbered', event())).body.data;
        expect((await call(`GET /api/jobs/${jobId}/events`)).text).toContain('no project \\"7\\"');
      });

      it('answers 200 to every other event, with the reason, and queues nothing', async () => {
        await Promise.all([configure('picky'), setSecret('picky')]);
        const ignored: [unknown, RegExp][] = [
          [event({ status: 'failed' }), /not succeeded/],
          [event({ status: 'running' }), /not succeeded/],
          [event({ ref: 'feature' }), /branch/],
          [event({ tag: true }), /tag/],
          [event({ source: 'merge_request_event' }), /merge request/],
          [event({}, { merge_request: { id: 1 } }), /merge request/],
          [event({}, { project: { id: 8, path_with_namespace: 'fork/bank' } }), /GitLab project/],
          [event({}, { object_kind: 'push' }), /not a pipeline/],
          [{ object_kind: 'pipeline' }, /lacks/],
          ['', /not a pipeline/],
        ];
        for (const [sent, reason] of ignored) {
          const { status, body } = await deliver('picky', sent);
          expect([status, body.data]).toEqual([200, { outcome: 'ignored', reason: expect.stringMatching(reason) }]);
        }
        await configure('picky', {}, false);
        expect((await deliver('picky', event())).body.data.reason).toMatch(/disabled/);
        expect(await jobCount('picky')).toBe(0);
      });

      it('refuses alike any call without the present secret of that project', async () => {
        await Promise.all([configure('locked'), configure('unset'), setSecret('locked'), setSecret('dropped')]);
        await setSecret('locked', `${SECRET}-new`);
        await call('DELETE /api/maestro/webhook?projectId=dropped');
        const replies = await Promise.all([
          deliver('locked', event()),
          deliver('locked', event(), {}),
          deliver('locked', '{"not read', {}),
          deliver('locked', event(), { authorization: `Bearer ${TOKEN}`, 'x-gitlab-token': TOKEN }),
          deliver('unset', event(), { 'x-gitlab-token': '' }),
          ...['unset', 'dropped', 'unknown', ''].map((projectId) => deliver(projectId, event())),
        ]);
        expect([...new Set(replies.map(({ status, text }) => `${status} ${text}`))]).toEqual([
          expect.stringMatching(/^401/),
        ]);
        expect(await jobCount('locked')).toBe(0);
        expect((await setSecret('locked', 'short')).status).toBe(400);
        expect(
          (await call('PUT /api/maestro/webhook', { projectId: 'a', secret: SECRET }, { authorization: '' })).status,
        ).toBe(401);
      });

      it('takes 25 MB, and lets neither the secret nor the body into a log or a reply', async () => {
        await configure('large');
        const replies = [
          await setSecret('large'),
          await deliver('large', event({}, { padding: 'x'.repeat(25_000_000) })),
          await deliver('large', event({ ref: PIPELINE_VARIABLE })),
          await deliver('large', `{"variables": ${PIPELINE_VARIABLE}`),
        ];
        expect(replies.map(({ status }) => status)).toEqual([200, 202, 200, 400]);
        await settled('large', 1);
        const said = [system.log, ...replies.map(({ text }) => text), (await call('GET /api/jobs')).text].join();
        expect(said).toContain('webhook ignored');
        expect([SECRET, PIPELINE_VARIABLE].filter((secret) => said.includes(secret))).toEqual([]);
      });

      it.runIf(stores === 'servers')('stores one secret differently for two projects, and never as it is', async () => {
        await Promise.all([setSecret('twin-1'), setSecret('twin-2')]);
        const client = new pg.Client(system.env.DATABASE_URL);
        await client.connect();
        const { rows } = await client
          .query(`SELECT * FROM "Project" WHERE id LIKE 'twin-%'`)
          .finally(() => client.end());
        expect(new Set(rows.map(({ webhookHash }) => webhookHash)).size).toBe(2);
        expect(JSON.stringify(rows)).not.toContain(SECRET);
      });
    });

    describe('syncs at once', () => {
      it('keeps the version of an overtaken sync, and says that it is not current', async () => {
        await configure('overtaken');
        const [held, slow] = [holdNextAnswer(), sync('overtaken')];
        const response = await held;
        const { versionId } = await upload('overtaken', NEXT_REGISTRY);
        answer(200, BANK_REGISTRY)(response);
        expect(await slow).toMatchObject({ success: true, superseded: true, previousVersionId: versionId });
        expect(await versionOf('overtaken')).toBe('def456');
        expect((await get('/registry/versions?projectId=overtaken')).total).toBe(2);
      });

      it('does not let an overtaken sync land after the cache is dropped', async () => {
        await configure('cleared');
        const [held, slow] = [holdNextAnswer(), sync('cleared')];
        const response = await held;
        await sync('cleared');
        await call('DELETE /api/maestro/cache?projectId=cleared');
        answer(200, { ...BANK_REGISTRY, version: 'older' })(response);
        await slow;
        expect(await versionOf('cleared')).toBeUndefined();
      });

      it('lets the earlier sync land when the later one fails', async () => {
        await configure('rescued');
        const [held, slow] = [holdNextAnswer(), sync('rescued')];
        const response = await held;
        gitlab.reply(answer(500, 'Oops'));
        expect((await sync('rescued')).success).toBe(false);
        answer(200, BANK_REGISTRY)(response);
        expect((await slow).superseded).toBe(false);
        expect(await versionOf('rescued')).toBe('abc123def');
      });

      it('stores equal syncs once, and counts each change against the version that it replaced', async () => {
        await configure('crowded');
        const sized = (size: number) => ({ appId: BANK_REGISTRY.appId, widgets: BANK_REGISTRY.widgets.slice(0, size) });
        const results = await Promise.all(
          [1, 2, 3, 4, 5, 6].flatMap((size) => [sync('crowded'), upload('crowded', sized(size))]),
        );
        const { data } = await get('/registry/versions?projectId=crowded');
        const sizeOf = (id: string) => data.find((version: { id: string }) => version.id === id)?.widgetCount ?? 0;
        const landed = results.filter(({ superseded }) => !superseded);
        expect(data).toHaveLength(7);
        expect(landed.filter(({ previousVersionId }) => previousVersionId === null)).toHaveLength(1);
        for (const { changes, versionId, previousVersionId } of landed)
          expect(changes.added - changes.removed).toBe(sizeOf(versionId) - sizeOf(previousVersionId));
      });

      it("takes an empty registry, or another app's, only from an upload that forces it", async () => {
        await configure('guarded');
        await sync('guarded');
        const route = 'PUT /api/maestro/registry?projectId=guarded';
        const other = { appId: 'com.example.shop', version: 'shop', widgets: [{ eventName: 'Cart' }] };
        const unfit = [
          { registry: { ...BANK_REGISTRY, widgets: [] }, refused: 'empty' },
          { registry: other, refused: 'other-app' },
          // The config's default id is not taken for the artifact's own.
          { registry: { ...other, appId: '' }, refused: 'other-app' },
        ];
        for (const { registry, refused } of unfit) {
          gitlab.reply(answer(200, registry));
          expect(await sync('guarded')).toMatchObject({ success: false, error: expect.stringContaining('force=true') });
          for (const query of ['', '&force=false'])
            expect((await call(route + query, registry)).body.error).toMatchObject({
              code: 'CONFLICT',
              details: { refused },
            });
        }
        expect(await get('/registry/versions?projectId=guarded')).toMatchObject({
          total: 1,
          data: [{ current: true }],
        });
        await call(`${route}&force=true`, other);
        expect(await versionOf('guarded')).toBe('shop');
      });

      it('keeps the last good registry through every sort of failure', async () => {
        await configure('steady');
        await sync('steady');
        const before = await get('/registry?projectId=steady');
        const faults = [
          answer(404, '404 page not found'),
          answer(429, 'Retry later', { 'retry-after': '3000' }),
          answer(200, '<html>'),
          answer(200, ''),
          answer(200, { appId: 'a', widgets: [{}] }),
          (response: ServerResponse) => response.destroy(),
        ];
        for (const fault of faults) {
          gitlab.reply(fault);
          expect((await sync('steady')).error).toMatch(/GitLab|artifact/);
        }
        expect(await get('/registry?projectId=steady')).toEqual(before);
        expect((await get('/registry/versions?projectId=steady')).total).toBe(1);
      });
    });

    describe('versions', () => {
      it('sums up the change in each sync and upload', async () => {
        await configure('summed');
        const first = await sync('summed');
        expect(first).toMatchObject({ previousVersionId: null, changes: { added: 8 } });
        expect(await sync('summed')).toMatchObject({ versionId: first.versionId, changes: NO_CHANGE });
        expect(await upload('summed', NEXT_REGISTRY)).toMatchObject({
          cached: true,
          version: 'def456',
          previousVersionId: first.versionId,
          changes: NEXT_CHANGES,
        });
      });

      it('lists, pages, fetches and compares them, within their project alone', async () => {
        const { versionId } = await upload('history', BANK_REGISTRY);
        await upload('history', NEXT_REGISTRY);
        const { data } = await get('/registry/versions?projectId=history');
        expect(data).toMatchObject([
          { version: 'def456', current: true },
          { id: versionId, version: 'abc123def', widgetCount: 8, current: false },
        ]);
        expect(await get('/registry/versions?projectId=history&limit=1&offset=1')).toEqual({
          data: [data[1]],
          total: 2,
        });
        for (const ref of [versionId, 'abc123def'])
          expect(await get(`/registry/versions/${ref}?projectId=history`)).toEqual({
            ...BANK_REGISTRY,
            widgetCount: 8,
          });
        expect((await get(`/registry/diff?projectId=history&from=${versionId}`)).data).toMatchObject({
          from: data[1],
          to: data[0],
          summary: NEXT_CHANGES,
          renamed: [{ from: { eventName: 'ResendOTP' }, to: { eventName: 'resend_otp_button' } }],
        });
        for (const path of [`versions/${versionId}?projectId=other`, 'diff?projectId=history&from=current&to=none'])
          expect((await get(`/registry/${path}`)).error.code).toBe('NOT_FOUND');
      });

      it('goes back to a version when its file is uploaded again', async () => {
        const { versionId } = await upload('undone', BANK_REGISTRY);
        await upload('undone', NEXT_REGISTRY);
        const file = await get(`/registry/versions/${versionId}?projectId=undone`);
        expect(await upload('undone', file)).toMatchObject({ versionId, version: 'abc123def' });
      });

      it('answers as the OpenAPI document says', async () => {
        const { paths } = (await call('GET /openapi.json')).body;
        await upload('described', BANK_REGISTRY);
        const ajv = new Ajv2020({ strict: false });
        for (const route of [
          'PUT registry',
          'GET registry/versions',
          'GET registry/versions/{ref}',
          'GET registry/diff',
        ]) {
          const [method, path] = route.replace(' ', ' /api/maestro/').split(' ') as [string, string];
          const { schema } = paths[path][method.toLowerCase()].responses[200].content['application/json'];
          const target = `${path.replace('{ref}', 'current')}?projectId=described&from=abc123def`;
          const { body } = await call(`${method} ${target}`, method === 'PUT' ? NEXT_REGISTRY : undefined);
          expect(ajv.validate(schema, body) || ajv.errorsText(), route).toBe(true);
        }
      });
    });
  });
}
