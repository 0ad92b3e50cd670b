import { appendFileSync, writeFileSync } from 'node:fs';
import { findChromium } from '@maestrosmith/drivers';
import { standInToolUser } from '@maestrosmith/testing/claude-tools';
import { lacks } from '@maestrosmith/testing/deployment';
import { DRIFTED_FLOW, DRIFTED_PATROL, driftedFlow, driftedProject } from '@maestrosmith/testing/flutter-project';
import { SignJWT } from 'jose';
import pg from 'pg';
import { describe, expect, it } from 'vitest';
import { chatWith, devDeployment, FINISHED, setUp } from './chat-client.ts';

describe.skipIf(!findChromium(process.env))('without a key', () => {
  it('lists, runs, diagnoses, and fixes a flow to green only after a yes', async () => {
    const { project, deployment, chat } = await setUp();
    expect((await deployment.call('POST /api/agui', {}, { authorization: 'Bearer wrong' })).status).toBe(401);
    expect((await deployment.call('POST /api/agui', { threadId: 't', runId: 'r', messages: [1] })).status).toBe(400);

    const listed = await chat.say('What tests are available?');
    expect(listed.results[0].tests.map(({ name }) => name)).toEqual([
      'home',
      'settings',
      'about_test',
      'checkout_test',
    ]);

    const tagged = await chat.say('Run all no-auth tests');
    expect([tagged.last, tagged.images]).toMatchObject([FINISHED, ['PNG']]);
    expect(tagged.text).toMatch(
      /✓ home .* passed in [\d.]+ m?s\n✓ shows the version \(about_test\) passed in 6.0 s\n2 passed/,
    );
    expect(chat.agent.state.activities[1].lines).toContainEqual(expect.stringContaining('Building apk'));
    expect(tagged.events.filter(({ type }) => type === 'STATE_DELTA').length).toBeGreaterThan(10);

    const failed = await chat.say('Run the settings test');
    expect(failed).toMatchObject({ results: [{ status: 'failed' }], images: ['PNG'], last: FINISHED });
    const visits = project.page.visits;
    // A client that kept nothing.
    const why = await chatWith(deployment.url, chat.threadId).say('Why did it fail?');
    expect(why).toMatchObject({ results: [{ diagnoses: [{ cause: 'selector_drift' }] }], images: ['PNG'] });
    expect(project.page.visits).toBe(visits);

    const first = await chat.say('Fix it');
    expect(first.text).toMatch(/^\+ +id: "?open_settings_button/m);
    expect(chat.agent.pendingInterrupts).toMatchObject([{ reason: 'tool_call', metadata: { test: DRIFTED_FLOW } }]);
    expect((await chat.answer(first.interrupt.id, false)).results).toEqual([{ applied: false, review: 'rejected' }]);
    expect((await chat.answer(first.interrupt.id, true)).text).toContain('already rejected');
    expect(project.changed()).toEqual([]);

    const second = await chat.say('Fix it');
    const fixed = await chat.answer(second.interrupt.id, true);
    expect(fixed).toMatchObject({
      results: [{ applied: true }, { status: 'passed' }],
      tools: ['run_tests'],
      last: FINISHED,
    });
    expect(fixed.events.find(({ type }) => type === 'TOOL_CALL_RESULT').toolCallId).toBe(second.interrupt.toolCallId);
    expect(project.changed()).toEqual([DRIFTED_FLOW]);
    expect((await chat.answer(second.interrupt.id, true)).results).toEqual([{ applied: false, review: 'approved' }]);
    expect((await chat.say('Why did it fail?')).text).toContain('No test is failing');
  });

  it('does the same for a Patrol test, and asks again when the first fix is not enough', async () => {
    const twice =
      "void main() {\n  patrolTest('pays', ($) async {\n    await $(#about_button).tap();\n    await $(#pay_button).tap();\n  });\n}\n";
    const { project, chat } = await setUp(() => ({ [DRIFTED_PATROL]: twice }));
    await chat.say('Which Patrol tests have the tag no-auth?');
    expect((await chat.say('Run them')).results).toMatchObject([
      { status: 'passed', results: [{ test: 'about_test' }] },
    ]);
    project.patrolRuns.length = 0;
    expect((await chat.say('Run checkout; rm -rf ~')).text).toContain('No test or tag matches');
    expect(project.patrolRuns).toEqual([]);
    expect((await chat.say('4')).text).toContain('✗ pays (checkout_test) failed in 6.0 s');
    expect(await chat.say('what went wrong')).toMatchObject({
      results: [{ diagnoses: [{ cause: 'selector_drift' }] }],
      images: ['PNG'],
    });

    const refused = await chat.say('Fix it');
    await chat.run({
      resume: [{ interruptId: refused.interrupt.id, status: 'cancelled', payload: { approved: true } }],
    });
    const half = await chat.answer((await chat.say('Fix it')).interrupt.id, true);
    expect([half.text, project.changed()]).toEqual([expect.stringMatching(/rolled back[^]*until you approve/), []]);
    const whole = await chat.answer(half.interrupt.id, true);
    expect(whole).toMatchObject({ results: [{ applied: true, status: 'passed' }], last: FINISHED });
    expect(project.read(DRIFTED_PATROL)).toBe(twice.replace('pay_button', 'payBtn').replace('about_button', 'about'));
    expect((await chat.say('Fix it')).text).toContain('No test is failing');
  });

  it("asks where to run, keeps a run's variables, and stores one fix for the scripts that it mends", async () => {
    const { project, deployment, chat } = await setUp();
    const options = { projectId: 'shop', appId: 'com.example.shop' };
    await deployment.call('PUT /api/maestro/registry?projectId=shop', {
      appId: 'a',
      widgets: [{ eventName: 'open_settings', file: 'a.dart' }],
    });
    await deployment.call('POST /api/maestro/generate', {
      inputMethod: 'test_case',
      testCase: {
        id: 'TC-7',
        title: 'Preferences',
        steps: [{ order: 1, action: 'Tap open settings', expected: '"Settings are open" is shown' }],
      },
      options,
    });
    expect((await chat.say('Use project shop')).text).toContain('5 tests');
    expect((await chat.say('Run the preferences test')).text).toContain('Where shall it run?');
    expect((await chat.say('https://example.invalid/')).text).toContain('not an allowed target');
    const store = (name: string, code: string) =>
      deployment.call('POST /api/maestro/flows', { projectId: 'shop', name, code });
    await store('inner.yaml', 'appId: shop\n---\n- assertVisible: Home\n');
    await store(
      'outer.yaml',
      driftedFlow('appId: shop').replace('open_settings_btn', 'open_settings') + '- runFlow: inner.yaml\n',
    );
    const forwardedProps = { env: { PASSWORD: 'hunter22' } };
    expect((await chat.say(`run all stored tests on ${project.page.url}`, { forwardedProps })).results).toMatchObject([
      { status: 'failed', results: [{ test: 'script:outer.yaml' }, { name: expect.stringContaining('Preferences') }] },
    ]);
    const fixed = await chat.answer((await chat.say('please heal it')).interrupt.id, true);
    expect(fixed.results).toMatchObject([{ applied: true }, { status: 'passed', results: { length: 2 } }]);
    const { body } = await deployment.call('GET /api/maestro/scripts?projectId=shop&testCaseId=TC-7');
    expect(body.data).toMatchObject([
      { version: 2, code: expect.stringContaining('open_settings_button') },
      { version: 1 },
    ]);
    expect(JSON.stringify([chat.agent.messages, chat.agent.state]) + deployment.log).not.toContain('hunter22');
  });

  it('cancels the run when the client goes away', async () => {
    const { deployment, chat } = await setUp((site) => ({
      '.maestro/slow.yaml': driftedFlow(`url: ${site.add('', true).url}`),
    }));
    chat.agent.subscribe({
      onStateChanged: ({ state }) => void (state.activities?.[0]?.lines.length && chat.agent.abortRun()),
    });
    await chat.say('run slow, then run home').catch(() => undefined);
    const statuses = async () => (await deployment.call('GET /api/jobs')).body.data.map(({ status }) => status);
    await expect.poll(statuses, { timeout: 20_000 }).toEqual(['cancelled']);
  });

  it.skipIf(lacks('servers'))(
    'keeps a fix across gateways, and writes none for a resume that is not its own',
    async () => {
      const project = await driftedProject();
      const secret = 'a secret for tests';
      const env = {
        ...project.env,
        MAESTROSMITH_ALLOWED_TARGETS: project.site.origin,
        MAESTROSMITH_JWT_SECRET: secret,
      };
      const deployment = await devDeployment('servers', env);
      const { threadId, say } = chatWith(deployment.url);
      const { id } = (await say('fix the settings test')).interrupt;
      await deployment.stopProgram('gateway');
      await deployment.startProgram('gateway');
      const anew = (thread: string = threadId, token?: string) => chatWith(deployment.url, thread, token);
      const jwt = await new SignJWT({ role: 'qae', userId: 'u2' })
        .setExpirationTime('1h')
        .setProtectedHeader({ alg: 'HS256' })
        .sign(Buffer.from(secret));
      const codeOf = async (running: Promise<{ last: { type: string; code: string } }>) => (await running).last.code;

      expect(await codeOf(anew().say('yes'))).toBe('CONFLICT');
      for (const unknown of ['made-up', '../jobs', ''])
        expect(await codeOf(anew().answer(unknown, true))).toBe('NOT_FOUND');
      expect(await codeOf(anew('another thread').answer(id, true))).toBe('NOT_FOUND');
      expect(await codeOf(anew(threadId, jwt).answer(id, true))).toBe('NOT_FOUND');
      const database = new pg.Client(deployment.env.DATABASE_URL);
      await database.connect();
      await database
        .query(`UPDATE "Job" SET "finishedAt" = now() - interval '61 minutes' WHERE id = $1`, [id])
        .finally(() => database.end());
      expect((await anew().answer(id, true)).last).toMatchObject({
        type: 'RUN_ERROR',
        message: expect.stringContaining('expired'),
      });
      expect((await anew().answer((await anew().say('fix settings')).interrupt.id, 'true')).text).toContain(
        'Nothing was written',
      );
      expect(project.changed()).toEqual([]);

      const stale = (await anew().say('fix settings')).interrupt;
      const drifted = project.read(DRIFTED_FLOW);
      writeFileSync(`${project.folder}/${DRIFTED_FLOW}`, drifted.replace(/^.*\bid: .*$/gm, '$& # theirs'));
      expect((await anew().answer(stale.id, true)).text).toContain('has changed since');
      expect(project.read(DRIFTED_FLOW)).not.toContain('open_settings_button');

      writeFileSync(`${project.folder}/${DRIFTED_FLOW}`, drifted);
      const fresh = (await anew().say('fix settings')).interrupt;
      appendFileSync(`${project.folder}/${DRIFTED_FLOW}`, '# mine\n');
      await deployment.stopProgram('gateway');
      await deployment.startProgram('gateway');
      const both = await Promise.all([anew().answer(fresh.id, true), anew().answer(fresh.id, true)]);
      expect(both.flatMap(({ results }) => results).filter(({ applied }) => applied)).toHaveLength(1);
      expect(project.read(DRIFTED_FLOW)).toMatch(/open_settings_button[^]*# mine/);
    },
  );
});

describe('with a key', () => {
  it.skipIf(!findChromium(process.env) || lacks('servers'))(
    'stops at a fix that Claude asked for, and writes it on a yes',
    async () => {
      const claude = await standInToolUser();
      const project = await driftedProject();
      const deployment = await devDeployment('servers', {
        ...project.env,
        MAESTROSMITH_ALLOWED_TARGETS: project.site.origin,
      });
      // Only the gateway gets the key, so the heal is the rules engine's.
      await deployment.stopProgram('gateway');
      await deployment.startProgram('gateway', claude.env);
      const chat = chatWith(deployment.url);
      claude.play({ call: ['diagnose_tests', { test: 'settings' }] }, { call: ['propose_fix', {}] });
      const { interrupt, results } = await chat.say('Sort out the settings test');
      expect([results[0].diagnoses[0].cause, project.changed()]).toEqual(['selector_drift', []]);
      expect((await chat.answer(interrupt.id, true)).results).toMatchObject([{ applied: true }, { status: 'passed' }]);
      claude.play({ text: 'You are welcome.' });
      expect((await chat.say('Thanks')).text).toBe('You are welcome.');
      expect(JSON.stringify(claude.requests.at(-1)!.messages)).toMatch(/^(?![^]*@@)[^]*The diff was shown/);
    },
  );
});
