import { findChromium } from '@maestrosmith/drivers';
import { ChangingSite, SETTINGS_FLOW, settingsPage } from '@maestrosmith/testing/changing-site';
import { Deployment, lacks, type Stores } from '@maestrosmith/testing/deployment';
import { Ajv2020 } from 'ajv/dist/2020.js';
import pg from 'pg';
import { runsOn } from '@maestrosmith/testing/runs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { generation, liveWorkOn, onePlaceEach } from './live-kit.ts';

/** The same drift as that of `SETTINGS_FLOW`, with no 17 s wait for the missing button. */
const DRIFTED = SETTINGS_FLOW.replace(
  '- tapOn:',
  '- extendedWaitUntil:\n    visible:\n      id: open_settings\n    timeout: 300\n- tapOn:',
);
const WRONG_OTP = {
  title: 'Wrong OTP',
  steps: [
    { order: 1, action: 'Enter mobile number 9876543210 and tap Get OTP', expected: '"Verify" is shown' },
    { order: 2, action: 'Enter OTP 0000, then tap Verify', expected: '"Incorrect OTP" is shown' },
  ],
};
const widgets = (id: string) => [{ eventName: id, file: 'home.dart', line: 9, kind: 'button', label: 'Open settings' }];

export function describeLiveWork(stores: Stores) {
  describe.skipIf(lacks(stores) || !findChromium(process.env))(`work on a live app, on the ${stores} stores`, () => {
    let system: Deployment;
    let site: ChangingSite;
    const { job, events, ended, run } = runsOn(() => system);
    const { post, get, partsOf, submit, holdingSession, expectBrowserFree } = liveWorkOn(
      () => system,
      () => site,
    );

    async function expectDocumented(route: string, method: string, body: unknown) {
      const { paths } = (await system.call('GET /openapi.json')).body;
      const ajv = new Ajv2020({ strict: false });
      const { schema } = paths[route][method].responses[200].content['application/json'];
      expect(ajv.validate(schema, body) || ajv.errorsText()).toBe(true);
    }

    /** Stores a script, in a project whose registry has renamed the button since. */
    async function driftedScript(projectId: string): Promise<string> {
      for (const id of ['open_settings', 'open_settings_button'])
        await system.call(`PUT /api/maestro/registry?projectId=${projectId}`, {
          appId: 'a.b',
          version: id,
          widgets: widgets(id),
        });
      const { scriptId } = (await post('generate', generation(projectId, 'Open the app and tap "Open settings"'))).body
        .data;
      return edited(projectId, scriptId);
    }

    async function edited(projectId: string, scriptId: string): Promise<string> {
      const edit = { projectId, scriptId, existingYaml: DRIFTED, instruction: 'Take a screenshot at the end' };
      return (await post('edit', edit)).body.data.scriptId;
    }

    beforeAll(async () => {
      site = await ChangingSite.open();
      system = await Deployment.start(stores, onePlaceEach(site));
      if (stores === 'servers') await system.startProgram('device-runner');
    });
    afterAll(async () => {
      await system?.close();
      site.close();
    });

    it('verifies a case on the bank, and shows the steps of its parts', async () => {
      const request = {
        inputMethod: 'test_case',
        testCase: WRONG_OTP,
        options: { appId: 'com.example.bank', projectId: 'bank' },
      };
      const verifying = { ...request, target: { url: site.origin } };
      const { body, headers } = await post('generate', verifying);
      expect(body.data ?? body).toMatchObject({ verified: true, unresolved: [], scriptId: expect.any(String) });
      const id = headers.get('x-job-id')!;
      const parts = await partsOf(id);
      expect(parts.map(({ kind }: { kind: string }) => kind)).toEqual(expect.arrayContaining(['session', 'run']));
      const stepped = (await events(id)).filter(({ type }) => type === 'step_finished').map(({ childId }) => childId);
      expect(new Set(stepped)).toEqual(new Set(parts.map((part: { id: string }) => part.id)));
      expect(await get('jobs?projectId=bank')).toMatchObject([{ id }]);

      const stands = { scriptId: body.data.scriptId, yaml: body.data.yaml, verified: true };
      expect((await post('generate', request)).body.data).toMatchObject({ ...stands, kept: { why: 'verified' } });
      expect((await post('generate', verifying)).body.data).toMatchObject({ ...stands, cached: true });
    });

    it.runIf(stores === 'servers')('keeps a secret variable out of the record and the events', async () => {
      const secret = 'tr0ub4dor-91';
      const yaml = 'appId: a.b\n---\n- launchApp\n- tapOn: Note\n- inputText: ${WORD}\n- assertTrue: ${false}\n';
      const request = { projectId: 'secret', yaml, env: { WORD: secret }, secrets: ['WORD'] };
      const { id, result } = await ended(await submit('diagnoses', { ...request, target: { url: site.add().url } }));
      expect(result.tree).toContain('You wrote •••');
      const database = new pg.Client(system.env.DATABASE_URL);
      await database.connect();
      const { rows } = await database.query('SELECT * FROM "Job"').finally(() => database.end());
      expect(JSON.stringify([rows, await events(id), system.log])).not.toContain(secret);
    });

    it('diagnoses a failed run, heals it by its id, and stores the approved fix once', async () => {
      const [projectId, target] = ['drift', { url: site.add().url }];
      const scriptId = await driftedScript(projectId);
      const failed = await run({ projectId, scriptId, target });
      const stored = await system.call(`GET /api/jobs/${failed.id}/diagnosis`);
      expect(stored.body.data).toMatchObject([{ cause: 'selector_drift', step: { command: 'extendedWaitUntil' } }]);
      await expectDocumented('/api/jobs/{id}/diagnosis', 'get', stored.body);

      const { id, result, error } = await ended(await submit('heals', { projectId, runId: failed.id }));
      expect(error ?? result).toMatchObject({ verdict: 'healed', applied: false, review: 'pending', scriptId });
      const picture = await system.call(`GET /api/jobs/${id}/artifacts/${result.diagnosis.screenshot}`);
      expect(picture.headers.get('content-type')).toBe('image/png');
      expect(await get(`jobs/${id}/artifacts`)).toContainEqual(
        expect.objectContaining({ name: result.diagnosis.screenshot }),
      );
      expect((await get(`maestro/scripts?projectId=${projectId}`))[0].id).toBe(scriptId);

      await post(`flows/${scriptId}/versions`, { code: `${result.changes[0].before}# theirs\n` });
      expect((await post(`heals/${id}/approve`, { approval: 'another' })).status).toBe(409);
      const answers = await Promise.all([1, 2].map(() => post(`heals/${id}/approve`, { approval: result.approval })));
      expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
      await expectDocumented(
        '/api/maestro/heals/{id}/approve',
        'post',
        answers.find(({ status }) => status === 200)!.body,
      );
      const [newest] = await get(`maestro/scripts?projectId=${projectId}`);
      expect(newest).toMatchObject({ version: 4, code: `${result.changes[0].after}# theirs\n` });
      expect((await job(id)).result).toMatchObject({
        applied: true,
        review: 'approved',
        healedScriptId: newest.id,
        merged: [result.changes[0].file],
      });
      expect((await post(`heals/${id}/reject`)).status).toBe(409);
    });

    it.runIf(stores === 'servers')(
      'refuses an approval once the same command has changed, and after a rejection',
      async () => {
        const projectId = 'stale';
        const scriptId = await driftedScript(projectId);
        const { id, result } = await ended(
          await submit('heals', { projectId, scriptId, target: { url: site.add().url } }),
        );
        const code = DRIFTED.replace('open_settings', 'open_preferences');
        const newer = (await post(`flows/${scriptId}/versions`, { code })).body.data.id;

        const approve = async () => (await post(`heals/${id}/approve`, { approval: result.approval })).body.error;
        expect(await approve()).toMatchObject({
          code: 'CONFLICT',
          message: expect.stringContaining(`Heal script ${newer}`),
        });
        expect((await post(`heals/${id}/reject`)).body.data).toMatchObject({ review: 'rejected', applied: false });
        expect((await approve()).message).toContain('already rejected');
        expect((await get(`maestro/scripts?projectId=${projectId}`))[0].id).toBe(newer);
      },
    );

    it.runIf(stores === 'embedded')('heals a whole run in its stored sub-flows, and runs it again healed', async () => {
      const [projectId, target] = ['many', { url: site.add('<p id=totalLabel>20</p><p id=cartTitle>Cart</p>').url }];
      const waitFor = (id: string) => `---\n- extendedWaitUntil: { visible: { id: ${id} }, timeout: 200 }\n`;
      const files = { 'steps/total.yaml': `appId: a.b\nname: Look at the total\n${waitFor('total_label')}` };
      await system.call('PUT /api/maestro/step-book', { projectId, stepBook: { files } });
      const store = async (name: string, code: string) => (await post('flows', { projectId, name, code })).body.data.id;
      const caller = 'appId: a.b\n---\n- launchApp\n- runFlow: title.yaml\n';
      await store('title.yaml', `appId: a.b\n${waitFor('cart_title')}`);
      await store('not_in_the_run.yaml', caller);
      const testCase = { title: 'Total', steps: [{ order: 1, action: 'Look at the total', expected: '' }] };
      const options = { appId: 'a.b', projectId };
      const generated = (await post('generate', { inputMethod: 'test_case', testCase, options })).body.data;
      const scriptIds = [await store('cart.yaml', caller), generated.scriptId];
      const failed = await ended(await submit('flows/run', { projectId, scriptIds, target }));
      expect(failed.result.flows).toMatchObject([1, 2].map(() => ({ failure: { kind: 'not_found' } })));

      const { id, result, error } = await ended(await submit('heals', { projectId, runId: failed.id }));
      expect(error ?? result.groups).toMatchObject([
        { changes: [{ file: 'title.yaml' }], rechecked: ['not_in_the_run.yaml', 'title.yaml'] },
        { changes: [{ file: 'steps/total.yaml' }] },
      ]);
      for (const [at, review] of ['pending', 'approved'].entries()) {
        const { body } = await post(`heals/${id}/approve`, { approval: result.groups[at].approval });
        expect(body.error ?? body.data).toMatchObject({ review });
        await expectDocumented('/api/maestro/heals/{id}/approve', 'post', body);
      }
      expect((await get(`maestro/step-book?projectId=${projectId}`)).files['steps/total.yaml']).toContain('totalLabel');
      const again = await system.call(`POST /api/jobs/${failed.id}/retry`);
      expect((await ended(again.body.data.jobId)).status).toBe('succeeded');
    });

    it.runIf(stores === 'embedded')('calls a dead button a bug, which leaves nothing to approve', async () => {
      const yaml =
        'appId: a.b\n---\n- launchApp\n- tapOn: Open settings\n- extendedWaitUntil: { visible: Settings are open, timeout: 300 }\n';
      const target = { url: site.add(settingsPage('open', '')).url };
      const { id, result } = await ended(await submit('heals', { projectId: 'bug', yaml, target }));
      expect(result).toMatchObject({ verdict: 'app_bug', diff: '', bugReport: expect.any(String) });
      expect((await post(`heals/${id}/approve`, { approval: 'x' })).body.error.message).toContain('"app_bug"');
    });

    it.runIf(stores === 'embedded')('refuses what cannot work, and makes no job', async () => {
      const good = { projectId: 'refused', yaml: SETTINGS_FLOW, target: { url: site.origin } };
      const two = { yaml: undefined, files: { 'a.yaml': SETTINGS_FLOW, 'b.yaml': SETTINGS_FLOW }, paths: ['.'] };
      const cases: [string, object, number, RegExp][] = [
        ['heals', { ...good, target: undefined }, 400, /target/],
        ['heals', { ...good, scriptId: 'also' }, 400, /exactly one/],
        ['heals', { ...good, yaml: 'appId: a\n---\n- tapOnn: x' }, 400, /tapOnn/],
        ['heals', { projectId: 'refused', runId: 'none' }, 404, /no run none/],
        ['heals', { ...good, target: { device: 'absent' } }, 503, /"absent"/],
        ['heals/none/reject', {}, 404, /no heal/],
        ['diagnoses', { ...good, ...two }, 400, /one flow/],
        [
          'diagnoses',
          { ...good, yaml: undefined, patrolTest: 'a_test', target: { device: 'web' } },
          503,
          /FLUTTER_PROJECT/,
        ],
        ['generate', { ...generation('refused', 'Open the app now'), target: { device: 'absent' } }, 503, /"absent"/],
      ];
      for (const [route, body, status, message] of cases) {
        const answer = await post(route, body);
        expect([answer.status, answer.body.error?.message]).toEqual([status, expect.stringMatching(message)]);
      }
      expect(await get('jobs?projectId=refused')).toEqual([]);
    });

    it('holds up no plain generation, and frees the browser when it is cancelled', async () => {
      const { id } = await holdingSession();
      expect((await post('generate', generation('plain', 'Open the app and tap "Pay"'))).status).toBe(200);
      await system.call(`DELETE /api/jobs/${id}`);
      expect(await partsOf(id)).toMatchObject([{ status: 'cancelled' }]);
      await expectBrowserFree();
      expect(await get('maestro/scripts?projectId=held')).toEqual([]);
    });

    it.runIf(stores === 'servers')('stops the parts of a job at its deadline', async () => {
      await system.stopProgram('agent-worker');
      await system.startProgram('agent-worker', { MAESTROSMITH_RUN_TIMEOUT_SECONDS: '2' });
      const target = { url: site.add(settingsPage(), true).url };
      const { id, error } = await ended(await submit('heals', { projectId: 'late', yaml: SETTINGS_FLOW, target }));
      expect([error.code, await partsOf(id)]).toMatchObject(['RUN_TIMEOUT', [{ status: 'cancelled' }]]);
    });
  });
}
