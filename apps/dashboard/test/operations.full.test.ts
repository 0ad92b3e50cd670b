import { BANK_REGISTRY, LOGIN_CASE } from '@maestrosmith/testing/bank';
import { ChangingSite } from '@maestrosmith/testing/changing-site';
import { type ClaudeStandIn, move, planAnswer, startClaudeStandIn } from '@maestrosmith/testing/claude';
import { Deployment, lacks, STORES, TOKEN } from '@maestrosmith/testing/deployment';
import { answer, type GitLabStandIn, startGitLabStandIn } from '@maestrosmith/testing/gitlab';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { CHROMIUM, launch } from './browser.ts';
import { PATIENTLY, Visitor } from './visitor.ts';

const BOARD = '/api/queues/board';
const GREETING = 'appId: a\n---\n- launchApp\n- runFlow: check.yaml\n';
const CHECK = 'appId: a\n---\n- extendedWaitUntil:\n    visible: Hello ${WHO}\n    timeout: 300\n';

for (const stores of STORES) {
  describe.skipIf(lacks(stores) || !CHROMIUM)(`operations, on the ${stores} stores`, () => {
    let system: Deployment;
    let gitlab: GitLabStandIn;
    let claude: ClaudeStandIn;
    let site: ChangingSite;
    let browser: Browser;
    let operator: Visitor;
    const get = async (route: string) => (await system.call(`GET /api/${route}`)).body.data;
    const post = (route: string, body?: object) => system.call(`POST /api/${route}`, body);
    const configOf = (projectId: string, changes = {}) => ({
      projectId,
      config: { enabled: true, defaultAppId: 'a', gitlab: { ...gitlab.config, ...changes } },
    });

    async function ended(started: ReturnType<typeof post>): Promise<{ id: string; status: string }> {
      const { body, text } = await started;
      expect(body.data?.jobId, text).toBeDefined();
      await system.call(`GET /api/jobs/${body.data.jobId}/events`);
      return get(`jobs/${body.data.jobId}`);
    }

    async function failSync(projectId: string): Promise<void> {
      await post('maestro/config', configOf(projectId));
      gitlab.reply(answer(404, { message: '404 Project Not Found' }));
      expect((await post('maestro/sync', { projectId })).body.success).toBe(false);
    }

    const expectSynced = (projectId: string) =>
      expect.poll(async () => (await get(`maestro/registry?projectId=${projectId}`)).cached, PATIENTLY).toBe(true);

    beforeAll(async () => {
      [gitlab, claude, site, browser] = await Promise.all([
        startGitLabStandIn(BANK_REGISTRY),
        startClaudeStandIn(),
        ChangingSite.open(),
        launch(),
      ]);
      system = await Deployment.spawn(stores, {
        MAESTROSMITH_CHROMIUM: CHROMIUM!,
        MAESTROSMITH_ALLOWED_TARGETS: site.origin,
        ANTHROPIC_BASE_URL: claude.url,
        ANTHROPIC_API_KEY: claude.apiKey,
      });
      if (stores === 'servers') await system.startProgram('device-runner');
      operator = await Visitor.of(browser, system.url);
      await operator.open(`/?project=any#token=${TOKEN}`);
      await operator.expectTitle('Overview');
    });
    afterEach(() => expect(operator.faults.splice(0)).toEqual([]));
    afterAll(async () => {
      await browser?.close();
      await system?.stopAll();
      await Promise.all([system?.close(), gitlab?.close(), claude?.close(), site?.close()]);
    });

    it('charts runs and cost, and finds the flow whose result goes back and forth', async () => {
      const [projectId, page] = ['trends', site.add('Hello Asha')];
      const { id } = (await post('maestro/flows', { projectId, name: 'greeting.yaml', code: GREETING })).body.data;
      await post('maestro/flows', { projectId, name: 'check.yaml', code: CHECK });
      const order = { projectId, scriptIds: [id], target: { url: page.url }, env: { WHO: 'Asha' } };
      const first = await ended(post('maestro/flows/run', order));
      page.html = 'Goodbye';
      const second = await ended(post(`jobs/${first.id}/retry`));
      expect((await get(`maestro/statistics?projectId=${projectId}`)).flaky).toEqual([]);
      page.html = 'Hello Asha';
      const third = await ended(post('maestro/flows/run', { projectId, query: 'GREET', like: second.id }));
      expect([first, second, third].map(({ status }) => status)).toEqual(['succeeded', 'failed', 'succeeded']);

      claude.reply(planAnswer([{ actions: [move('device', { text: 'Go back' })] }]));
      const testCase = { ...LOGIN_CASE, steps: [{ order: 1, action: 'Go back', expected: '' }] };
      const made = await post('maestro/generate', {
        inputMethod: 'test_case',
        testCase,
        options: { projectId, appId: 'a' },
      });
      const { days, flaky } = await get(`maestro/statistics?projectId=${projectId}&days=2&timeZone=Asia/Kolkata`);
      expect(flaky).toEqual([{ file: 'greeting.yaml', passed: 2, failed: 1, flips: 2, lastFailureId: second.id }]);
      expect(days[0].costUsd + days[1].costUsd).toBeCloseTo(made.body.usage.costUsd, 5);

      await operator.open(`/operations?project=${projectId}`);
      await operator.expectText(
        /66% of 3 flow runs[^]*for 1 call[^]*greeting.yaml[^]*Registry syncs[^]*1 alive[^]*0 of 2/,
      );
      await operator.card('Model cost').locator('.recharts-bar-rectangle path').waitFor();
      if (stores === 'embedded') await operator.expectSound('operations');
      await post(`jobs/${third.id}/retry`);
      await operator.expectText('75% of 4 flow runs');
    });

    it('does a failed job again from its page', async () => {
      await failSync('listed');
      await operator.open('/operations?project=listed');
      await operator.button('Retry Registry from GitLab').click();
      await operator.expectText('No failed jobs');
      await expectSynced('listed');
    });

    it('does a failed job again from Bull Board, which is shut after signing out', async () => {
      await failSync('board');
      await operator.openBullBoard();
      await operator.expectText('Registry syncs');
      await operator.open(`${BOARD}/queue/sync?status=failed`);
      await operator.expectText('Open in MaestroSmith');
      await operator.picture(`bull-board-${stores}`);
      await operator.button('Retry all').click();
      await operator.button('Confirm').click();
      await expectSynced('board');
      expect(operator.refusals).toEqual([]);

      const { request } = operator.page;
      expect((await request.put(`${system.url}${BOARD}/api/queues/sync/empty`)).status()).toBe(403);
      expect((await request.get(`${system.url}/api/jobs`)).status()).toBe(401);
      await operator.open('/');
      await operator.button('Sign out').click();
      await operator.expectTitle('Sign in');
      for (const path of ['', '/api/queues', '/static/images/logo.svg'])
        expect((await request.get(`${system.url}${BOARD}${path}`)).status(), path).toBe(401);
    });

    it('starts one retry for a double click, and shows a paused queue', async () => {
      await failSync('twice');
      const [{ id }] = await get('maestro/failures?projectId=twice');
      await system.call(`PUT ${BOARD}/api/queues/sync/pause`);
      const ids = (await Promise.all([1, 2].map(() => post(`jobs/${id}/retry`)))).map(({ body }) => body.data.jobId);
      expect(ids[0]).toBe(ids[1]);
      expect(await get('queues')).toContainEqual(expect.objectContaining({ name: 'sync', paused: true, waiting: 1 }));
      expect((await post(`jobs/${ids[0]}/retry`)).body.error.message).toContain('is still queued');
      await system.call(`PUT ${BOARD}/api/queues/sync/resume`);
      await expectSynced('twice');
    });

    it('does the failed cases of a batch again', async () => {
      const cases = [{ title: 'Back', steps: [{ order: 1, action: 'Go back', expected: '' }] }];
      claude.reply({ status: 400 }, planAnswer([{ actions: [move('device', { text: 'Go back' })] }]));
      const failed = await ended(post('maestro/batches', { projectId: 'batch', appId: 'a', cases }));
      expect([failed.status, (await ended(post(`jobs/${failed.id}/retry`))).status]).toEqual(['failed', 'succeeded']);
      expect(await get('maestro/flows?projectId=batch')).toMatchObject([{ name: 'back.yaml' }]);
    });

    it('counts no cancelled job as waiting', async () => {
      await system.call(`PUT ${BOARD}/api/queues/sync/pause`);
      const queued = await system.call('POST /api/maestro/sync', { projectId: 'off' }, { prefer: 'respond-async' });
      await system.call(`DELETE /api/jobs/${queued.body.data.jobId}`);
      const queues = await get('queues');
      await system.call(`PUT ${BOARD}/api/queues/sync/resume`);
      expect(queues).toContainEqual(expect.objectContaining({ name: 'sync', waiting: 0 }));
    });

    it('lists a batch with a failed case among the failed jobs', async () => {
      const cases = [{ title: 'Back', steps: [{ order: 1, action: 'Go back', expected: '' }] }, { title: 'No steps' }];
      const { id } = await ended(post('maestro/batches', { projectId: 'part', appId: 'a', engine: 'rules', cases }));
      expect(await get('maestro/activity?projectId=part&status=failed')).toMatchObject([{ id }]);
      expect(await get('maestro/activity?projectId=part&status=succeeded')).toEqual([]);
      expect(await get('maestro/failures?projectId=part')).toMatchObject([{ id, progress: { failed: 1 } }]);
    });

    it("keeps GitLab's token for its own host alone, and never shows it", async () => {
      const change = (changes: object) =>
        system.call('PATCH /api/maestro/config', configOf('host', { accessToken: undefined, ...changes }));
      await post('maestro/config', configOf('host'));
      expect((await change({ host: site.origin })).body.error.message).toContain('the host has changed');
      const { status, text } = await change({ branch: 'next' });
      expect([status, text.includes('"next"'), text.includes(gitlab.config.accessToken)]).toEqual([200, true, false]);
    });

    it("overwrites no flow, and runs no other project's", async () => {
      const flow = { projectId: 'own', name: 'a.yaml', code: CHECK };
      const { id } = (await post('maestro/flows', flow)).body.data;
      const saves = await Promise.all(
        [1, 2].map((at) => post(`maestro/flows/${id}/versions`, { code: `${CHECK}\n# ${at}` })),
      );
      expect(saves.map(({ status }) => status).sort()).toEqual([201, 409]);
      expect((await post('maestro/flows', flow)).status).toBe(409);
      expect((await post('maestro/flows', { ...flow, name: '../b.yaml' })).status).toBe(400);
      expect(await get('maestro/flows?projectId=own')).toMatchObject([{ name: 'a.yaml', version: 2 }]);
      expect(await get('maestro/flows?projectId=own&query=%25')).toEqual([]);
      const foreign = { projectId: 'other', scriptIds: [id], target: { url: site.origin } };
      expect((await post('maestro/flows/run', foreign)).status).toBe(404);
    });
  });
}
