import { BANK_REGISTRY } from '@maestrosmith/testing/bank';
import type { ClaudeStandIn } from '@maestrosmith/testing/claude';
import { Deployment, lacks, STORES } from '@maestrosmith/testing/deployment';
import { answer, type GitLabStandIn } from '@maestrosmith/testing/gitlab';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { Redis } from 'ioredis';
import { SignJWT, UnsecuredJWT } from 'jose';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { type Api, apiOn, ASYNC, generation, HELP_PLAN, JWT_SECRET, ONE_STEP, PATIENTLY, startApi } from './api-kit.ts';

const FLOW = 'appId: com.example.bank\n---\n- launchApp # cold\n- tapOn: "Submit"\n- tapOn:\n    id: "LoginAtempt"\n';
function jwt(claims: object, { secret = JWT_SECRET, expires = '15m', alg = 'HS256' } = {}) {
  return new SignJWT({ ...claims }).setProtectedHeader({ alg }).setExpirationTime(expires).sign(Buffer.from(secret));
}

function eventsIn(stream: string) {
  return [...stream.matchAll(/^id: (\d+)\ndata: (.*)$/gm)].map(([, id, data]) => `${id} ${JSON.parse(data!).type}`);
}

for (const stores of STORES) {
  describe.skipIf(lacks(stores))(`on the ${stores} stores`, () => {
    let api: Api;
    let system: Deployment;
    let gitlab: GitLabStandIn;
    let claude: ClaudeStandIn;
    const { call, get, upload, configure, sync, statusOf, startHangingJob, leakedSecrets } = apiOn(() => api);

    beforeAll(async () => {
      api = await startApi((env) => Deployment.start(stores, env));
      ({ system, gitlab, claude } = api);
      await upload('bank');
    });
    afterAll(() => api?.close());

    describe('generate', () => {
      it('turns the login case into user_login.yaml', async () => {
        const { status, body } = await call('POST /api/maestro/generate', generation('bank'));
        expect(status).toBe(200);
        expect(body.data).toMatchObject({
          name: 'user_login.yaml',
          appId: 'com.example.bank',
          unresolved: [],
          engine: 'rules',
        });
        const commands = parseAllDocuments(body.data.yaml)[1]!.toJS();
        expect(commands.filter((command: object) => !('assertVisible' in command))).toEqual([
          { launchApp: { clearState: true } },
          { tapOn: { id: 'Login' } },
          { inputText: '9876543210' },
          { tapOn: expect.not.objectContaining({ id: expect.stringMatching(/OTP/) }) },
          { tapOn: { id: 'Login_OTP' } },
          { inputText: '1234' },
          { tapOn: { text: 'Verify' } },
        ]);
        expect(commands.at(-1)).toEqual({ assertVisible: { text: 'Dashboard' } });
        expect(body.data.warnings).toContain(
          "Text-based selector used for 'Verify' - consider adding eventName to widget",
        );
      });

      it('works from a description with no registry, and says so first', async () => {
        const request = {
          inputMethod: 'description',
          description: 'Open the app and tap "Sign in"',
          options: { appId: 'a.b', projectId: 'new', engine: 'rules' },
        };
        const { body } = await call('POST /api/maestro/generate', request);
        expect(body.data.warnings[0]).toMatch(/No widget registry/);
        expect(body.data.commands).toEqual(['launchApp', 'tapOn']);
      });

      it('numbers the versions of a script without a gap when requests race', async () => {
        await Promise.all([1, 2, 3, 4, 5].map(() => call('POST /api/maestro/generate', generation('race'))));
        const { data, total } = await get('/maestro/scripts?projectId=race');
        // A request that ends after a later one stores nothing.
        expect(data.map(({ version }: { version: number }) => version).sort()).toEqual([1, 2, 3, 4, 5].slice(0, total));
        expect((await get('/maestro/flows?projectId=race')).total).toBe(1);
        expect(data[0]).toMatchObject({
          testCaseId: 'TC-1',
          framework: 'maestro',
          language: 'yaml',
          generatedBy: 'maestrosmith',
        });
        expect(await get(`/maestro/scripts?projectId=race&limit=2&offset=${total - 1}`)).toEqual({
          data: [data.at(-1)],
          total,
        });
      });

      it('stores text that PostgreSQL cannot hold as it is', async () => {
        const testCase = {
          title: 'Nul \0 and \ud800',
          steps: [{ order: 1, action: 'Type "a\0b" in Name', expected: '' }],
        };
        const { body } = await call('POST /api/maestro/generate', generation('odd', testCase));
        expect((await get(`/maestro/scripts/${body.data.scriptId}`)).data.code).toBe(body.data.yaml);
      });

      it('records every model call, and answers 502 when Claude refuses the key', async () => {
        await upload('paid');
        claude.reply(HELP_PLAN, { status: 401 });
        const done = await call('POST /api/maestro/generate', generation('paid', ONE_STEP, 'claude'));
        const failed = await call('POST /api/maestro/generate', generation('paid', ONE_STEP, 'claude'));
        expect(done.body.usage.costUsd).toBeGreaterThan(0);
        expect([failed.status, failed.body.error.code]).toEqual([502, 'EXTERNAL_SERVICE_ERROR']);
        expect((await get('/maestro/usage?projectId=paid')).data).toMatchObject([
          { success: false },
          { success: true, ...done.body.usage },
        ]);
        expect((await get('/maestro/scripts?projectId=paid')).total).toBe(1);
      });
    });

    describe('edit and validate', () => {
      it('edits one line, and keeps the comment', async () => {
        const request = {
          projectId: 'bank',
          existingYaml: FLOW,
          instruction: 'Change "Submit" to "Send"',
          engine: 'rules',
        };
        const { body } = await call('POST /api/maestro/edit', request);
        expect(body).toMatchObject({
          data: { yaml: FLOW.replace('Submit', 'Send'), changes: [expect.any(String)] },
          usage: { costUsd: 0 },
        });
      });

      it("stores an edit as a script's next version, within its own project only", async () => {
        const { data } = (await call('POST /api/maestro/generate', generation('edited'))).body;
        const request = {
          projectId: 'edited',
          existingYaml: data.yaml,
          instruction: 'Change 1234 to 0071',
          engine: 'rules',
          scriptId: data.scriptId,
        };
        expect((await call('POST /api/maestro/edit', { ...request, projectId: 'bank' })).status).toBe(404);
        await call('POST /api/maestro/edit', request);
        expect((await get('/maestro/scripts?projectId=edited')).data[0]).toMatchObject({
          version: 2,
          code: expect.stringContaining('"0071"'),
        });
      });

      it('merges edits of one version that arrive at once, and refuses a clash with both texts', async () => {
        const code = 'appId: a\n---\n- tapOn: One\n- tapOn: Two\n- tapOn: Three\n';
        const projectId = 'tabs';
        const { id } = (await call('POST /api/maestro/flows', { projectId, name: 'a.yaml', code })).body.data;
        const edit = (instruction: string) =>
          call('POST /api/maestro/edit', { projectId, scriptId: id, existingYaml: code, instruction, engine: 'rules' });
        const saves = await Promise.all([
          edit('Change "One" to "Uno"'),
          edit('Change "Two" to "Dos"'),
          call(`POST /api/maestro/flows/${id}/versions`, { code: code.replace('Three', 'Tres') }),
        ]);
        expect(saves.filter(({ body }) => body.data.merged)).toHaveLength(2);
        const { status, body } = await edit('Change "One" to "Eins"');
        const [newest] = (await get('/maestro/scripts?projectId=tabs')).data;
        expect(newest).toMatchObject({
          version: 4,
          verdict: 'draft',
          code: expect.stringMatching(/Uno[^]*Dos[^]*Tres/),
        });
        expect(status).toBe(409);
        expect(body.error.details).toMatchObject({
          scriptId: newest.id,
          theirs: newest.code,
          yours: expect.stringMatching(/Eins[^]*Two/),
          combined: expect.stringMatching(/Eins[^]*Dos[^]*Tres/),
          clashes: [{ line: 3 }],
        });
      });

      it('keeps a flow unproven, and tagged so, until its last marker is gone', async () => {
        const marker = (label: string) => `- assertTrue: { condition: "\${false}", label: ${label} }\n`;
        const code = `appId: a\n---\n- launchApp\n${marker('Scan')}${marker('Sign')}`;
        const { id } = (await call('POST /api/maestro/flows', { projectId: 'gaps', name: 'a.yaml', code })).body.data;
        const mend = async (label: string) => {
          const edit = { code: code.replace(marker(label), `- tapOn: ${label}\n`) };
          const saved = (await call(`POST /api/maestro/flows/${id}/versions`, edit)).body.data;
          const { verdict, notes } = (await get(`/maestro/flows/${saved.id}`)).data;
          return { verdict, left: notes.unresolved.length, tagged: saved.code.includes('unresolved') };
        };
        expect(await mend('Scan')).toEqual({ verdict: 'unproven', left: 1, tagged: true });
        expect(await mend('Sign')).toEqual({ verdict: 'draft', left: 0, tagged: false });
      });

      it('calls a saved flow unproven while a sub-flow that it calls has a marker', async () => {
        const code = 'appId: a\n---\n- runFlow: subflows/in.yaml\n';
        const unwritten = 'appId: a\n---\n- assertTrue: { condition: "${false}", label: Sign in }\n';
        await call('POST /api/maestro/suite', {
          projectId: 'calls',
          files: { 'a.yaml': code, 'subflows/in.yaml': unwritten },
        });
        const [{ id }] = (await get('/maestro/flows?projectId=calls')).data;
        const saved = (await call(`POST /api/maestro/flows/${id}/versions`, { code: `${code}- back\n` })).body.data;
        expect(saved.code).toContain('unresolved');
        expect((await get('/maestro/flows?projectId=calls')).data).toMatchObject([
          { verdict: 'unproven', unresolved: 1 },
        ]);
      });

      it('reports selectors against the registry, also in the warnings', async () => {
        const { data } = (await call('POST /api/maestro/validate', { yaml: FLOW, projectId: 'bank' })).body;
        expect(data).toMatchObject({ valid: true, appId: 'com.example.bank', commands: ['launchApp', 'tapOn'] });
        expect(data.selectorAnalysis).toMatchObject({ totalSelectors: 2, idBased: 1, textBased: 1 });
        expect(data.warnings).toEqual([expect.stringContaining('"LoginAttempt"'), expect.stringContaining("'Submit'")]);
      });

      it('looks for the files of a flow among those sent, and never on the disk', async () => {
        const yaml = `appId: a\n---\n- runFlow: ../sub.yaml\n- runScript: ${import.meta.filename}\n- inputText: 007`;
        const validate = async (extra: object) =>
          (await call('POST /api/maestro/validate', { yaml, ...extra })).body.data;
        expect(await validate({})).toMatchObject({
          valid: true,
          warnings: [expect.stringContaining('007'), expect.stringContaining('not checked')],
          fixedYaml: yaml.replace('007', '"007"'),
        });
        const files = { 'sub.yaml': 'appId: a\n---\n- bogus' };
        const { diagnostics } = await validate({
          files,
          path: 'a/b.yaml',
          settings: { rules: { 'retyped-value': 'off' } },
        });
        expect(diagnostics).toMatchObject([{ rule: 'broken-subflow' }, { rule: 'missing-file' }]);
        expect((await call('GET /schemas/flow.json', undefined, { authorization: '' })).body.title).toBe(
          'Maestro flow',
        );
      });

      it('answers 200 for an invalid flow', async () => {
        const { status, body } = await call('POST /api/maestro/validate', { yaml: 'appId: a\n---\n- tapon: x' });
        expect([status, body.data.valid, body.data.selectorAnalysis]).toEqual([200, false, undefined]);
        expect(body.data.errors).toEqual([expect.stringContaining('"tapOn"')]);
      });
    });

    describe('registry', () => {
      it('syncs from GitLab, in both shapes', async () => {
        expect((await configure('synced')).body).toEqual({
          message: 'Maestro configuration saved',
          data: { projectId: 'synced' },
        });
        const result = { success: true, widgetCount: 8, version: 'abc123def', fetchedAt: expect.stringMatching(/Z$/) };
        expect((await sync('synced')).body).toMatchObject({
          ...result,
          message: 'Registry synced successfully',
          data: result,
        });
        expect((await get('/maestro/registry?projectId=synced')).data).toMatchObject({
          cached: true,
          appId: 'com.example.bank',
          widgetCount: 8,
        });
      });

      it('keeps the last registry when a sync fails, and gives the reason with 200', async () => {
        await upload('kept');
        const reasons = [(await sync('kept')).body.data.error];
        await configure('kept', {}, false);
        reasons.push((await sync('kept')).body.data.error);
        await configure('kept', { accessToken: 'revoked' });
        const { status, body } = await sync('kept');
        expect([...reasons, body.data.error]).toEqual(
          [/no GitLab configuration/, /disabled/, /401/].map((text) => expect.stringMatching(text)),
        );
        expect([status, body.success, body.error, body.message]).toEqual([
          200,
          false,
          undefined,
          'Registry sync failed',
        ]);
        expect((await upload('kept', { appId: 'x', widgets: [{ file: 'a' }] })).body.error.details).toMatchObject([
          { field: 'widgets.0.eventName' },
        ]);
        expect((await get('/maestro/registry?projectId=kept')).data.widgetCount).toBe(8);
      });

      it('lets the sync that began last win, though it ends first', async () => {
        await configure('racing');
        const held = new Promise<Parameters<ReturnType<typeof answer>>[0]>((resolve) => gitlab.reply(resolve));
        const slow = sync('racing');
        const response = await held;
        await sync('racing');
        answer(200, { ...BANK_REGISTRY, version: 'older' })(response);
        await slow;
        expect((await get('/maestro/registry?projectId=racing')).data.version).toBe('abc123def');
      });

      it('lists and filters widgets, with kind also as type', async () => {
        await upload('listed', {
          appId: 'a',
          widgets: [{ eventName: 'Pay', file: 'cart/x.dart', kind: 'button' }, { eventName: 'Name' }],
        });
        expect((await get('/maestro/registry/widgets?projectId=listed&query=CART')).data).toEqual([
          { eventName: 'Pay', file: 'cart/x.dart', kind: 'button', type: 'button' },
        ]);
        expect((await get('/maestro/registry/widgets?projectId=listed&query=')).data[1]).toEqual({
          eventName: 'Name',
          file: '',
        });
      });

      it("drops one project's registry and no other", async () => {
        await upload('dropped');
        for (const blank of ['', '%20'])
          expect((await call(`DELETE /api/maestro/cache?projectId=${blank}`)).status).toBe(400);
        expect((await call('DELETE /api/maestro/cache?projectId=dropped')).body).toEqual({ message: 'Cache cleared' });
        expect(await get('/maestro/registry?projectId=dropped')).toEqual({ data: { cached: false } });
        expect(await get('/maestro/registry/widgets?projectId=dropped')).toEqual({ data: [] });
        expect((await get('/maestro/registry?projectId=bank')).data.cached).toBe(true);
      });
    });

    describe('jobs', () => {
      it('streams events to the end, and resumes after an id', async () => {
        const { status, body } = await call('POST /api/maestro/generate', generation('async'), ASYNC);
        const events = `GET /api/jobs/${body.data.jobId}/events`;
        expect(status).toBe(202);
        expect(eventsIn((await call(events)).text)).toEqual(['1 queued', '2 running', '3 succeeded']);
        expect(eventsIn((await call(events, undefined, { 'last-event-id': '2' })).text)).toEqual(['3 succeeded']);
        expect((await call(events, undefined, { 'last-event-id': '3' })).status).toBe(204);
        expect(await get('/jobs?projectId=async&kind=generate')).toMatchObject({
          total: 1,
          data: [
            {
              status: 'succeeded',
              progress: { total: 1, succeeded: 1, failed: 0 },
              result: { name: 'user_login.yaml' },
            },
          ],
        });
      });

      it('does one job for one idempotency key, and refuses the key for another request', async () => {
        const key = { 'idempotency-key': 'k1' };
        const answers = await Promise.all(
          [1, 2, 3].map(() => call('POST /api/maestro/generate', generation('once'), key)),
        );
        expect(new Set(answers.map(({ body }) => body.data.scriptId)).size).toBe(1);
        expect((await get('/jobs?projectId=once')).total).toBe(1);
        expect((await call('POST /api/maestro/generate', generation('once', ONE_STEP), key)).status).toBe(409);
      });

      it('cancels a running job, which then stores nothing', async () => {
        const jobId = await startHangingJob('cancelled');
        const events = call(`GET /api/jobs/${jobId}/events`);
        expect((await call(`DELETE /api/jobs/${jobId}`)).body.data.status).toBe('cancelled');
        expect(eventsIn((await events).text).at(-1)).toBe('3 cancelled');
        await expect
          .poll(async () => (await get('/maestro/usage?projectId=cancelled')).data, PATIENTLY)
          .toMatchObject([{ success: false }]);
        expect((await get('/maestro/scripts?projectId=cancelled')).total).toBe(0);
      });

      it('logs one request id in the gateway and in the worker', async () => {
        const { headers } = await call('POST /api/maestro/generate', generation('bank'));
        const services = () =>
          system.log
            .split('\n')
            .filter((line) => line.includes(`"requestId":"${headers.get('x-request-id')}"`))
            .map((line) => JSON.parse(line).service);
        await expect.poll(() => new Set(services()), PATIENTLY).toEqual(new Set(['gateway', 'agent-worker']));
      });
    });

    describe('the edge', () => {
      const statusWith = async (headers: Record<string, string>) =>
        (await call('POST /api/maestro/validate', { yaml: FLOW }, { authorization: '', ...headers })).status;

      it("admits TestForge's access tokens and no other JWT", async () => {
        const user = { userId: 'u1', role: 'qae' };
        const refused = [
          'wrong',
          await jwt({ userId: 'u1' }),
          await jwt({ ...user, role: 'viewer' }),
          await new SignJWT(user).setProtectedHeader({ alg: 'HS256' }).sign(Buffer.from(JWT_SECRET)),
          await jwt(user, { secret: 'another' }),
          await jwt(user, { expires: '-1m' }),
          await jwt(user, { alg: 'HS512' }),
          new UnsecuredJWT(user).encode(),
        ];
        const statuses = await Promise.all(
          [await jwt(user), ...refused].map((token) => statusWith({ authorization: `Bearer ${token}` })),
        );
        expect(statuses).toEqual([200, ...refused.map(() => 401)]);
        expect(await statusWith({})).toBe(401);
      });

      it('asks for the CSRF token when the cookie is the credential', async () => {
        const cookie = `access_token=${await jwt({ userId: 'u1', role: 'dev' })}; csrf_token=c1`;
        expect([await statusWith({ cookie }), await statusWith({ cookie, 'x-csrf-token': 'c2' })]).toEqual([403, 403]);
        expect(await statusWith({ cookie, 'x-csrf-token': 'c1' })).toBe(200);
      });

      it.each([
        ['POST /api/maestro/generate', '{"a": ', 400, /not valid JSON/],
        ['POST /api/maestro/generate', '', 400, /must be an object/],
        [
          'POST /api/maestro/generate',
          generation('p', { title: 'x', steps: [{ order: 1 }] }),
          400,
          /testCase\.steps\.0\.action/,
        ],
        [
          'POST /api/maestro/generate',
          { ...generation('p'), inputMethod: 'description' },
          400,
          /description: is required/,
        ],
        ['POST /api/maestro/sync', { projectId: 'a\0b' }, 400, /projectId/],
        ['GET /api/maestro/registry', undefined, 400, /projectId/],
        ['GET /api/jobs?limit=0', undefined, 400, /limit/],
        ['GET /api/jobs/%zz', undefined, 400, /valid url/],
        ['GET /api/jobs/none', undefined, 404, /no job none/],
        ['GET /api/jobs/none/events', undefined, 404, /no job none/],
        ['GET /api/maestro/sync', undefined, 404, /no route/],
      ])('refuses %s with %j', async (route, body, status, message) => {
        expect(await call(route, body)).toMatchObject({
          status,
          body: { error: { code: expect.any(String), message: expect.stringMatching(message) } },
        });
      });

      it('answers as its OpenAPI document says', async () => {
        const { paths } = (await call('GET /openapi.json', undefined, { authorization: '' })).body;
        const ajv = new Ajv2020({ strict: false });
        const calls: [string, unknown?][] = [
          ['POST /api/maestro/generate', generation('bank')],
          ['POST /api/maestro/sync', { projectId: 'bank' }],
          ['GET /api/maestro/commands'],
          ['GET /api/maestro/scripts?projectId=bank'],
          ['GET /api/jobs'],
          ['GET /healthz'],
          ['GET /readyz'],
        ];
        for (const [route, body] of calls) {
          const [method, path] = route.split(/[ ?]/);
          const { schema } = paths[path!][method!.toLowerCase()].responses[200].content['application/json'];
          expect(ajv.validate(schema, (await call(route, body)).body) || ajv.errorsText(), route).toBe(true);
        }
      });
    });

    describe('faults', () => {
      // The embedded stores have no Redis to empty, and no worker that stops alone.
      describe.runIf(stores === 'servers')('with separate services', () => {
        it('refills an emptied Redis from PostgreSQL', async () => {
          const redis = new Redis(system.env.REDIS_URL!);
          await upload('refilled');
          await redis.flushdb();
          expect((await call('POST /api/maestro/generate', generation('refilled'))).body.data.yaml).toContain(
            'Login_OTP',
          );
          expect(await redis.keys('maestrosmith:registry:*').finally(() => redis.disconnect())).toHaveLength(1);
        });

        it('says at once that no worker is alive, and queues for a caller who does not wait', async () => {
          await system.stopProgram('agent-worker');
          const refused = await call('POST /api/maestro/generate', generation('idle'));
          expect([refused.status, refused.body.error.message]).toEqual([
            503,
            expect.stringContaining('No agent-worker'),
          ]);
          expect((await call('GET /readyz')).body.workers).toEqual({ 'registry-worker': true, 'agent-worker': false });
          const { data } = (await call('POST /api/maestro/generate', generation('idle'), ASYNC)).body;
          await system.startProgram('agent-worker');
          await expect.poll(() => statusOf(data.jobId), PATIENTLY).toBe('succeeded');
          expect((await get('/jobs?projectId=idle')).total).toBe(1);
        });

        it('stores the GitLab token encrypted', async () => {
          const client = new pg.Client(system.env.DATABASE_URL);
          await client.connect();
          const { rows } = await client
            .query(`SELECT * FROM "Project" WHERE "gitlabToken" IS NOT NULL`)
            .finally(() => client.end());
          expect(rows.length).toBeGreaterThan(0);
          expect(JSON.stringify(rows)).not.toContain(gitlab.config.accessToken);
        });
      });

      it('has let no secret into a log or a job', async () => {
        expect(await leakedSecrets()).toEqual([]);
      });
    });
  });
}
