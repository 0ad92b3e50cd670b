import { findChromium } from '@maestrosmith/drivers';
import { Deployment, lacks, type Stores, TOKEN } from '@maestrosmith/testing/deployment';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { Shop } from '@maestrosmith/testing/shop';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { Redis } from 'ioredis';
import pg from 'pg';
import { at, flow, PATIENTLY, runsOn, WAIT_FOR_GATE } from '@maestrosmith/testing/runs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';

const chromium = findChromium(process.env);
const MISSING = 'extendedWaitUntil: { visible: Setings are open, timeout: 300 }';
const typesOf = (events: { type: string }[]) => events.map(({ type }) => type);

export function describeWebRuns(stores: Stores) {
  describe.skipIf(lacks(stores) || !chromium)(`runs in a browser, on the ${stores} stores`, () => {
    let system: Deployment;
    let shop: Shop;
    const { post, submit, job, events, ended, reaches, devices, run } = runsOn(() => system);

    beforeAll(async () => {
      shop = await Shop.open();
      system = await Deployment.start(stores, {
        PATH: '/usr/bin:/bin',
        MAESTROSMITH_CHROMIUM: chromium!,
        MAESTROSMITH_ADB: `${import.meta.dirname}/no-adb`,
        MAESTROSMITH_ALLOWED_TARGETS: stores === 'servers' ? shop.origin : '',
        MAESTROSMITH_LOG_LEVEL: 'debug',
      });
      if (stores === 'servers') await system.startProgram('device-runner');
    });
    afterAll(async () => {
      await system?.close();
      shop.close();
    });

    describe('taps', () => {
      it('passes after one retry when the first tap on a safe control is swallowed', async () => {
        const done = await run(
          at(shop.customer('swallow'), flow('tapOn: Open settings', 'assertVisible: Settings are open')),
        );
        expect(done).toMatchObject({ status: 'succeeded', device: 'web', progress: { total: 1, succeeded: 1 } });
        expect((await events(done.id)).filter(({ type }) => type === 'interaction_no_change_retry')).toMatchObject([
          { attempts: 2, durationMs: expect.any(Number), jobId: done.id },
        ]);
      });

      it('keeps the record of a pass for the next run of that flow', async () => {
        const named = (...commands: string[]) => at(shop.customer(), `name: Remembered\n${flow(...commands)}`);
        expect((await run(named('tapOn: Open settings'))).result.flows[0]).not.toHaveProperty('trace');
        const [{ trace, lastGreen }] = (await run(named('tapOn: Open settings', MISSING))).result.flows;
        expect(lastGreen.commands[trace.commands.at(-2).green].target.names).toEqual(['Open settings']);
      });

      it('says that a script which passed is behind its case', async () => {
        const generate = async (action: string) => {
          const testCase = { id: 'S', title: 'Stale', steps: [{ order: 1, action, expected: '' }] };
          const options = { projectId: 'stale', appId: 'a.b', engine: 'rules' };
          return (await system.call('POST /api/maestro/generate', { inputMethod: 'test_case', testCase, options })).body
            .data;
        };
        const first = await generate('Press "Open settings"');
        await system.call(`POST /api/maestro/flows/${first.scriptId}/versions`, { code: flow('tapOn: Open settings') });
        const { scriptId } = await generate('Tap "Open settings"');
        const done = await run({ ...at(shop.customer(), ''), yaml: undefined, projectId: 'stale', scriptId });
        expect(done.result.flows).toMatchObject([{ status: 'passed', stale: true }]);
      });

      it('charges a slow payment once', async () => {
        const customer = shop.customer('slow');
        const done = await run(at(customer, flow('tapOn: Pay now', 'assertVisible: Paid')));
        expect([done.status, customer.charges]).toEqual(['succeeded', 1]);
        expect(typesOf(done.result.events)).not.toContain('interaction_no_change_retry');
      });
    });

    describe('events', () => {
      it('come while the flow runs, and the same again afterwards, also from an id', async () => {
        const customer = shop.customer('gate');
        const id = await submit(at(customer, flow(WAIT_FOR_GATE)));
        const live = await reaches(id, 'extendedWaitUntil');
        expect((await job(id)).status).toBe('running');
        expect((await system.call(`GET /api/jobs/${id}/junit.xml`)).status).toBe(409);
        customer.openGate();

        const all = await events(id);
        expect(all.slice(0, live.length)).toEqual(live);
        expect(typesOf(all)).toEqual(['queued', 'running', ...typesOf((await job(id)).result.events), 'succeeded']);
        expect(await events(id, { 'last-event-id': '4' })).toEqual(all.slice(4));
      });

      it.runIf(stores === 'servers')('are replayed from the report when Redis has forgotten them', async () => {
        const { id } = await run(at(shop.customer(), flow()));
        const before = await events(id);
        const redis = new Redis(system.env.REDIS_URL!);
        expect(await redis.del(`maestrosmith:events:${id}`).finally(() => redis.disconnect())).toBe(1);
        expect(await events(id)).toEqual(before);
      });
    });

    describe('results', () => {
      it('fails the job of a failed flow, and keeps its report, screenshot and pages', async () => {
        const failed = await run({
          ...at(shop.customer(), flow('tapOn: Open settings', MISSING)),
          projectId: 'failing',
        });
        expect(failed).toMatchObject({
          status: 'failed',
          progress: { total: 1, succeeded: 0, failed: 1 },
          error: { code: 'RUN_FAILED', message: expect.stringMatching(/^flow\.yaml, line 5: .*Setings/) },
        });
        const { failure } = failed.result.flows[0];
        expect(failure.nearest[0].text).toBe('Settings are open');

        const files = `/api/jobs/${failed.id}`;
        const picture = await fetch(`${system.url}${files}/artifacts/${failure.screenshot}`, {
          headers: { authorization: `Bearer ${TOKEN}` },
        });
        const png = Buffer.from(await picture.arrayBuffer());
        expect([picture.headers.get('content-type'), png.toString('latin1', 1, 4)]).toEqual(['image/png', 'PNG']);
        const page = await system.call(`GET ${files}/report.html`);
        expect(page.text).toContain(png.toString('base64'));
        expect(page.headers.get('content-security-policy')).toMatch(/^sandbox; default-src 'none'/);
        expect((await system.call(`GET ${files}/junit.xml`)).text).toContain('<failure');
        expect((await system.call(`GET ${files}/results.csv`)).text).toMatch(/Case ID,[^]*"failed".*Setings/);
        expect((await system.call(`GET ${files}/artifacts/none.png`)).status).toBe(404);
        expect((await system.call(`GET ${files}/report.html`, undefined, { authorization: '' })).status).toBe(401);
        expect((await system.call('GET /api/jobs?projectId=failing')).body.data).toEqual([
          { ...failed, result: undefined },
        ]);

        const { paths } = (await system.call('GET /openapi.json')).body;
        const ajv = new Ajv2020({ strict: false });
        for (const route of ['/api/maestro/devices', '/api/jobs/{id}', '/api/jobs/{id}/artifacts']) {
          const { schema } = paths[route].get.responses[200].content['application/json'];
          const { body } = await system.call(`GET ${route.replace('{id}', failed.id)}`);
          expect(ajv.validate(schema, body) || ajv.errorsText(), route).toBe(true);
        }
      });

      it('runs a stored script, of its own project only, and once for one idempotency key', async () => {
        const options = { appId: 'a.b', projectId: 'shop', engine: 'rules' };
        const generation = { inputMethod: 'description', description: 'Open the app and tap "Pay now"', options };
        const { scriptId } = (await system.call('POST /api/maestro/generate', generation)).body.data;
        const customer = shop.customer();
        const request = { scriptId, target: { url: customer.url }, env: { CARD: 'first' } };
        const key = { 'idempotency-key': 'pay' };
        const [first, second] = await Promise.all([submit(request, key), submit(request, key)]);
        expect([second, (await ended(first)).status]).toEqual([first, 'succeeded']);
        await expect.poll(() => customer.charges, PATIENTLY).toBe(1);
        expect((await post({ ...request, env: { CARD: 'second' } }, key)).status).toBe(409);
        expect((await post({ ...request, projectId: 'another' })).status).toBe(404);
      });

      it('runs a workspace by its tags, with sub-flows and binary files', async () => {
        const files = {
          'suite/config.yaml': 'flows: ["*"]',
          'suite/settings.yaml': flow('runFlow: ../shared/open.yaml', 'assertVisible: Settings are open'),
          'suite/wide.yaml': { base64: Buffer.from(`\uFEFF${flow()}`).toString('base64') },
          'suite/draft.yaml': flow(MISSING).replace('---', 'tags: [draft]\n---'),
          'shared/open.yaml': 'appId: a\n---\n- tapOn: Open settings',
        };
        const done = await run({
          files,
          paths: ['suite/'],
          excludeTags: ['draft'],
          target: { url: shop.customer().url },
        });
        expect(done).toMatchObject({
          progress: { total: 2, succeeded: 2 },
          result: { flows: [{ file: 'suite/settings.yaml' }, { file: 'suite/wide.yaml' }] },
        });
      });

      it('shows no secret of env in a reply, an event, a file, a log or the record', async () => {
        const env = { PASSWORD: 'hunter2-4f7a', GREETING: 'named-9c1e' };
        const yaml = flow(
          'tapOn: Note',
          'inputText: ${PASSWORD} ${GREETING} ${CITY}',
          'assertVisible: You wrote hunter.*',
          MISSING,
        );
        const failed = await run({
          ...at(shop.customer(), yaml),
          env: { ...env, CITY: 'Pune' },
          secrets: ['GREETING'],
        });
        expect(failed.result.flows[0].failure.at.command).toBe('extendedWaitUntil');
        const routes = ['', '/events', '/report.html', '/junit.xml'].map(
          (route) => `GET /api/jobs/${failed.id}${route}`,
        );
        const seen = [system.log, ...(await Promise.all(routes.map(async (route) => (await system.call(route)).text)))];
        if (stores === 'servers') {
          const client = new pg.Client(system.env.DATABASE_URL);
          await client.connect();
          seen.push(JSON.stringify((await client.query('SELECT * FROM "Job"').finally(() => client.end())).rows));
        }
        expect(seen.join()).toContain('You wrote ••• ••• Pune');
        expect(Object.values(env).filter((value) => seen.join().includes(value))).toEqual([]);
      });
    });

    describe('refusals', () => {
      it.each([
        [{ yaml: flow('tapon: x') }, 400, /flow\.yaml:4: .*"tapOn"/],
        [{ yaml: flow(), scriptId: 'x' }, 400, /exactly one of/],
        [{ yaml: flow(), target: {} }, 400, /target: must have either/],
        [{ paths: ['none.yaml'] }, 400, /none\.yaml: it does not exist/],
        [{ paths: ['.'], files: { 'a.yaml': flow() }, includeTags: ['x'] }, 400, /No flow is left by the tags/],
        [{ yaml: flow(), files: { 'a.png': { base64: '!' } } }, 400, /files\.a\.png/],
        [{ yaml: flow(), executor: 'maestro' }, 400, /MAESTROSMITH_MAESTRO_CLI/],
        [{ yaml: flow(), target: { device: 'pixel' } }, 503, /device "pixel".* have: web/],
      ])('makes no job of %j', async (request, status, message) => {
        const answer = await post({ projectId: 'refused', target: { url: shop.customer().url }, ...request });
        expect([answer.status, answer.body.error.message]).toEqual([status, expect.stringMatching(message)]);
        expect((await system.call('GET /api/jobs?projectId=refused')).body.total).toBe(0);
      });

      it("never reads a flow's references from the server's disk", async () => {
        const outside = `${scratchFolder({ 'sub.yaml': flow() })}/sub.yaml`;
        for (const reference of [outside, `../../../..${outside}`]) {
          const { status, body } = await post(at(shop.customer(), flow(`runFlow: ${reference}`)));
          expect([status, body.error.message]).toEqual([400, expect.stringContaining('does not exist')]);
        }
      });

      // `serve` allows all of loopback, where every server of a test is.
      it.runIf(stores === 'servers')('opens no origin but the allowed, however a flow names it', async () => {
        const other = await Shop.open();
        onTestFinished(() => other.close());
        const stranger = other.customer();
        const refusal = expect.stringMatching(/is not an allowed target.*MAESTROSMITH_ALLOWED_TARGETS/);
        const inHeader = (url: string) => ({ yaml: `url: ${url}\n---\n- launchApp`, target: { device: 'web' } });
        for (const request of [at(stranger, flow()), inHeader(stranger.url)]) {
          expect(await post(request)).toMatchObject({ status: 400, body: { error: { message: refusal } } });
        }
        const byVariable = { ...inHeader('${APP}'), env: { APP: stranger.url } };
        for (const request of [byVariable, at(shop.customer(), flow(`openLink: ${stranger.url}`))]) {
          expect(await run(request)).toMatchObject({ status: 'failed', error: { message: refusal } });
        }
        expect(stranger.visits).toBe(0);
      });
    });

    describe('a suite', () => {
      const suiteOf = (...flows: string[]) => {
        const files = Object.fromEntries(flows.map((yaml, number) => [`${number}.yaml`, yaml]));
        return { files, paths: Object.keys(files) };
      };

      it('is spread over the browsers, and is one run with one stream, its retries and its files', async () => {
        const customer = shop.customer('gate');
        const suite = suiteOf(flow(WAIT_FOR_GATE), flow(MISSING), flow());
        const id = await submit({ ...suite, projectId: 'spread', retries: 1, target: { url: customer.url } });
        // The others end while the first stands still.
        await expect
          .poll(async () => (await job(id)).progress, PATIENTLY)
          .toEqual({ total: 3, succeeded: 1, failed: 1 });
        customer.openGate();
        const { result, error } = await ended(id);
        expect([error.code, customer.visits]).toEqual(['RUN_FAILED', 4]);
        expect(result.flows).toMatchObject([
          { file: '0.yaml', status: 'passed' },
          { file: '1.yaml', status: 'failed', attempts: 2 },
          { file: '2.yaml', status: 'passed' },
        ]);
        const all = await events(id);
        expect([all.length - 3, all.every(({ jobId }) => jobId === id)]).toEqual([result.events.length, true]);
        const { screenshot } = result.flows[1].failedAttempts[0].failure;
        expect(all).toContainEqual(expect.objectContaining({ type: 'artifact', name: screenshot }));
        expect((await system.call(`GET /api/jobs/${id}/artifacts/${screenshot}`)).status).toBe(200);
        expect((await system.call('GET /api/jobs?projectId=spread')).body.total).toBe(1);
      });

      it('stops on every browser when it is cancelled, and begins no more flows', async () => {
        const customer = shop.customer('gate');
        const waiting = flow(WAIT_FOR_GATE);
        const id = await submit({ ...suiteOf(waiting, waiting, waiting), target: { url: customer.url } });
        await expect.poll(() => customer.visits, PATIENTLY).toBe(2);
        await system.call(`DELETE /api/jobs/${id}`);
        const begun = async () => (await job(id)).result.flows.map(({ steps }: { steps: [] }) => steps.length > 0);
        await expect.poll(begun, PATIENTLY).toEqual([true, true, false]);
        expect([(await job(id)).status, customer.visits]).toEqual(['cancelled', 2]);
      });
    });

    describe('stops', () => {
      it('runs as many side by side as it has browsers, and gives the place of a cancelled one to the next', async () => {
        const customers = [shop.customer('gate'), shop.customer('gate'), shop.customer('gate')];
        const ids: string[] = [];
        for (const customer of customers)
          ids.push(await submit(at(customer, flow(WAIT_FOR_GATE, 'tapOn: Pay now', 'assertVisible: Paid'))));
        await Promise.all(ids.slice(0, 2).map((id) => reaches(id, 'extendedWaitUntil')));
        expect(await devices()).toMatchObject([{ id: 'web', slots: 2, running: 2, queued: 1 }]);

        await system.call(`DELETE /api/jobs/${ids[0]}`);
        await reaches(ids[2]!, 'extendedWaitUntil');
        for (const customer of customers) customer.openGate();
        expect(await Promise.all(ids.map(ended))).toMatchObject([
          { status: 'cancelled', result: { flows: [{ status: 'cancelled' }] } },
          { status: 'succeeded' },
          { status: 'succeeded' },
        ]);
        expect(customers.map(({ charges }) => charges)).toEqual([0, 1, 1]);
      });
    });
  });
}
