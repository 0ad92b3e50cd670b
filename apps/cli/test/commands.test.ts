import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import * as editing from '@maestrosmith/edit';
import { BANK_REGISTRY, LOGIN_CASE } from '@maestrosmith/testing/bank';
import { move, planAnswer, startClaudeStandIn } from '@maestrosmith/testing/claude';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { run } from '../src/index.ts';
import { withWorkspaceLock } from '../src/suite/ledger.ts';
import { cli } from './cli.ts';

const FLOW = '\uFEFFappId: a.b\r\n---\r\n- tapOn: "Pay" # twice?\r\n';
const workspace = (cases: unknown = [LOGIN_CASE]) =>
  scratchFolder({
    'cases.json': JSON.stringify(cases),
    'registry.json': JSON.stringify(BANK_REGISTRY),
    'flow.yaml': FLOW,
    'broken.json': '[\n{"a" 1}]',
  });
const GENERATE = ['generate', '@/cases.json', '--registry', '@/registry.json', '--out', '@/out', '--json'];

describe('generate', () => {
  it('takes the example from Dart source to flows that use only ids', async () => {
    const folder = scratchFolder();
    await cli(folder, ['extract', 'examples/bank', '--app-id', 'com.example.bank', '--out', '@/registry.json']);
    const { status, json } = await cli(folder, GENERATE.with(1, 'examples/bank/cases.json'));
    const taps = [...json.flows[0].yaml.matchAll(/tapOn:\n +id: "(.*)"/g)].map(([, id]) => id);
    expect([status, taps]).toEqual([0, ['Login', 'LoginAttempt', 'Login_OTP', 'VerifyOTP']]);
    expect(
      (await cli(folder, ['validate', '@/out', '--registry', '@/registry.json', '--json'])).json.results,
    ).toMatchObject([...json.flows, 'config.yaml'].map(() => ({ valid: true, warnings: [] })));
  });

  it('gives cases with one title a file each, and keeps a file that was changed by hand', async () => {
    const folder = workspace([LOGIN_CASE, { ...LOGIN_CASE, id: 'TC-2' }]);
    await cli(folder, GENERATE);
    writeFileSync(`${folder}/out/user_login.yaml`, 'mine');
    await cli(folder, GENERATE);
    expect(
      readdirSync(`${folder}/out`)
        .filter((name) => name.startsWith('user'))
        .sort(),
    ).toEqual(['user_login.yaml', 'user_login_2.yaml']);
    expect(readFileSync(`${folder}/out/user_login.yaml`, 'utf8')).toBe('mine');
  });

  it('exits with 1 for an unresolved step, and still writes the flow', async () => {
    const folder = workspace([{ title: 'Loan', steps: ['Apply for home loan'] }]);
    expect((await cli(folder, GENERATE)).status).toBe(1);
    expect(readFileSync(`${folder}/out/loan.yaml`, 'utf8')).toContain('${false}');
  });

  it('leaves the app id to the run when nothing gives one', async () => {
    const { json } = await cli('', ['generate', '--description', 'Open the app and tap "Pay"', '--json']);
    expect(json.flows[0]).toMatchObject({ variables: ['APP_ID'], yaml: expect.stringContaining('appId: "${APP_ID}"') });
  });

  it('keeps the flows that were made before Claude failed', async () => {
    const claude = await startClaudeStandIn();
    onTestFinished(() => claude.close());
    claude.reply(planAnswer([{ actions: [move('device', { text: 'Go back' })] }]), { status: 401 });
    const folder = workspace(['One', 'Two'].map((title) => ({ title, steps: ['Go back'] })));
    const { status, json } = await cli(folder, GENERATE, {
      ANTHROPIC_API_KEY: claude.apiKey,
      ANTHROPIC_BASE_URL: claude.url,
    });
    expect([status, json.failed]).toMatchObject([1, [{ error: expect.stringContaining('Claude') }]]);
    expect(readdirSync(`${folder}/out`)).toContain('one.yaml');
  });
});

it("extract replaces another app's registry only with --force", async () => {
  const folder = workspace();
  const args = ['extract', 'examples/bank', '--app-id', 'com.example.shop', '--out', '@/registry.json', '--json'];
  const stored = () => JSON.parse(readFileSync(`${folder}/registry.json`, 'utf8')).appId;
  expect((await cli(folder, args)).json.error.message).toContain('--force');
  expect(stored()).toBe(BANK_REGISTRY.appId);
  await cli(folder, [...args, '--force']);
  expect(stored()).toBe('com.example.shop');
});

