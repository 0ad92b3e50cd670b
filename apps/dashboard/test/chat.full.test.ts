import { findChromium } from '@maestrosmith/drivers';
import { Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { DRIFTED_FLOW, driftedFlow, driftedProject } from '@maestrosmith/testing/flutter-project';
import { chromium } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';

const executablePath = findChromium(process.env);
const NOTE_FLOW = '.maestro/note.yaml';
const MARKUP = '<img src=x> **x**';

it.skipIf(!executablePath)('runs, diagnoses and fixes a test in the pane', { timeout: 400_000 }, async () => {
  const project = await driftedProject((site) => ({
    '.maestro/slow.yaml': driftedFlow(`url: ${site.add('', true).url}\nname: "${MARKUP}"`),
    [NOTE_FLOW]: driftedFlow(`url: ${site.add('<button id="save_note_button">Save note</button>').url}`).replace(
      'open_settings_btn',
      'save_note_btn',
    ),
  }));
  const deployment = await Deployment.spawn('embedded', {
    ...project.env,
    PATH: process.env.PATH ?? '',
    MAESTROSMITH_DEV_MODE: 'true',
  });
  onTestFinished(() => deployment.close());
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
  page.setDefaultTimeout(90_000);
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  await page.goto(`${deployment.url}/?project=default#token=${TOKEN}`);
  await page.getByRole('button', { name: 'Test Runner' }).click();

  const pane = page.getByRole('complementary', { name: 'Test Runner' });
  const press = (name: string) => pane.getByRole('button', { name, exact: true }).click();
  async function say(text: string) {
    await pane.getByRole('button', { name: 'Send' }).waitFor();
    await page.keyboard.type(`${text}\n`);
  }
  async function see(text: string | RegExp, picture: string) {
    await pane.getByText(text).last().waitFor();
    expect(faults).toEqual([]);
    const folder = process.env.MAESTROSMITH_TEST_SCREENSHOTS;
    for (const colorScheme of folder ? (['dark', 'light'] as const) : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${folder}/chat-${picture}-${colorScheme}.png` });
    }
  }

  await see('Ask about your tests', 'empty');
  await press('What tests are available?');
  await see(MARKUP, 'list');
  await say('run slow and home with PASSWORD=hunter22');
  await see('Working…', 'queued');
  await pane.getByRole('group', { name: 'Output of .maestro/slow.yaml' }).getByText(MARKUP).waitFor();
  await see('Working…', 'running');
  const stored = await page.evaluate('JSON.stringify([localStorage, sessionStorage])');
  expect(`${stored}${await pane.textContent()}${deployment.log}`).not.toContain('hunter22');

  await page.reload();
  await see('with PASSWORD=•••', 'reloaded');
  const statuses = async () => (await deployment.call('GET /api/jobs')).body.data.map(({ status }) => status);
  expect(await statuses()).toEqual(['running']);
  await press('Stop');
  await see('1 cancelled, 1 skipped', 'stopped');
  expect(await statuses()).toEqual(['cancelled']);
  expect(await pane.locator('img, [role=alert]').count()).toBe(0);

  await say('Run the settings and note tests');
  await pane.getByRole('img', { name: "The app's screen" }).first().waitFor();
  await see('2 failed', 'failed');
  await press('Why did it fail?');
  await see('An id or label has changed', 'diagnosis');
  await press('Fix it');
  await pane.getByRole('button', { name: 'Approve' }).waitFor();
  await page.reload();
  await pane.getByRole('checkbox', { name: NOTE_FLOW }).uncheck();
  await see('until you approve it', 'proposal');
  expect(await pane.locator('.diff .added').allTextContents()).toEqual([
    expect.stringContaining('open_settings_button'),
    expect.stringContaining('save_note_button'),
  ]);
  expect(project.changed()).toEqual([]);
  await press('Approve');
  await see(/✓ settings .* passed in/, 'fixed');
  expect([project.changed(), faults]).toEqual([[DRIFTED_FLOW], []]);

  await say('Fix it');
  await press('Reject');
  await see('Nothing was written', 'rejected');
  expect(project.changed()).toEqual([DRIFTED_FLOW]);

  // A sign-in that has run out is asked for over the page.
  const { key } = (await deployment.call('POST /api/keys', { name: 'Another' })).body.data;
  await page.evaluate("localStorage.setItem('maestrosmith:token', 'expired')");
  await say('list tests');
  await page.getByLabel('API token').fill(key);
  await page.keyboard.press('Enter');
  await see('Ask about your tests', 'another-key');
  expect(await page.evaluate('Object.keys(sessionStorage).join()')).not.toContain('chat:');

  await deployment.stopAll();
  await pane.getByLabel('Message').focus();
  await say('list tests');
  await see('The gateway cannot be reached', 'offline');
  expect(await pane.getByLabel('Message').inputValue()).toBe('list tests');
});
