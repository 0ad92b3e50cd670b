import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import path from 'node:path';
import { run } from '@maestrosmith/cli';
import type { TestCase } from '@maestrosmith/contracts';
import { ChangingSite } from '@maestrosmith/testing/changing-site';
import { Deployment, quickStores, TOKEN } from '@maestrosmith/testing/deployment';
import { dartSdk, serveDevTools } from '@maestrosmith/testing/devtools';
import { WatchedProcess } from '@maestrosmith/testing/processes';
import { ROOT } from '@maestrosmith/testing/root';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import type { Browser, Locator } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { CHROMIUM, launch } from './browser.ts';
import { PATIENTLY, Visitor } from './visitor.ts';

const sdk = dartSdk();
const PASSWORD = 'tr0ub4dor-horse';
const VAULT = `<!doctype html><link rel="icon" href="data:,"><h1>Vault</h1>
  <input id="word" placeholder="Magic word"><button onclick="message.textContent = word.value ? 'Opened with ' + word.value : 'Locked'">Unlock</button>
  <p id="message"></p>`;

function caseOf(id: string, title: string, action: string, expected: string): TestCase {
  return { id, title, tags: ['smoke'], steps: [{ order: 1, action, expected }] };
}

function element({ page }: Visitor, name: string | RegExp): Locator {
  return page.getByRole('group', { name: 'Elements' }).getByRole('button', { name });
}

function statusOf(url: URL, headers: Record<string, string>): Promise<number | undefined> {
  return new Promise((resolve, reject) =>
    request(new URL('/api/maestro/workbench/queue', url), { headers }, (answer) => resolve(answer.resume().statusCode))
      .on('error', reject)
      .end(),
  );
}

