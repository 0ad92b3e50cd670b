import { writeFileSync } from 'node:fs';
import { MaestroSmith } from '@maestrosmith/client';
import { findChromium } from '@maestrosmith/drivers';
import { ChangingSite } from '@maestrosmith/testing/changing-site';
import { type ClaudeStandIn, move, startClaudeStandIn, stepAnswer } from '@maestrosmith/testing/claude';
import { Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { caseWith } from '@maestrosmith/testing/fake-app';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { SIGN_IN_PAGE, SIGN_IN_STEP, suiteOf } from './subflow-kit.ts';

const chromium = findChromium(process.env);
const FILE = 'steps/sign_in.yaml';
const BOOK = { files: { [FILE]: SIGN_IN_STEP }, names: { wallet: 'Cards' } };

describe.skipIf(!chromium)("a project's step book", () => {
  let system: Deployment;
  let site: ChangingSite;
  let claude: ClaudeStandIn;
  const projectOf = (id: string) => new MaestroSmith({ url: system.url, token: TOKEN }).project(id);

  beforeAll(async () => {
    site = await ChangingSite.open();
    claude = await startClaudeStandIn();
    system = await Deployment.start('embedded', {
      PATH: '/usr/bin:/bin',
      MAESTROSMITH_CHROMIUM: chromium!,
      MAESTROSMITH_ADB: `${import.meta.dirname}/no-adb`,
      MAESTROSMITH_ALLOWED_TARGETS: site.origin,
      ANTHROPIC_API_KEY: claude.apiKey,
      ANTHROPIC_BASE_URL: claude.url,
    });
  });
  afterAll(async () => {
    await system?.close();
    await claude?.close();
    site.close();
  });

  it('is its own, and a bad one leaves the old one in place', async () => {
    const project = projectOf('own');
    await project.saveStepBook(BOOK);
    await expect(project.saveStepBook({ files: { [FILE]: 'appId: a\n---\n- back\n' } })).rejects.toThrow('no "name"');
    await expect(project.saveStepBook({ files: { '../x.yaml': '' } })).rejects.toThrow('must be a path');
    expect([await project.stepBook(), await projectOf('other').stepBook()]).toEqual([BOOK, {}]);
  });

  it('serves a batch, and reaches the workspace until that has its own file', async () => {
    const project = projectOf('batch');
    await project.saveStepBook(BOOK);
    const cases = [
      { title: 'After', preconditions: 'TC-1 is done', steps: ['Tap the wallet'] },
      { id: 'TC-1', title: 'In', steps: ['Sign in as "ada"'] },
      { title: 'Help', steps: ['Tap Help'] },
    ];
    const { folder, generate, text } = suiteOf(cases, { MAESTROSMITH_TOKEN: TOKEN });
    const cached = async () => {
      const { status, json } = await generate('--server', system.url, '--project', 'batch', '--engine', 'rules');
      return [status, ...json.flows.map((flow: { cached: boolean }) => flow.cached)];
    };
    expect(await cached()).toEqual([0, false, false, false]);
    expect([text('after.yaml'), text(FILE)]).toEqual([expect.stringMatching(/sign_in.yaml[^]*"Cards"/), SIGN_IN_STEP]);

    await project.saveStepBook({ ...BOOK, files: { [FILE]: `${SIGN_IN_STEP}- back\n` } });
    expect(await cached()).toEqual([0, false, false, true]);
    expect(text(FILE)).toContain('- back');

    const ours = SIGN_IN_STEP.replace('as ${', 'like ${');
    writeFileSync(`${folder}/out/${FILE}`, ours);
    expect(await cached()).toEqual([1, false, false, true]);
    expect(text(FILE)).toBe(ours);
  });

  it('serves verifying, with no second request to the model, and runs of the script', async () => {
    const project = projectOf('live');
    await project.saveStepBook(BOOK);
    claude.replyAlways(() =>
      stepAnswer({ actions: [move('tap', { name: 'Cards' })], claims: [move('shows', { name: 'Two cards' })] }),
    );
    const target = { url: site.add(SIGN_IN_PAGE).url };
    const testCase = caseWith('Sign in as a@b.co', 'Tap the wallet => Both of them can be seen');
    const order = { appId: 'bank', testCase, target };
    const first = await project.generate(order);
    expect(first).toMatchObject({ verdict: 'verified', files: BOOK.files });
    expect(await project.generate(order)).toMatchObject({ verdict: 'verified', usage: { costUsd: 0 } });
    expect(claude.requests).toHaveLength(1);
    // A PNG's signature, in base64.
    expect(JSON.stringify(claude.requests[0])).toContain('"data":"iVBORw0KGgo');

    const run = await project.startRun({ scriptId: first.scriptId, target });
    expect(await run.ended()).toMatchObject({ result: { flows: [{ status: 'passed' }] } });

    const forbidding = { ...order, stepBook: { neverTouch: ['Cards'] }, force: true };
    expect(await project.generate(forbidding)).toMatchObject({
      unresolved: [{ order: 2, cause: { kind: 'never-touch', name: 'Cards' } }],
    });
  }, 120_000);
});
