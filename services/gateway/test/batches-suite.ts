import { type ClaudeStandIn, SPEND_LIMIT, startClaudeStandIn } from '@maestrosmith/testing/claude';
import { Deployment, lacks, type Stores, TOKEN } from '@maestrosmith/testing/deployment';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { batchesOn, caseOf, casesOf, claudeSettings, holdAnswers, mentions, PATIENTLY, PLAN } from './batch-kit.ts';

const RULES = { engine: 'rules' };
const pluck = (rows: Record<string, unknown>[], field: string) => rows.map((row) => row[field]);

export function describeBatches(stores: Stores) {
  describe.skipIf(lacks(stores))(`batches on the ${stores} stores`, () => {
    let system: Deployment;
    let claude: ClaudeStandIn;
    const { get, jobOf, send, ended, run, retry, results, scripts, upload } = batchesOn(() => system);
    const estimate = async (projectId: string, cases: unknown[]) =>
      (await system.call('POST /api/maestro/batches/estimate', { projectId, appId: 'a.b', cases })).body.data;
    async function archive(id: string) {
      const headers = { authorization: `Bearer ${TOKEN}` };
      const response = await fetch(`${system.url}/api/maestro/batches/${id}/workspace.zip`, { headers });
      const files = Object.entries(unzipSync(new Uint8Array(await response.arrayBuffer())));
      return Object.fromEntries(files.map(([name, bytes]) => [name, strFromU8(bytes)]));
    }

    beforeAll(async () => {
      claude = await startClaudeStandIn();
      system = await Deployment.start(stores, { ...claudeSettings(claude), MAESTROSMITH_CONCURRENCY: '4' });
    });
    beforeEach(() => {
      claude.requests.length = 0;
      claude.replyAlways(() => PLAN);
    });
    afterAll(() => Promise.all([system?.close(), claude.close()]));

    it('stores a script for each case, with progress, events and paged results', async () => {
      await upload('plain');
      const job = await run('plain', casesOf(12));
      expect(job).toMatchObject({
        kind: 'batch',
        status: 'succeeded',
        result: { generated: 12, usage: { calls: 12 } },
      });
      expect(job.progress).toEqual({ total: 12, succeeded: 12, failed: 0 });
      expect((await scripts('plain')).total).toBe(12);
      const page = await get(`/maestro/batches/${job.id}/cases?limit=2&offset=9`);
      expect([page.total, pluck(page.data, 'caseId')]).toEqual([12, ['TC-10', 'TC-11']]);
      expect(page.data[0]).toMatchObject({ index: 9, status: 'generated', name: 'case_10.yaml', engine: 'claude' });

      const { text } = await system.call(`GET /api/jobs/${job.id}/events`);
      const events = [...text.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data!));
      expect([...new Set(pluck(events, 'type'))]).toEqual(['queued', 'running', 'progress', 'succeeded']);
      expect(events.at(-2).progress).toEqual(job.progress);
    });

    it('gives a repeated request the same job', async () => {
      const post = (cases: unknown[]) =>
        system.call(
          'POST /api/maestro/batches',
          { projectId: 'twice', appId: 'a.b', cases, ...RULES },
          { 'idempotency-key': 'k' },
        );
      const [first, second] = await Promise.all([post(casesOf(2)), post(casesOf(2))]);
      expect(second.body.data.jobId).toBe(first.body.data.jobId);
      expect([(await post(casesOf(3))).status, (await post([])).status]).toEqual([409, 400]);
    });

    it('lets a bad case fail alone, and retries only that one', async () => {
      await upload('bad');
      claude.replyAlways((request) => (mentions(request, 'Case 2') ? { status: 400 } : PLAN));
      const job = await run('bad', [...casesOf(3), { title: 'No steps' }, null]);
      expect([job.status, job.progress]).toEqual(['succeeded', { total: 5, succeeded: 2, failed: 3 }]);
      expect(await results(job.id, 'status=failed')).toMatchObject([
        { index: 1, error: { code: 'EXTERNAL_SERVICE_ERROR' } },
        { title: 'No steps', error: { message: expect.stringMatching(/cases\[3\].*steps/) } },
        { index: 4, error: { code: 'VALIDATION_ERROR' } },
      ]);
      expect((await archive(job.id))['SUMMARY.md']).toMatch(/Failed: 3[^]*## Cases with no flow[^]*### No steps/);

      claude.replyAlways(() => PLAN);
      expect((await retry(job.id)).result).toMatchObject({ generated: 1, cached: 2, failed: 2, usage: { calls: 1 } });
      expect((await scripts('bad')).total).toBe(3);
    });

    it('answers a single request while a batch fills every place, and cancels that batch', async () => {
      await upload('busy');
      const answers = holdAnswers(claude, 3);
      const id = await send('busy', casesOf(30));
      await expect.poll(answers.held, PATIENTLY).toBe(4);
      const testCase = { ...caseOf(99), title: 'Urgent' };
      const single = { inputMethod: 'test_case', testCase, options: { projectId: 'busy', appId: 'a.b' } };
      expect((await system.call('POST /api/maestro/generate', single)).status).toBe(200);
      expect((await system.call(`GET /api/maestro/batches/${id}/workspace.zip`)).status).toBe(409);

      expect((await system.call(`DELETE /api/jobs/${id}`)).body.data.status).toBe('cancelled');
      answers.open();
      expect((await ended(id)).result).toMatchObject({ generated: 3, cancelled: 27 });
      expect(await results(id, 'status=cancelled')).toHaveLength(27);
      expect((await retry(id)).result).toMatchObject({ generated: 27, cached: 3 });
      expect([(await scripts('busy')).total, claude.requests.length, (await jobOf(id)).status]).toEqual([
        31,
        35,
        'cancelled',
      ]);
    });

    it('pays only for the cases that changed', async () => {
      await upload('again');
      const cases = casesOf(6);
      const before = await results((await run('again', cases)).id);
      cases[4] = caseOf(5, 'Press help');
      expect(await estimate('again', cases)).toMatchObject({ cached: 5, toGenerate: 1 });
      const after = await results((await run('again', cases)).id);
      expect([pluck(after, 'cached'), claude.requests.length]).toEqual([[true, true, true, true, false, true], 7]);
      expect(after[0]).toEqual({ ...before[0], status: 'cached', cached: true });
      expect((await run('again', cases, { force: true })).result.generated).toBe(6);
      expect((await run('again', cases, RULES)).result.generated).toBe(6);
    });

    it('makes a flow again when its own widget changed', async () => {
      await upload('widgets', { help: 'Help', save_btn: 'Save' });
      const cases = [caseOf(1), caseOf(2, 'Tap save')];
      await run('widgets', cases, RULES);
      await upload('widgets', { help: 'Help', save_button: 'Save', other: 'Other' });
      expect(await results((await run('widgets', cases, RULES)).id)).toMatchObject([
        { status: 'cached' },
        { status: 'generated', yaml: expect.stringContaining('save_button') },
      ]);
    });

    it('replaces an edited script only when told to', async () => {
      await upload('edited');
      const [{ scriptId, yaml }] = await results((await run('edited', [caseOf(1)], RULES)).id);
      const edit = {
        projectId: 'edited',
        scriptId,
        existingYaml: yaml,
        instruction: 'Add a screenshot at the end',
        ...RULES,
      };
      const theirs = (await system.call('POST /api/maestro/edit', edit)).body.data.yaml;
      expect(theirs).toContain('takeScreenshot');
      const again = async (action: string, options = {}) =>
        (await results((await run('edited', [caseOf(1, action)], { ...RULES, ...options })).id))[0];
      expect(await again('Tap help')).toMatchObject({ status: 'cached', edited: true, yaml: theirs, warnings: [] });
      const warnings = [expect.stringContaining('has changed'), expect.stringContaining('overwrite')];
      expect(await again('Press help')).toMatchObject({ status: 'kept', verdict: 'unproven', yaml: theirs, warnings });
      expect(await again('Press help', { overwrite: true })).toMatchObject({ status: 'generated', edited: false });
      expect((await scripts('edited')).total).toBe(3);
    });

    it('gives a second sheet, and a new case with a used id, flows of their own', async () => {
      const sheet = (...titles: string[]) =>
        titles.map((title, at) => ({ ...caseOf(1, `Tap ${title}`), id: `${at + 1}`, title }));
      const names = async (cases: unknown[]) => pluck(await results((await run('sheets', cases, RULES)).id), 'name');
      expect(await names(sheet('Pay', 'Help'))).toEqual(['pay.yaml', 'help.yaml']);
      expect(await names(sheet('Send', 'Block'))).toEqual(['send.yaml', 'block.yaml']);
      expect(await results((await run('sheets', sheet('Ask', 'Pay', 'Help'), RULES)).id)).toMatchObject([
        { name: 'ask.yaml', status: 'generated' },
        { name: 'pay.yaml', status: 'cached', yaml: expect.stringContaining('testCaseId: "2"') },
        { name: 'help.yaml', status: 'cached' },
      ]);
    });

    it('keeps an edit from a single request and from its retry, and has it in the archive', async () => {
      await upload('single');
      const batch = await run('single', [caseOf(1)], RULES);
      const generate = async (more = {}) =>
        (
          await system.call('POST /api/maestro/generate', {
            inputMethod: 'test_case',
            testCase: caseOf(1),
            options: { projectId: 'single', appId: 'a.b', ...RULES, ...more },
          })
        ).body.data;
      const { scriptId, yaml } = await generate({ overwrite: true });
      const code = `${yaml}- back\n`;
      const saved = (await system.call(`POST /api/maestro/flows/${scriptId}/versions`, { code })).body.data;
      const [{ id }] = (await get('/jobs?projectId=single&kind=generate')).data;
      const retried = await ended((await system.call(`POST /api/jobs/${id}/retry`, {})).body.data.jobId);
      expect(retried.result).toMatchObject({ scriptId: saved.id, kept: { why: 'newer' } });
      expect(await generate()).toMatchObject({
        scriptId: saved.id,
        yaml: code,
        kept: { why: 'edited' },
        offer: { yaml },
      });
      expect((await archive(batch.id))['case_1.yaml']).toBe(code);
      expect(await generate({ overwrite: true })).toMatchObject({ yaml });
    });

    it('lets no older batch that ends later overwrite a newer one', async () => {
      await upload('order');
      const answers = holdAnswers(claude);
      const older = await send('order', [caseOf(1)]);
      await expect.poll(answers.held, PATIENTLY).toBe(1);
      const [newer] = await results((await run('order', [caseOf(1, 'Press help')], RULES)).id);
      answers.open();
      expect((await ended(older)).result).toMatchObject({ generated: 0, kept: 1 });
      expect((await get('/maestro/flows?projectId=order')).data).toMatchObject([{ id: newer.scriptId }]);
    });

    it('makes one batch of five retries', async () => {
      const { id } = await run('five', [caseOf(1)], { budgetUsd: 0 });
      const retries = await Promise.all(Array.from({ length: 5 }, () => retry(id, { budgetUsd: null })));
      expect(new Set(pluck([...retries, await retry(id)], 'id')).size).toBe(1);
    });

    it('estimates with no request, stops at the budget, and goes on with a new one', async () => {
      await upload('budget');
      const guess = await estimate('budget', [...casesOf(20), 7]);
      expect([guess.toGenerate, guess.malformed, claude.requests.length]).toEqual([20, 1, 0]);
      expect(guess.costUsd).toBeGreaterThan(guess.halfPriceUsd);
      const job = await run('budget', casesOf(20), { budgetUsd: 0.000001 });
      expect([job.status, job.error.code]).toEqual(['failed', 'BUDGET_EXCEEDED']);
      expect(job.result.generated).toBeOneOf([1, 2, 3, 4]);
      expect(claude.requests).toHaveLength(job.result.generated);
      expect((await retry(job.id, { budgetUsd: null })).progress.succeeded).toBe(20);
      expect(claude.requests).toHaveLength(20);
    });

    it('asks through a Message Batch at half the price', async () => {
      await Promise.all([upload('full'), upload('half')]);
      const full = await run('full', casesOf(5));
      const half = await run('half', casesOf(5), { halfPrice: true });
      expect([half.result.generated, claude.requests.length, claude.batches.all.at(-1)?.requests.length]).toEqual([
        5, 5, 5,
      ]);
      expect(half.result.usage.costUsd).toBeCloseTo(full.result.usage.costUsd / 2, 4);
      expect(pluck(await results(half.id), 'yaml')).toEqual(pluck(await results(full.id), 'yaml'));
    });

    it('cancels the Message Batch of a cancelled batch', async () => {
      const sent = claude.batches.all.length;
      claude.batches.held = true;
      const id = await send('unwanted', casesOf(2), { halfPrice: true });
      await expect.poll(() => claude.batches.all.length, PATIENTLY).toBe(sent + 1);
      await system.call(`DELETE /api/jobs/${id}`);
      await expect.poll(() => claude.batches.all.at(-1)?.cancelled, PATIENTLY).toBe(true);
      claude.batches.held = false;
    });

    it('waits out a used-up rate limit', async () => {
      await upload('limited');
      // More refusals than the SDK's own retries outlast.
      claude.replyAlways(() => (claude.requests.length <= 10 ? { status: 429 } : PLAN));
      expect((await run('limited', casesOf(2))).progress).toEqual({ total: 2, succeeded: 2, failed: 0 });
    });

    it("stops the whole batch at Anthropic's spend limit, and a retry goes on from there", async () => {
      await upload('capped');
      claude.replyAlways(() => (claude.requests.length <= 2 ? PLAN : SPEND_LIMIT));
      const { id, status, error } = await run('capped', casesOf(12));
      expect({ status, code: error?.code }).toEqual({ status: 'failed', code: 'SPEND_LIMIT_REACHED' });
      expect(claude.requests.length).toBeLessThan(12);
      claude.replyAlways(() => PLAN);
      expect((await retry(id)).progress.succeeded).toBe(12);
    });

    it('stops early when the model fails on every case', async () => {
      claude.replyAlways(() => ({ status: 401 }));
      const { status, error, result } = await run('keyless', casesOf(2000));
      expect([status, error.message]).toEqual(['failed', expect.stringContaining('ANTHROPIC_API_KEY')]);
      expect(result.cancelled).toBeGreaterThan(1000);
    });

    it('lets a small batch go before a big one', async () => {
      await upload('queue');
      const answers = holdAnswers(claude);
      const big = await send('queue', casesOf(150));
      await expect.poll(answers.held, PATIENTLY).toBe(4);
      const small = await send('queue', [{ ...caseOf(999), title: 'Urgent' }]);
      await expect.poll(async () => (await jobOf(small)).status, PATIENTLY).toBe('running');
      answers.open();
      await Promise.all([ended(small), ended(big)]);
      expect(claude.requests.findIndex((request) => mentions(request, 'Urgent'))).toBeLessThan(100);
    });

    it('keeps the file of a case, whichever of its namesakes are sent', async () => {
      const [one, two] = casesOf(2).map((each) => ({ ...each, title: 'Same' }));
      const both = await archive((await run('names', [one, two], RULES)).id);
      const alone = await archive((await run('names', [two], RULES)).id);
      expect([alone['same.yaml'], alone['same_2.yaml']]).toEqual([undefined, both['same_2.yaml']]);
      expect(both['same_2.yaml']).toContain('TC-2');
    });

    it('turns an uploaded sheet into a workspace', async () => {
      await upload('sheet');
      const sheet = `ID;Title;Preconditions;Steps;Expected Result;Tags
A-1;../Help;User is logged in;Tap help;;smoke
A-2;../Help;User is logged in;Juggle the moon;;`;
      const read = (body: string) =>
        system.call('POST /api/maestro/cases?name=a.csv', body, { 'content-type': 'text/csv' });
      const files = await archive((await run('sheet', (await read(sheet)).body.data.cases, RULES)).id);
      expect(Object.keys(files)).toEqual([
        'help.yaml',
        'help_2.yaml',
        'subflows/logged_in.yaml',
        'config.yaml',
        'SUMMARY.md',
      ]);
      expect(files['help.yaml']).toMatch(/tags:\n.*smoke[^]*subflows\/logged_in.yaml/);
      expect(files['SUMMARY.md']).toMatch(/## Unproven[^]*A-2[^]*Step 1:/);
      expect((await read('')).body.error.message).toContain('--data-binary');
      expect((await read('1,2\n3,4')).body.error).toMatchObject({
        code: 'VALIDATION_ERROR',
        message: expect.stringContaining('a.csv'),
      });
    });
  });
}
