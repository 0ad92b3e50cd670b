import { readFileSync } from 'node:fs';
import { extractRegistry } from '@maestrosmith/dart';
import { ChangingSite, type Page as SitePage } from '@maestrosmith/testing/changing-site';
import { Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { ROOT } from '@maestrosmith/testing/root';
import { answer, type GitLabStandIn, startGitLabStandIn } from '@maestrosmith/testing/gitlab';
import { unzipSync } from 'fflate';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { CHROMIUM, launch } from './browser.ts';
import { Visitor } from './visitor.ts';

const BANK = `${ROOT}examples/bank`;
const SHEET = `ID,Title,Step,Expected result
TC-2,Wrong OTP is refused,Type 9876543210 into Mobile number and tap Get OTP,OTP screen shown
,,"Enter OTP 0000, then tap Verify","""Incorrect OTP"" is shown"
TC-3,Help is offered,Tap Need help?,"""Call us on 1800 000 000"" is shown"
TC-4,Scan a cheque,Wave at the camera,
`;

/** The example's page, with a change to its source. */
function bankPage(change = (source: string) => source): string {
  const app = `<script type="module">${change(readFileSync(`${BANK}/web/app.js`, 'utf8'))}</script>`;
  const page = readFileSync(`${BANK}/web/index.html`, 'utf8');
  return page.replace('<head>', '<head><base href="/">').replace(/<script.*<\/script>/, () => app);
}

// One story, in order: each test goes on where the last one ended.
describe.skipIf(!CHROMIUM)("a QA engineer's day in the dashboard", () => {
  let system: Deployment;
  let gitlab: GitLabStandIn;
  let site: ChangingSite;
  let app: SitePage;
  let browser: Browser;
  let qa: Visitor;
  const stored = async (testCaseId: string) =>
    (await system.call(`GET /api/maestro/scripts?projectId=bank&testCaseId=${testCaseId}`)).body.data;
  const editor = () => qa.page.getByRole('textbox', { name: 'Flow YAML' });

  beforeAll(async () => {
    const { registry } = await extractRegistry(BANK, { appId: 'com.example.bank', version: 'a1b2c3d' });
    [gitlab, site, browser] = await Promise.all([startGitLabStandIn(registry), ChangingSite.open(), launch()]);
    system = await Deployment.spawn('embedded', { MAESTROSMITH_CHROMIUM: CHROMIUM! });
    app = site.add(bankPage());
    qa = await Visitor.of(browser, system.url);
  });
  afterEach(() => expect(qa.faults.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    await system?.stopAll();
    await Promise.all([system?.close(), gitlab?.close(), site?.close()]);
  });

  it('signs in, and starts a project', async () => {
    await qa.open('/');
    await qa.fill({ 'API token': 'not-the-token' });
    await qa.button('Sign in').click();
    await qa.expectText('does not know this token');
    await qa.expectSound('sign-in');
    await qa.fill({ 'API token': ` ${TOKEN} ` });
    await qa.page.keyboard.press('Enter');
    await qa.fill({ 'Project name': 'bank' });
    await qa.button('Start this project').click();
    await qa.expectText(/Get started[^]*Nothing has happened yet/);
    await qa.expectSound('overview-empty');
    expect(new Set(qa.refusals.splice(0))).toEqual(new Set(['401 /api/session']));
  });

  it('connects GitLab, is told why a sync failed, and syncs', async () => {
    const { host, projectId, branch, jobName, artifactPath, accessToken } = gitlab.config;
    await qa.link('Add it').click();
    await qa.link('Connect GitLab').click();
    await qa.fill({ 'Default app id': 'com.example.bank' });
    await qa.button('Save the app id').click();
    await qa.expectText('App id saved');
    await qa.fill({ 'GitLab address': host, 'Access token': accessToken, 'GitLab project': projectId });
    await qa.fill({ Branch: 'wrong', 'CI job': jobName, 'Artifact path': artifactPath });
    await qa.button('Save settings').click();
    await qa.link('Go to the registry').click();
    await qa.button('Sync Registry').click();
    await qa.expectText(/The last sync failed\s.*wrong/);

    // The token need not be typed again.
    await qa.goTo('Settings');
    await qa.fill({ Branch: branch });
    await qa.button('Save settings').click();
    await qa.button('Make a secret').click();
    await qa.expectText(/Settings saved[^]*not shown again/);
    await qa.expectSound('settings');
    const secret = await qa.page.getByLabel('Secret token').inputValue();
    await qa.button('Replace the secret').click();
    await qa.pictureInBothThemes('confirm');
    await qa.button('Keep it').click();
    expect(await qa.page.getByLabel('Secret token').inputValue()).toBe(secret);
    await qa.link('Go to the registry').click();
    await qa.button('Sync Registry').click();
    await qa.expectText(/version a1b2c3d[^]*TransferAttempt/);
    await qa.expectSound('registry');

    await qa.page.getByRole('searchbox').pressSequentially('get otp');
    await qa.page.reload();
    await qa.expectText(/1 widget\n[^]*LoginAttempt/);
    expect(await qa.page.getByRole('row').count()).toBe(2);
  });

  it('writes a case, and sees each step beside its commands', async () => {
    await qa.goTo('Generate');
    await qa.fill({ Title: 'User login', 'Case id (optional)': 'TC-1' });
    await qa.fill({
      'Action 1': 'Enter mobile number 9876543210 and tap Get OTP',
      'Expected result 1': 'OTP screen shown',
    });
    await qa.fill({ 'Action 2': 'Enter OTP 1234 and tap Verify', 'Expected result 2': 'Dashboard shown' });
    await qa.fill({ 'Action 3': 'Wave at the camera' });
    await qa.expectSound('generate');
    await qa.button('Generate flow').click();
    const steps = qa.page.getByRole('list', { name: 'Steps and their commands' }).locator('> li');
    await qa.expectText(/tap Verify[^]*id: "VerifyOTP"/, steps.nth(1));
    await qa.expectText(/Wave at the camera\s+Unproven/, steps.nth(2));
    await qa.expectSound('generated');

    await qa.page.reload();
    await qa.button('Reword the case').click();
    await qa.button('Remove step 3').click();
    await qa.button('Generate flow').click();
    await qa.expectText('id: "VerifyOTP"');
    expect(await steps.count()).toBe(2);
    const { name, bytes } = await qa.download('Download');
    expect([name, bytes.toString()]).toEqual(['user_login.yaml', (await stored('TC-1'))[0].code]);
  });

  it('edits the flow with live lint and completion, and by instruction', async () => {
    await qa.link('Open in editor').click();
    await qa.expectText('No problems');
    await editor().click();
    await qa.page.keyboard.press('Control+End');
    await qa.page.keyboard.insertText('- assertVisible:\n    id: FundTransfr');
    await qa.expectText(/FundTransfr.*FundTransfer/, qa.page.getByRole('list', { name: 'Problems' }));
    await qa.page.locator('.cm-lintRange').waitFor();
    await qa.expectSound('editor');

    await qa.page.getByRole('link', { name: 'Runs', exact: true }).click();
    await qa.button('Keep editing').click();
    // The dialog closes a moment later, and then gives the focus back to the link.
    await qa.page.getByRole('link', { name: 'Runs', exact: true }).and(qa.page.locator(':focus')).waitFor();
    await editor().focus();
    await qa.page.keyboard.press('Backspace');
    await qa.page.keyboard.press('Control+Space');
    await qa.page.getByRole('option', { name: /^FundTransfer/ }).click();
    await qa.expectText('No problems');
    await qa.page.keyboard.press('Control+s');
    await qa.expectText('Version 3', qa.page.locator('.page-head'));

    await qa.fill({ 'Edit by instruction': 'Add a screenshot at the end' });
    await qa.button('Propose a change').click();
    await qa.expectText('+- takeScreenshot', qa.page.getByRole('group', { name: 'Changes' }));
    await qa.expectSound('instruction');
    expect(await stored('TC-1')).toHaveLength(3);
    await qa.button('Accept').click();
    await qa.button('Save').click();
    await qa.expectText('Version 4', qa.page.locator('.page-head'));
    expect((await stored('TC-1'))[0].code).toMatch(/id: "FundTransfer"\s+- takeScreenshot/);
  });

  it('runs it, and watches the steps arrive', async () => {
    await qa.button('Run').click();
    await qa.fill({ 'Address of the app': app.url, Variables: 'oops' });
    await qa.button('Start the run').click();
    await qa.expectText('Line 1 of the variables is not NAME=value');
    await qa.expectSound('run-dialog');
    await qa.fill({ Variables: '' });
    await qa.button('Start the run').click();
    await qa.expectStatus('Passed');
    await qa.expectText(/Where the time went[^]*Launching[^]*VerifyOTP/);
    const picture = qa.page.getByRole('img', { name: /^Screenshot/ });
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBe(1280);
    await qa.expectText(/What was checked[^]*Step 1:[^]*Expected:[^]*assertVisible/);
    await qa.page.locator('.case-steps .matched').first().waitFor();
    await qa.expectSound('run-passed');
    expect((await qa.download('CSV')).bytes.toString()).toMatch(/\n"TC-1","[^"]+","passed"/);
    expect((await qa.download('JUnit')).bytes.toString()).toContain('<testcase');
  });

  it('makes a batch from a spreadsheet', async () => {
    await qa.goTo('Batches');
    const file = { name: 'cases.csv', mimeType: 'text/csv', buffer: Buffer.from(SHEET) };
    await qa.page.getByLabel('Drop a spreadsheet').setInputFiles(file);
    await qa.button('Estimate the cost').click();
    await qa.expectText(/3 cases in cases.csv[^]*3 to generate/);
    await qa.expectSound('batch-new');
    await qa.button('Generate 3 flows').click();
    await qa.expectText(/3 of 3 cases done[^]*Model cost[^]*Scan a cheque[^]*Unproven/);
    await qa.expectSound('batch');
    expect(Object.keys(unzipSync((await qa.download('Download workspace')).bytes))).toContain('config.yaml');
    await qa.link('Scan a cheque').click();
    await qa.expectText(/Wave at the camera[^]*Unproven/);
    await qa.expectSound('flow-steps');

    await qa.goTo('Flows');
    await qa.expectText(/scan_a_cheque.yaml\s+Unproven[^]*user_login.yaml\s+Draft\s+Edited\s+TC-1\s+Passed/);
    await qa.expectSound('flows');
  });

  it('sees a run of several flows fail once the app has changed', async () => {
    app.html = bankPage((source) => source.replace('VerifyOTP', 'VerifyOtpButton'));
    for (const name of ['user_login', 'help_is_offered']) await qa.page.getByLabel(`Select ${name}.yaml`).check();
    await qa.button('Run 2 selected').click();
    await expect.poll(() => qa.page.getByLabel('Address of the app').inputValue()).toBe(app.url);
    await qa.button('Start the run').click();
    // Only the event stream can tell of a step that is still waiting.
    await qa.page.locator('.timeline > .running', { hasText: 'VerifyOTP' }).waitFor();
    await qa.expectStatus('Running');
    await qa.expectStatus('Failed');
    await qa.expectText(/1 passed and 1 failed[^]*An id or label has changed/);
    await qa.page.getByRole('img', { name: 'The screen at the failure' }).waitFor();
    await qa.expectSound('run-failed');
  });

  it('heals the flow, approves the fix, and sees it pass', async () => {
    await qa.button('Heal').click();
    await qa.expectStatus('Needs review');
    await qa.expectText(/- +id: "VerifyOTP"\n\+ +id: "VerifyOtpButton"/, qa.card('Proposed fix'));
    await qa.page.getByRole('img', { name: 'The screen at the failure' }).waitFor();
    await qa.expectSound('heal');
    expect(await stored('TC-1')).toHaveLength(4);

    await qa.goTo('Overview');
    await qa.expectText(/66%[^]*Fixes that wait for review/);
    await qa.expectSound('overview');
    await qa.card('Fixes that wait for review').getByRole('link').click();
    await qa.button('Approve').click();
    await qa.button('Run the healed flow').click();
    await qa.expectStatus('Passed');
    expect((await stored('TC-1'))[0]).toMatchObject({ version: 5, code: expect.stringContaining('VerifyOtpButton') });
  }, 240_000);

  it('learns from the next sync which other flow the rename breaks, and mends it', async () => {
    gitlab.artifact = JSON.parse(
      JSON.stringify(gitlab.artifact).replace('"VerifyOTP"', '"VerifyOtpButton"').replace('a1b2c3d', 'e4f5a6b'),
    );
    await qa.goTo('Registry');
    await qa.button('Sync Registry').click();
    await qa.expectText(/1 renamed[^]*The current registry breaks 1 flow/);
    await qa.pictureInBothThemes('synced');
    await qa.link('See which').click();
    await qa.expectText(/wrong_otp_is_refused.yaml[^]*VerifyOTP → VerifyOtpButton/);
    await qa.expectSound('changes');
    await qa.button('Apply the renames').click();
    await qa.expectText('No flow is broken');
    expect((await stored('TC-2'))[0].code).toContain('VerifyOtpButton');

    await qa.link('Coverage').click();
    await qa.expectText('ApplyPersonalLoan', qa.card('Widgets that no flow uses'));
    await qa.expectSound('coverage');
  });

  it('finds all of it again in the lists, and met no refusal on the way', async () => {
    await qa.goTo('Heals');
    await qa.expectText(/Approved\s+user_login.yaml/);
    await qa.goTo('Jobs');
    await qa.expectText(/2 flows[^]*3 test cases[^]*User login[^]*Registry from GitLab/);
    await qa.expectSound('jobs');
    await qa.page.getByLabel('Status').selectOption('failed');
    await qa.page.reload();
    await expect.poll(() => qa.page.getByRole('row').count(), { timeout: 20_000 }).toBe(3);
    expect(qa.refusals).toEqual([]);
    expect(system.log).not.toContain(TOKEN);
  });

  it('hears of a sync that fails after her own, and disconnects GitLab', async () => {
    await qa.goTo('Registry');
    await qa.button('Sync Registry').click();
    await qa.expectText('Nothing has changed');
    gitlab.reply(answer(404, { message: '404 Project Not Found' }));
    await system.call('POST /api/maestro/sync', { projectId: 'bank' });
    await qa.expectText('The last sync failed');
    expect(await qa.page.getByText('Nothing has changed').count()).toBe(0);

    await qa.goTo('Settings');
    await qa.button('Disconnect GitLab').click();
    await qa.page.getByRole('dialog').getByRole('button', { name: 'Disconnect GitLab' }).click();
    await qa.expectText('With the scope read_api');
    const { gitlab: source, defaultAppId } = (await system.call('GET /api/maestro/config?projectId=bank')).body.data;
    expect({ source, defaultAppId }).toEqual({ source: undefined, defaultAppId: 'com.example.bank' });
  });
});