describe.skipIf(!CHROMIUM)('the workbench', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launch()));
  afterAll(() => browser?.close());

  it.skipIf(!sdk)('finishes a case on Dart DevTools in the studio, and its lesson verifies another', async () => {
    const site = await serveDevTools(sdk ?? '');
    onTestFinished(() => site.close());
    const cases = [
      caseOf('DT-1', 'Credits', 'Do whatever brings up the credits', 'The legal small print is on offer'),
      caseOf('DT-2', 'Helping', 'Do whatever brings up the credits', '"Contributing" is shown'),
    ];
    const folder = scratchFolder({ 'cases.json': JSON.stringify(cases) });
    const out = path.join(folder, 'flows');
    // Loopback only: DevTools would otherwise call out for analytics.
    const env = {
      PATH: process.env.PATH ?? '',
      MAESTROSMITH_CHROMIUM: CHROMIUM,
      MAESTROSMITH_CHROMIUM_SANDBOX: 'false',
      MAESTROSMITH_ALLOWED_TARGETS: 'http://127.0.0.1:1',
    };
    const generate = async (...flags: string[]): Promise<unknown> => {
      let json = '';
      const args = [
        'generate',
        path.join(folder, 'cases.json'),
        '--app-id',
        site.url,
        '--out',
        out,
        '--json',
        ...flags,
      ];
      await run(args, { env, out: (text) => (json += text), err: () => {} });
      return JSON.parse(json).flows;
    };
    expect(await generate()).toMatchObject([{ verdict: 'unproven' }, { verdict: 'unproven' }]);
    const studio = new WatchedProcess(process.execPath, ['bin/maestrosmith.js', 'studio', out, '--url', site.url], {
      cwd: ROOT,
      env,
    });
    onTestFinished(async () => void (await studio.stop('SIGKILL')));
    const url = new URL((await studio.prints(/http:\S+(?=\n)/))[0]);

    const authorization = `Bearer ${url.hash.split('=')[1]}`;
    const strangers: Record<string, string>[] = [
      {},
      { authorization, origin: 'http://other.test' },
      { authorization, host: 'other.test' },
    ];
    expect(url.hostname).toBe('127.0.0.1');
    expect(await Promise.all(strangers.map((headers) => statusOf(url, headers)))).toEqual([401, 403, 403]);

    const qa = await Visitor.of(browser, url.origin);
    await qa.open('/');
    await qa.expectTitle("Open the studio's own address");
    await qa.open(url.pathname + url.hash);
    await qa.expectText(/Do whatever brings up the credits\s+Action\s+2 cases/);
    await qa.link('DT-1: Credits').click();
    await qa.expectStatus('Needs you');
    await element(qa, /About DevTools/).hover();
    await qa.expectText(/“About DevTools”[^]*"text":"About DevTools"/, qa.card('The app'));
    await element(qa, /About DevTools/).click();
    await qa.button('This is what the step means').click();
    await element(qa, /view licenses/i).click();
    await qa.expectSound('workbench-checks');
    await qa.button(/^“view licenses” shows$/i).click();
    await qa.button('Go on').click();
    await qa.expectStatus('Verified');
    await qa.expectText('Frees 1 other case: DT-2: Helping', qa.card('Step book'));
    await qa.button('Teach Do whatever brings up the credits').click();
    await qa.link('Verify it').click();
    await qa.expectText(/1 of 1 case verified[^]*2 of 2/);
    expect(qa.faults).toEqual([]);
    expect(await studio.stop()).toBe(0);

    const text = readFileSync(path.join(out, 'credits.yaml'), 'utf8');
    expect(text).toMatch(
      /smoke[^]*runFlow: "steps\/do_whatever_brings_up_the_credits.yaml"\n- assertVisible:\n +text: "view licenses"/i,
    );
    expect(await generate()).toMatchObject(cases.map(() => ({ verdict: 'verified', cached: true })));
    const [draft] = (await generate('--force', '--overwrite')) as [unknown];
    expect(draft).toMatchObject({ verdict: 'draft', yaml: expect.stringMatching(/text: "view licenses"/i) });
  });

  it("works on a project's flows by keyboard, keeps a waiver in sight, and never shows a secret", async () => {
    const site = await ChangingSite.open();
    const system = await Deployment.start(quickStores(), {
      MAESTROSMITH_CHROMIUM: CHROMIUM!,
      MAESTROSMITH_ALLOWED_TARGETS: site.origin,
    });
    onTestFinished(() => system.close().then(() => site.close()));
    if (quickStores() === 'servers') await system.startProgram('device-runner');
    const { url } = site.add(VAULT);
    const testCase = caseOf(
      'V-1',
      'Unlock',
      'Whatever it takes, get in',
      '"Unlock" is still shown. The door looks inviting',
    );
    const options = { projectId: 'vault', appId: url };
    const generate = async (more = {}) =>
      (await system.call('POST /api/maestro/generate', { inputMethod: 'test_case', testCase, options, ...more })).body
        .data;
    const { scriptId: key } = await generate();
    const opening = { projectId: 'other', key, target: { url } };
    expect((await system.call('POST /api/maestro/workbench/sessions', opening)).status).toBe(404);

    const qa = await Visitor.of(browser, system.url);
    const { page } = qa;
    const heard: Promise<string>[] = [];
    page.on('response', (response) => void heard.push(response.text().catch(() => '')));
    await qa.open(`/workbench?project=vault#token=${TOKEN}`);
    await qa.expectText('Whatever it takes, get in');
    await qa.expectSound('workbench-queue');
    await qa.link('Open the next case').click();
    await qa.fill({ 'Address of the app': url, Variables: `PASSWORD=${PASSWORD}`, 'Screen size': '390x600' });
    await qa.button('Open the case').click();
    await qa.expectStatus('Needs you');

    const isFocused = (name: RegExp) =>
      expect
        .poll(() => page.locator('.spot:focus:not([aria-disabled])').getAttribute('aria-label'), PATIENTLY)
        .toMatch(name);
    await isFocused(/Vault/);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await page.getByLabel('Text to type').pressSequentially(PASSWORD);
    await page.keyboard.press('Enter');
    await qa.expectText('Type "${PASSWORD}" into');
    await page.reload();
    await isFocused(/Vault/);
    await page.keyboard.press('u');
    await page.keyboard.press('Enter');
    await element(qa, /Opened with •••/).waitFor();
    await qa.expectSound('workbench-action');
    await page.keyboard.press('Control+Enter');
    await qa.expectText('What shows this? The door looks inviting');
    await qa.button('Waive…').click();
    await page.keyboard.type('Needs eyes\n');
    await qa.button('Go on').click();
    await qa.expectStatus('Verified');
    await qa.expectSound('workbench-verified');
    await qa.link('Workbench').click();
    await qa.expectText(/V-1: Unlock\s+Not checked: step 1/, qa.card('Verified'));
    expect(qa.faults).toEqual([]);

    const jobs = async () => (await system.call('GET /api/jobs?projectId=vault&kind=workbench')).body.data;
    await expect.poll(jobs, PATIENTLY).toMatchObject([{ status: 'succeeded', result: { verdict: 'verified' } }]);
    const [stored] = (await system.call('GET /api/maestro/scripts?projectId=vault')).body.data;
    expect(stored).toMatchObject({
      version: 2,
      code: expect.stringContaining('# Not checked: The door looks inviting -- Needs eyes'),
    });
    const book = await system.call('PUT /api/maestro/step-book', { projectId: 'vault', stepBook: {} });
    const again = await generate({ target: { url }, env: { PASSWORD }, viewport: { width: 390, height: 600 } });
    expect(again).toMatchObject({ verdict: 'verified', yaml: stored.code, steps: [{ waived: true, amended: true }] });
    expect([stored.code, book.text, system.log, ...(await Promise.all(heard))].join()).not.toContain(PASSWORD);
  });
});
