import { ChangingSite } from '@maestrosmith/testing/changing-site';
import { Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { SignJWT } from 'jose';
import type { Browser, Locator } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { CHROMIUM, launch } from './browser.ts';
import { PATIENTLY, Visitor } from './visitor.ts';

const JWT_SECRET = 'a secret that TestForge shares';
const MARKUP = '<img src=x onerror=alert(1)></script>&amp;';
const FLOW = 'appId: a\n---\n- launchApp\n- takeScreenshot: home\n';

describe.skipIf(!CHROMIUM)("the dashboard's pages", () => {
  let system: Deployment;
  let site: ChangingSite;
  let browser: Browser;
  const post = async (route: string, body: object) => (await system.call(`POST /api/maestro/${route}`, body)).body.data;

  async function visit(address?: string): Promise<Visitor> {
    const visitor = await Visitor.of(browser, system.url);
    onTestFinished(async () => {
      await visitor.page.context().close();
      expect(visitor.faults).toEqual([]);
    });
    if (address) await visitor.open(`${address}#token=${TOKEN}`);
    return visitor;
  }

  beforeAll(async () => {
    [site, browser] = await Promise.all([ChangingSite.open(), launch()]);
    system = await Deployment.spawn('embedded', {
      MAESTROSMITH_CHROMIUM: CHROMIUM!,
      MAESTROSMITH_JWT_SECRET: JWT_SECRET,
    });
  });
  afterAll(async () => {
    await browser?.close();
    await system?.stopAll();
    await Promise.all([system?.close(), site?.close()]);
  });

  it('come under a strict policy, without the editor or the charts, and leave other paths their 404', async () => {
    const { headers } = await fetch(`${system.url}/flows/any`);
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self'; (?!.*unsafe)/);
    expect((await system.call('GET /api/nothing')).body.error.code).toBe('NOT_FOUND');
    const { page, ...visitor } = await visit();
    const scripts: Promise<string>[] = [];
    page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
    await page.goto(`${visitor.origin}/?project=new#token=${TOKEN}`);
    await page.getByText('Get started').waitFor();
    expect(page.url()).toBe(`${system.url}/?project=new`);
    expect((await Promise.all(scripts)).join('').match(/Get started|cm-editor|recharts|ZodError/g)).toEqual([
      'Get started',
    ]);
  });

  it('keep an edited flow until told to replace it, and rename, remove and restore it', async () => {
    const projectId = 'keeping';
    const testCase = { id: 'K-1', title: 'Pay', steps: [{ order: 1, action: 'Tap "Pay"', expected: '' }] };
    const request = { inputMethod: 'test_case', testCase, options: { projectId, appId: 'a', engine: 'rules' } };
    const { scriptId, yaml } = await post('generate', request);
    await post(`flows/${scriptId}/versions`, { code: `${yaml}- back\n` });
    const { headers } = await system.call('POST /api/maestro/generate', request);
    const visitor = await visit(`/jobs/${headers.get('x-job-id')}?project=${projectId}`);
    await visitor.button('Replace it').waitFor();
    await visitor.expectSound('kept');
    await visitor.button('Replace it').click();
    await visitor.page.getByText('The stored flow was kept').first().waitFor({ state: 'detached' });
    await visitor.link('Open in editor').waitFor();
    await visitor.goTo('Flows');
    await visitor.button('Rename pay.yaml').click();
    await visitor.page.getByLabel('File name').fill('checkout.yaml');
    await visitor.button('Rename').click();
    await visitor.button('Remove checkout.yaml').waitFor();
    await visitor.expectSound('flows-standing');
    await visitor.button('Remove checkout.yaml').click();
    await visitor.page.getByText('No flows yet').waitFor();
    await visitor.page.getByRole('radio', { name: 'Removed' }).click();
    await visitor.button('Restore checkout.yaml').click();
    await visitor.page.getByText('No flow has been removed').waitFor();
    const { data } = (await system.call(`GET /api/maestro/flows?projectId=${projectId}`)).body;
    expect(data).toMatchObject([{ name: 'checkout.yaml', standing: 'draft', version: 4 }]);
  });

  it('heal a whole run by cause, and run it again with what was approved', async () => {
    const projectId = 'causes';
    const page = site.add('<h1>Cart</h1><p id=total_label>Total</p><p>Tea for $20</p><button>Pay</button>');
    const wanted = { cart: 'id: total_label', pay: 'id: total_label', price: 'text: Tea for .20' };
    for (const [name, selector] of Object.entries(wanted)) {
      const code = `appId: a\n---\n- launchApp\n- extendedWaitUntil: { visible: { ${selector} }, timeout: 300 }\n`;
      await post('flows', { projectId, name: `${name}.yaml`, code });
    }
    const { jobId } = await post('flows/run', { projectId, target: { url: page.url } });
    const qa = await visit(`/runs/${jobId}?project=${projectId}`);
    await qa.expectStatus('Passed');
    page.html = page.html.replace('total_label', 'totalLabel').replace('$20', '$25');
    await qa.button('Run again').click();
    await qa.button('Heal 3 flows').waitFor();
    await qa.expectSound('run-causes');
    await qa.button('Heal 3 flows').click();
    await qa.expectStatus('Needs review');
    await qa.expectText(/cart.yaml, pay.yaml[^]*totalLabel/, qa.card('1. A fix for 2 flows'));
    await qa.expectText(
      /When it last passed[^]*\$20[^]*In this run[^]*\$25[^]*What differs/,
      qa.card('2. A bug that stops 1 flow'),
    );
    await qa.expectSound('heal-causes');
    await qa.button('Approve').click();
    await qa.button('Run again').click();
    await qa.expectText('2 passed and 1 failed');
  }, 240_000);

  it('show whatever users and apps wrote as text', async () => {
    const projectId = `../a b?#%2F${MARKUP}`;
    const query = new URLSearchParams({ projectId });
    const widgets = [{ eventName: MARKUP, label: MARKUP, screen: MARKUP, file: `${'long'.repeat(60)}.dart` }];
    await system.call(`PUT /api/maestro/registry?${query}`, { appId: MARKUP, version: MARKUP, widgets });
    const testCase = {
      id: MARKUP,
      title: MARKUP + 'W'.repeat(300),
      // Only a step that fails on the app is diagnosed, with the app's log.
      steps: [
        { order: 1, action: 'Wait up to 1 second for "Nowhere"', expected: '' },
        { order: 2, action: MARKUP, expected: MARKUP },
      ],
    };
    const { scriptId } = await post('generate', {
      inputMethod: 'test_case',
      testCase,
      options: { projectId, appId: 'a' },
    });
    const { url } = site.add(`<script>console.error(${JSON.stringify(MARKUP).replaceAll('<', '\\x3c')})</script>Home`);
    const { jobId } = await post('flows/run', { projectId, target: { url } });

    const visitor = await visit(`/jobs/${jobId}`);
    await visitor.page.getByText("The app's log").click();
    await visitor.expectText(`error: ${MARKUP}`);
    await visitor.expectSound('markup-run');
    for (const section of ['Overview', 'Registry', 'Flows', 'Jobs']) {
      await visitor.goTo(section);
      await visitor.expectText(MARKUP, visitor.page.getByRole('table').first());
    }
    await visitor.expectSound('markup-jobs');
    await visitor.open(`/flows/${scriptId}?project=another`);
    await visitor.expectText(`# Step 2: ${MARKUP}`);
    expect(new URL(visitor.page.url()).searchParams.get('project')).toBe(projectId);
    expect(visitor.refusals).toEqual([]);
  });

  it('work by keyboard alone', async () => {
    const visitor = await visit('/?project=keys');
    const { keyboard } = visitor.page;
    const hasFocus = (control: Locator) => control.evaluate((element) => element === document.activeElement);
    async function tabTo(control: Locator): Promise<void> {
      for (let presses = 0; !(await hasFocus(control)); presses++) {
        expect(presses).toBeLessThan(40);
        await keyboard.press('Tab');
      }
    }
    await tabTo(visitor.page.getByRole('navigation').getByRole('link', { name: 'Generate' }));
    await keyboard.press('Enter');
    await visitor.expectTitle('Generate');
    await keyboard.press('Tab');
    await keyboard.press('ArrowRight');
    await tabTo(visitor.page.getByLabel('What should the test do?'));
    await keyboard.type('Tap "Get OTP"');
    await tabTo(visitor.page.getByLabel('App id'));
    await keyboard.type('com.example.bank\n');
    await tabTo(visitor.link('Open in editor'));
    await keyboard.press('Enter');
    // Through the editor and out again.
    await tabTo(visitor.page.getByRole('textbox', { name: 'Flow YAML' }));
    await tabTo(visitor.button('Run'));
    await keyboard.press('Enter');
    await visitor.page.getByRole('dialog').waitFor();
    await keyboard.press('Escape');
    await expect.poll(() => hasFocus(visitor.button('Run'))).toBe(true);
  });

  it('follow a registry that others change, and judge flows by the current one', async () => {
    const upload = (version: string, eventName: string, label: string) =>
      system.call('PUT /api/maestro/registry?projectId=drift', {
        appId: 'a',
        version,
        widgets: [{ eventName }, { eventName: 'help', label }].map((widget) => ({ ...widget, file: 'shop.dart' })),
      });
    await upload('one', 'save_btn', 'Help');
    await post('flows', { projectId: 'drift', name: 'save.yaml', code: `${FLOW}- tapOn: { id: save_btn }\n` });
    const qa = await visit('/registry/changes?project=drift');
    await qa.expectText('version one');
    await upload('two', 'save_button', 'Help');
    await upload('three', 'save_button', 'Support');
    await qa.expectText(/version three[^]*save.yaml[^]*Relabelled[^]*Help → Support/);
    await qa.pictureInBothThemes('drift');
    await qa.page.getByLabel('To version').selectOption({ index: 2 });
    await qa.button('Apply the renames').click();
    await qa.expectText('No flow is broken');
    await upload('one', 'save_btn', 'Help');
    await qa.expectText(/save.yaml[^]*"save_button" is now "save_btn"/);

    const buffer = Buffer.from(JSON.stringify({ appId: 'b', version: 'other', widgets: [{ eventName: 'cart' }] }));
    await qa.page.getByLabel('Upload a file').setInputFiles({ name: 'r.json', mimeType: 'application/json', buffer });
    await qa.expectText(/version one[^]*The current registry stays/);
    await qa.button('Replace it anyway').click();
    await qa.expectText('version other');
  });

  it('keep a typed case over a reload, start it once, and reword it as the same flow', async () => {
    const qa = await visit('/generate?project=typed');
    await qa.fill({ Title: 'Pay', 'Action 1': 'Tap "Pay"', 'App id': ' ' });
    await qa.page.getByLabel('Check the expected results').uncheck();
    await qa.page.reload();
    expect(await qa.page.getByLabel('Action 1').inputValue()).toBe('Tap "Pay"');
    await qa.button('Generate flow').click();
    await qa.expectText('App id: must not be empty');
    await qa.fill({ 'App id': 'com.example.pay' });
    // The answer to the first press is lost, though its job was made.
    await qa.page.route('**/maestro/generate', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await qa.button('Generate flow').click();
    await qa.expectText('The gateway cannot be reached');
    await qa.button('Generate flow').dblclick();
    await qa.button('Reword the case').waitFor();

    await qa.page.evaluate('sessionStorage.clear()');
    await qa.page.reload();
    await qa.button('Reword the case').click();
    expect(await qa.page.getByLabel('App id').inputValue()).toBe('com.example.pay');
    expect(await qa.page.getByLabel('Check the expected results').isChecked()).toBe(false);
    await qa.fill({ Title: 'Pay now', 'Action 1': 'Tap "Pay now"' });
    await qa.pictureInBothThemes('reword');
    await qa.button('Generate flow').click();
    await qa.link('Open in editor').click();
    await qa.page.getByRole('textbox', { name: 'Flow YAML' }).press('Control+End');
    await qa.page.keyboard.insertText('- inputText: ${PIN}');
    await qa.page.reload();
    await qa.button('Save').dblclick();
    await qa.expectText('Version 3', qa.page.locator('.page-head'));
    expect((await system.call('GET /api/maestro/flows?projectId=typed')).body.data).toMatchObject([{ version: 3 }]);

    await qa.goTo('Flows');
    await qa.button('Run 1 flow').click();
    await expect.poll(() => qa.page.getByLabel('Variables').inputValue(), PATIENTLY).toBe('PIN=');
    await qa.fill({ Variables: 'PIN=hunter2' });
    expect(await qa.page.evaluate('JSON.stringify([sessionStorage, localStorage])')).not.toContain('hunter2');
  });

  it("offer a key only what it may do, and show nothing of the last key's", async () => {
    const keyFor = async (limits: object) =>
      (await system.call('POST /api/keys', { name: 'k', ...limits })).body.data as { id: string; key: string };
    const [first, reader] = [await keyFor({}), await keyFor({ projectId: 'open', readOnly: true })];
    for (const projectId of ['open', 'closed'])
      await post('flows', { projectId, name: `${projectId}.yaml`, code: FLOW });
    const qa = await visit();
    await qa.open(`/flows?project=closed#token=${first.key}`);
    await qa.expectText('closed.yaml');
    await system.call(`DELETE /api/keys/${first.id}`);
    await qa.fill({ 'API token': reader.key });
    await qa.button('Sign in').click();
    await qa.expectTitle('This key is for another project');
    await qa.pictureInBothThemes('other-project');
    expect(await qa.page.getByText('closed.yaml').count()).toBe(0);

    qa.refusals.length = 0;
    await qa.link('Open project open').click();
    const offers = qa.page.getByRole('main').locator('.button:visible');
    for (const section of ['Overview', 'Batches', 'Registry', 'Operations', 'Settings', 'Flows']) {
      await qa.goTo(section);
      await qa.page.getByText('Loading…').first().waitFor({ state: 'detached' });
      await qa.pictureInBothThemes(`reader-${section}`);
      expect(await offers.allInnerTexts(), section).toEqual(section === 'Flows' ? ['Download the suite'] : []);
    }
    await qa.link('open.yaml').click();
    await qa.expectText('No problems');
    await qa.pictureInBothThemes('reader-flow');
    expect(await offers.allInnerTexts()).toEqual(['Download']);
    expect(qa.refusals).toEqual([]);
  });

  it('take one pasted case into the form', async () => {
    const visitor = await visit('/generate?project=paste&way=import');
    await visitor.fill({ 'Or paste cases': 'Title\tSteps\tExpected\nHelp\tTap Need help?\tA number is shown' });
    await visitor.button('Read the text').click();
    expect(await visitor.page.getByLabel('Action 1').inputValue()).toBe('Tap Need help?');
  });

  it("work with TestForge's cookie, and give nothing without a sign-in", async () => {
    const { id } = await post('flows', { projectId: 'forge', name: 'home.yaml', code: FLOW });
    const jwt = await new SignJWT({ userId: 'u1', role: 'qae' })
      .setExpirationTime('1h')
      .setProtectedHeader({ alg: 'HS256' })
      .sign(Buffer.from(JWT_SECRET));
    const visitor = await visit();
    await visitor.page.context().addCookies([
      { name: 'access_token', value: jwt, domain: '127.0.0.1', path: '/api', httpOnly: true, sameSite: 'Strict' },
      { name: 'csrf_token', value: 'c5rf', domain: '127.0.0.1', path: '/' },
    ]);
    await visitor.open(`/flows/${id}`);
    await visitor.button('Run').click();
    await visitor.fill({ 'Address of the app': site.origin });
    await visitor.button('Start the run').click();
    await visitor.page.getByRole('img', { name: 'Screenshot home.png' }).waitFor();
    expect((await visitor.download('Report')).bytes.toString()).toContain('takeScreenshot');
    const job = `${system.url}/api/jobs/${new URL(visitor.page.url()).pathname.split('/')[2]}`;
    await visitor.goTo('Operations');
    await visitor.openBullBoard();
    await visitor.expectText('Generating and editing');
    expect(visitor.refusals).toEqual([]);

    const [{ name }] = (await system.call(`GET ${new URL(job).pathname}/artifacts`)).body.data;
    for (const rest of ['/events', '/origin', '/report.html', `/artifacts/${name}`])
      expect((await fetch(job + rest)).status, rest).toBe(401);
    expect(system.log).not.toContain(jwt);
  });

  it('keep unsaved work through a lost sign-in and a save by somebody else', async () => {
    const { id } = await post('flows', { projectId: 'shared', name: 'home.yaml', code: FLOW });
    const visitor = await visit(`/flows/${id}`);
    await visitor.page.getByRole('textbox', { name: 'Flow YAML' }).press('Control+End');
    await visitor.page.keyboard.insertText('# mine');
    await visitor.page.evaluate(() => localStorage.clear());
    await visitor.page.keyboard.press('Control+s');
    await visitor.fill({ 'API token': TOKEN });
    await visitor.button('Sign in').click();
    await visitor.page.getByRole('dialog').waitFor({ state: 'detached' });
    await visitor.expectText('No problems');

    // Theirs lands just before this page would hear of it.
    await visitor.page.route(
      '**/maestro/flows/*/versions',
      (route) =>
        post(`flows/${id}/versions`, { code: `${FLOW.replace('appId: a', 'appId: b')}# theirs` }).then(() =>
          route.continue(),
        ),
      { times: 1 },
    );
    await visitor.button('Save').click();
    await visitor.expectText(/Nothing was saved[^]*Version 2 is newer/);
    await visitor.button('Compare with version 2').first().click();
    await visitor.expectText(/-# theirs\n\+# mine/);
    await visitor.button('Close').click();
    await visitor.expectSound('clash');
    await visitor.button('Keep mine here').click();
    await visitor.button('Save').click();
    await visitor.expectText('Version 3', visitor.page.locator('.page-head'));
    const editor = visitor.page.getByRole('textbox', { name: 'Flow YAML' });
    await visitor.expectText(/appId: b[^]*home\s+# mine/, editor);

    await editor.press('Control+Home');
    await visitor.page.keyboard.insertText('name: Home\n');
    const [third] = (await system.call('GET /api/maestro/scripts?projectId=shared')).body.data;
    await post(`flows/${third.id}/versions`, { code: third.code.replace('launchApp', 'stopApp') });
    await visitor.button('Save').click();
    await visitor.expectText(/Saved together[^]*\+- stopApp/);
    await visitor.expectText(/name: Home[^]*stopApp/, editor);
    await visitor.expectSound('merged');
  });

  it('say what is missing, forbidden or out of reach', async () => {
    const visitor = await visit('/jobs/nothing?project=new');
    await visitor.expectText(/Not found\s+It may have expired/);
    const json = { error: { code: 'FORBIDDEN', message: 'This key is for one project.' } };
    await visitor.page.route(/\/api\/(queues|maestro\/projects)$/, (route) => route.fulfill({ status: 403, json }));
    await visitor.page.evaluate(() => localStorage.removeItem('maestrosmith:project'));
    await visitor.open('/');
    await visitor.fill({ 'Project name': 'mine' });
    await visitor.button('Open project').click();
    await visitor.goTo('Operations');
    await visitor.expectText(/Not allowed\s+Your key may not do this/, visitor.card('Queues and workers'));
    await visitor.expectText('No failed jobs');
    await visitor.expectSound('forbidden');

    await visitor.page.route('**/api/maestro/flows?*', (route) => route.abort());
    await visitor.goTo('Flows');
    await visitor.expectText('The gateway cannot be reached');
    await visitor.page.unrouteAll();
    await visitor.button('Try again').click();
    await visitor.expectText('No flows yet');
  });

  it('follow a run again after its stream broke, and cancel it', async () => {
    const yaml = 'appId: a\n---\n- launchApp\n- extendedWaitUntil:\n    visible: Never\n    timeout: 100000\n';
    const { jobId } = await post('runs', { projectId: 'live', yaml, target: { url: site.origin } });
    const visitor = await visit();
    await visitor.page.route('**/events', (route) => route.abort());
    await visitor.open(`/jobs/${jobId}#token=${TOKEN}`);
    await visitor.expectText('Live updates broke off');
    await visitor.page.unrouteAll();
    await visitor.page.locator('.timeline > .running', { hasText: 'Never' }).waitFor();
    await visitor.expectSound('run-live');
    await visitor.button('Cancel').click();
    await visitor.expectStatus('Cancelled');
    await expect.poll(() => visitor.page.locator('.icon-busy').count(), PATIENTLY).toBe(0);
  });
});
