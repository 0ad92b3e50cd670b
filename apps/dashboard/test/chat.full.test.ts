import { findChromium } from '@maestrosmith/drivers';
import { Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { DRIFTED_FLOW, driftedFlow, driftedProject } from '@maestrosmith/testing/flutter-project';
import { chromium } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';

const executablePath = findChromium(process.env);
const MARKUP = '<img src=x> **x**';

it.skipIf(!executablePath)('runs, diagnoses and fixes a test in the pane', { timeout: 400_000 }, async () => {
  const project = await driftedProject((site) => ({
    '.maestro/slow.yaml': driftedFlow(`url: ${site.add('', true).url}\nname: "${MARKUP}"`),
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
    if (folder) await page.screenshot({ path: `${folder}/chat-${picture}.png` });
  }

  await see('Ask about your tests', 'empty');
  await press('What tests are available?');
  await see(MARKUP, 'list');
  await say('run slow');
  await see('Working…', 'queued');
  await pane.getByRole('group', { name: 'Output of .maestro/slow.yaml' }).getByText(MARKUP).waitFor();
  await see('Working…', 'running');
  await press('Stop');
  await expect
    .poll(async () => (await deployment.call('GET /api/jobs')).body.data[0].status, { timeout: 30_000 })
    .toBe('cancelled');
  expect(await pane.locator('img, [role=alert]').count()).toBe(0);

  await say('Run the settings test');
  await pane.getByRole('img', { name: "The app's screen" }).waitFor();
  await see('1 failed', 'failed');
  await press('Why did it fail?');
  await see('selector_drift', 'diagnosis');
  await press('Fix it');
  await press('Reject');
  await see('Nothing was written', 'rejected');
  expect(project.changed()).toEqual([]);

  await say('Fix it');
  await pane.getByRole('button', { name: 'Approve' }).waitFor();
  await see('until you approve it', 'proposal');
  expect(await pane.locator('.diff .added').last().textContent()).toContain('open_settings_button');
  await press('Approve');
  await see(/✓ settings .* passed in/, 'fixed');
  expect([project.changed(), faults]).toEqual([[DRIFTED_FLOW], []]);

  await deployment.stopAll();
  await say('list tests');
  await see('The gateway cannot be reached', 'offline');
});