describe('edit', () => {
  it('prints the flow, and changes the file only with --write', async () => {
    const folder = workspace();
    const args = ['edit', '@/flow.yaml', 'Change "Pay" to "Buy"'];
    expect((await cli(folder, args)).out).toBe(FLOW.replace('Pay', 'Buy'));
    expect(readFileSync(`${folder}/flow.yaml`, 'utf8')).toBe(FLOW);
    await cli(folder, [...args, '--write']);
    expect(readFileSync(`${folder}/flow.yaml`, 'utf8')).toBe(FLOW.replace('Pay', 'Buy'));
  });

  it.each([
    { meanwhile: `${FLOW}- back\r\n`, status: 0, left: `${FLOW.replace('Pay', 'Buy')}- back\r\n` },
    { meanwhile: FLOW.replace('Pay', 'Send'), status: 1, left: FLOW.replace('Pay', 'Send') },
  ])('keeps what is saved while it works, and exits with $status', async ({ meanwhile, status, left }) => {
    const folder = workspace();
    const { editFlow } = editing;
    const spy = vi.spyOn(editing, 'editFlow').mockImplementation((...given) => {
      writeFileSync(`${folder}/flow.yaml`, meanwhile);
      return editFlow(...given);
    });
    onTestFinished(() => spy.mockRestore());
    const ended = await cli(folder, ['edit', '@/flow.yaml', 'Change "Pay" to "Buy"', '--write']);
    expect(ended).toMatchObject({ status, out: expect.stringContaining('Buy') });
    expect(readFileSync(`${folder}/flow.yaml`, 'utf8')).toBe(left);
  });

  it('takes the tag "unresolved" away with the last marker, and no sooner', async () => {
    const folder = workspace([{ title: 'Loan', steps: ['Apply for home loan', 'Sign the deed in red'] }]);
    await cli(folder, GENERATE);
    const mend = async (step: number) => {
      await cli(folder, ['edit', '@/out/loan.yaml', `Replace step ${step} with Go back`, '--write']);
      const [{ verdict, yaml }] = (await cli(folder, GENERATE)).json.flows;
      return { verdict, tagged: yaml.includes('tags:') };
    };
    expect(await mend(1)).toEqual({ verdict: 'unproven', tagged: true });
    expect(await mend(2)).toEqual({ verdict: 'draft', tagged: false });
  });

  it('waits for whoever is writing the workspace, and leaves no tag of an earlier verdict', async () => {
    const folder = scratchFolder({ 'flow.yaml': 'appId: a\ntags: [mismatch, smoke]\n---\n- tapOn: Pay\n' });
    const text = () => readFileSync(`${folder}/flow.yaml`, 'utf8');
    let ending: Promise<number> | undefined;
    await withWorkspaceLock(folder, async () => {
      await new Promise((err) => {
        ending = run(['edit', `${folder}/flow.yaml`, 'Change "Pay" to "Buy"', '--write'], { env: {}, out: err, err });
      });
      expect(text()).toContain('Pay');
    });
    await ending;
    expect(text()).toMatch(/^(?![^]*mismatch)[^]*smoke[^]*Buy/);
  });

  it('keeps a flow unproven while the sub-flow that it calls is unwritten', async () => {
    const preconditions = 'User is logged in';
    const folder = workspace(['One', 'Two'].map((title) => ({ title, preconditions, steps: ['Go back'] })));
    await cli(folder, GENERATE);
    await cli(folder, ['edit', '@/out/one.yaml', 'Add a screenshot at the end', '--write']);
    expect((await cli(folder, GENERATE)).json.flows[0]).toMatchObject({
      verdict: 'unproven',
      yaml: expect.stringMatching(/unresolved[^]*runFlow[^]*takeScreenshot/),
    });
  });

  it('writes nothing when part of the instruction was not done', async () => {
    const folder = workspace();
    const { status } = await cli(folder, [
      'edit',
      '@/flow.yaml',
      'Change "Pay" to "Buy". Remove the tap on "Absent"',
      '--write',
    ]);
    expect([status, readFileSync(`${folder}/flow.yaml`, 'utf8')]).toEqual([1, FLOW]);
  });
});

it.each([
  [['generate'], /either a file/],
  [['generate', '@/absent.json'], /absent\.json: it does not exist/],
  [['generate', '@/broken.json'], /broken\.json, line 2, column \d+, is not valid JSON/],
  [['generate', '@/cases.json', '--registry', '@/cases.json'], /is not a registry/],
  [['generate', '@/cases.json', '--engine', 'claude'], /ANTHROPIC_API_KEY/],
  [['generate', '@/cases.json', '--engine', 'other'], /claude, rules/],
  [['generate', '@/cases.json', '--out', '@/flow.yaml'], /Cannot write/],
  [['extract', '@'], /no Dart files/],
  [['validate', '@/absent'], /does not exist/],
  [['serve', '--port', 'x'], /--port/],
  [['explode'], /unknown command/],
])('exits with 2 and one JSON error for %j', async (args, message) => {
  expect(await cli(workspace(), [...args, '--json'])).toMatchObject({
    status: 2,
    json: { error: { message: expect.stringMatching(message) } },
  });
});
