import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type MessagesRequest, move, planAnswer, SPEND_LIMIT, startClaudeStandIn } from '@maestrosmith/testing/claude';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it, onTestFinished } from 'vitest';
import { cli } from './cli.ts';

const widget = (eventName: string, label: string, kind = 'button', line = 1) => ({
  eventName,
  label,
  kind,
  line,
  file: 'app.dart',
});
const WIDGETS = [
  widget('email', 'Email', 'field'),
  widget('sign_in', 'Sign in'),
  widget('cards', 'Cards'),
  widget('loans', 'Loans'),
];
const tapping = (id: string, what: string, more = {}) => ({
  id,
  title: `See ${what}`,
  steps: [{ action: `Tap ${what}`, expected: `"${what} list" is shown` }],
  ...more,
});
const LOGIN = { id: 'L', title: 'Valid login', steps: ['Enter a@b.co in Email', 'Tap Sign in'] };

function workspace(cases: object[], env: Record<string, string> = {}) {
  const folder = scratchFolder();
  const save = (name: string, value: unknown) => writeFileSync(`${folder}/${name}`, JSON.stringify(value));
  save('cases.json', cases);
  save('registry.json', { appId: 'bank', widgets: WIDGETS });
  return {
    folder,
    save,
    text: (name: string) => readFileSync(`${folder}/out/${name}`, 'utf8'),
    all: () =>
      readdirSync(`${folder}/out`).flatMap((name) =>
        name === 'subflows' ? [] : readFileSync(`${folder}/out/${name}`, 'utf8'),
      ),
    async generate(...flags: string[]) {
      const result = await cli(
        folder,
        ['generate', '@/cases.json', '--registry', '@/registry.json', '--out', '@/out', '--json', ...flags],
        env,
      );
      return { ...result, cached: result.json.flows?.map((flow: { cached: boolean }) => flow.cached) };
    },
  };
}

describe('a suite', () => {
  it('is a valid workspace with tags, and one sub-flow for signing in', async () => {
    const { folder, generate, text } = workspace([
      LOGIN,
      tapping('A', 'Cards', { preconditions: 'User is logged in', tags: ['smoke test'] }),
      tapping('B', 'Loans', { preconditions: 'App is installed and the user is already signed in.' }),
      tapping('C', 'Cards', { preconditions: 'User is not logged in' }),
    ]);
    const { status, json } = await generate();
    expect([status, json.flows.map((flow: { name: string }) => flow.name)]).toEqual([
      0,
      ['valid_login.yaml', 'see_cards.yaml', 'see_loans.yaml', 'see_cards_2.yaml'],
    ]);
    expect(
      json.flows.map((flow: { yaml: string }) =>
        /clearState: true\n- runFlow: "subflows\/logged_in.yaml"/.test(flow.yaml),
      ),
    ).toEqual([false, true, true, false]);
    expect([text('subflows/logged_in.yaml'), text('see_cards.yaml')]).toEqual([
      expect.stringMatching(/a@b.co[^]*sign_in/),
      expect.stringContaining('"smoke-test"'),
    ]);
    expect((await cli(folder, ['validate', '@/out'])).status).toBe(0);
  });

  it('leaves a sign-in that no case describes to a person, once', async () => {
    const { folder, generate, text } = workspace(
      ['Cards', 'Loans'].map((what) => tapping(what, what, { preconditions: 'Logged in as an admin' })),
    );
    await generate();
    expect([text('subflows/logged_in_admin.yaml'), text('SUMMARY.md')]).toEqual([
      expect.stringContaining('${false}'),
      expect.stringContaining('write it by hand'),
    ]);
    writeFileSync(`${folder}/out/subflows/logged_in_admin.yaml`, 'appId: bank\n---\n- back\n');
    appendFileSync(`${folder}/out/see_cards.yaml`, '- back\n');
    expect((await generate()).json.conflicts).toEqual([]);
    expect([text('subflows/logged_in_admin.yaml'), text('SUMMARY.md')]).toEqual([
      expect.stringContaining('back'),
      expect.not.stringContaining('by hand'),
    ]);
  });

  it('makes again only what depends on a change', async () => {
    const cases = [tapping('A', 'Cards'), tapping('B', 'Loans'), tapping('C', 'Rewards')];
    const { generate, save, all } = workspace(cases);
    expect((await generate()).cached).toEqual([false, false, false]);
    const before = all();
    save('registry.json', {
      appId: 'bank',
      widgets: [...WIDGETS.map((each) => ({ ...each, line: 9 })), widget('help', 'Help')],
    });
    expect([(await generate()).cached, all()]).toEqual([[true, true, true], before]);
    save('registry.json', {
      appId: 'bank',
      widgets: [...WIDGETS.slice(0, 3), widget('my_loans', 'Loans'), widget('rewards', 'Rewards')],
    });
    expect((await generate()).cached).toEqual([true, false, false]);
    save('cases.json', [cases[1], { ...cases[0], title: 'Renamed' }]);
    const { cached, json, err } = await generate();
    expect([cached, json.flows[1].name, err]).toEqual([
      [true, true],
      'see_cards.yaml',
      expect.stringContaining('see_rewards.yaml: its case is no longer'),
    ]);
  });

  it('never overwrites an edited flow silently', async () => {
    const { folder, generate, save, text } = workspace([tapping('A', 'Cards'), tapping('B', 'Loans')]);
    await generate();
    appendFileSync(`${folder}/out/see_cards.yaml`, '- back\n');
    writeFileSync(`${folder}/out/see_loans.yaml`, text('see_loans.yaml').replaceAll('\n', '\r\n'));
    const mine = text('see_cards.yaml');
    expect(await generate()).toMatchObject({
      status: 0,
      json: { flows: [{ edited: true, yaml: mine }, { cached: true }] },
    });
    save('cases.json', [tapping('A', 'Loans', { title: 'See Cards' }), tapping('B', 'Loans')]);
    for (const _run of [1, 2])
      expect(await generate()).toMatchObject({
        status: 1,
        json: { conflicts: [expect.stringContaining('see_cards.yaml')] },
      });
    expect([text('see_cards.yaml'), text('see_cards.yaml.new')]).toEqual([mine, expect.stringContaining('loans')]);
    expect((await generate('--overwrite')).status).toBe(0);
    expect([text('see_cards.yaml.bak'), existsSync(`${folder}/out/see_cards.yaml.new`)]).toEqual([mine, false]);
  });

  it("writes a renumbered case's id into its flow, edited or not, and takes no file that a person wrote", async () => {
    const { folder, generate, save, text } = workspace([tapping('1', 'Cards'), tapping('2', 'Loans')]);
    await generate();
    appendFileSync(`${folder}/out/see_cards.yaml`, '- back\n');
    writeFileSync(`${folder}/out/see_rewards.yaml`, 'appId: bank\n---\n- back\n');
    save('cases.json', [tapping('1', 'Rewards'), tapping('2', 'Cards'), tapping('3', 'Loans')]);
    const { cached, json } = await generate();
    expect(cached).toEqual([false, true, true]);
    expect(json.flows[0].name).toBe('see_rewards_2.yaml');
    expect(text('see_cards.yaml')).toMatch(/testCaseId: "2"[^]*- back\n$/);
    expect(text('see_loans.yaml')).toContain('testCaseId: "3"');
    expect((await generate()).cached).toEqual([true, true, true]);

    save('cases.json', [tapping('7', 'Cards')]);
    expect((await generate('--app-id', 'other')).json.flows[0].kept.why).toBe('edited');
    expect((await generate()).json.flows[0].kept).toBeUndefined();
  });

  it('renames a flow where it is called too, and neither loses nor remakes a removed one', async () => {
    const { folder, generate, text } = workspace([tapping('A', 'Cards'), tapping('B', 'Loans')]);
    const suite = (...args: string[]) => cli(folder, ['suite', ...args, '--json']);
    await generate();
    writeFileSync(`${folder}/out/mine.yaml`, 'appId: bank\n---\n- runFlow: see_cards.yaml\n');
    expect((await suite('rename', '@/out/see_cards.yaml', 'See_Loans')).json.error.code).toBe('CONFLICT');
    await suite('rename', '@/out/see_cards.yaml', 'cards');
    expect(text('mine.yaml')).toContain('runFlow: "cards.yaml"');
    expect((await suite('remove', '@/out/cards')).err).toContain('mine.yaml calls cards.yaml');

    appendFileSync(`${folder}/out/see_loans.yaml`, '- back\n');
    const edited = text('see_loans.yaml');
    await suite('remove', '@/out/see_loans.yaml');
    expect(await generate('--force', '--overwrite')).toMatchObject({
      json: { flows: [{ name: 'cards.yaml' }] },
      err: expect.stringContaining('see_loans.yaml: it was removed'),
    });
    expect((await suite('list', '@/out', '--removed')).json.flows).toMatchObject([{ standing: 'edited', caseId: 'B' }]);
    await suite('restore', '@/out/see_loans.yaml');
    expect(text('see_loans.yaml')).toBe(edited);
  });

  it('takes two sheets at once, and loses the flows of neither', async () => {
    const { folder, save } = workspace([tapping('1', 'Cards')]);
    save('more.json', [tapping('1', 'Loans', { title: 'See Cards' })]);
    const generate = (file: string) => cli(folder, ['generate', file, '--app-id', 'bank', '--out', '@/out']);
    await Promise.all([generate('@/cases.json'), generate('@/more.json')]);
    const { flows } = (await cli(folder, ['suite', 'list', '@/out', '--json'])).json;
    expect(flows.map(({ source }: { source: string }) => source).sort()).toEqual(['cases.json', 'more.json']);
  });

  it('gives two flows their own files again after branches that both took one name are merged', async () => {
    const cases = [tapping('1', 'Cards'), tapping('2', 'Loans', { title: 'See Cards' })];
    const [ours, theirs] = [workspace(cases.slice(0, 1)), workspace(cases.slice(1))];
    await Promise.all([ours.generate(), theirs.generate()]);
    const ledger = '.maestrosmith-suite.jsonl';
    appendFileSync(`${ours.folder}/out/${ledger}`, `=======\n${theirs.text(ledger)}`);
    writeFileSync(`${ours.folder}/out/see_cards.yaml`, theirs.text('see_cards.yaml'));
    ours.save('cases.json', cases);
    expect((await ours.generate()).json.flows).toMatchObject([
      { name: 'see_cards_2.yaml', cached: true },
      { name: 'see_cards.yaml', cached: true },
    ]);
  });

  it('is read from a folder, where a file with no cases is a warning', async () => {
    const folder = scratchFolder({
      'a.json': JSON.stringify([LOGIN]),
      'more/b.json': JSON.stringify([tapping('A', 'Cards')]),
      'notes.json': '[]',
    });
    const { json } = await cli(folder, ['generate', '@', '--app-id', 'bank', '--json']);
    expect([json.flows.length, json.warnings]).toEqual([2, [expect.stringContaining('notes.json')]]);
  });
});

describe('with claude', () => {
  const listIn = (request: MessagesRequest) => /Cards \d+ list/.exec(JSON.stringify(request.messages))?.[0] ?? '';

  async function withModel(count: number) {
    const claude = await startClaudeStandIn();
    onTestFinished(() => claude.close());
    claude.replyAlways((request) =>
      JSON.stringify(request.messages).includes('Forbidden')
        ? { text: '', stopReason: 'refusal' }
        : planAnswer([{ actions: [move('tap', { id: 'cards' })], claims: [move('shows', { name: listIn(request) })] }]),
    );
    const cases = Array.from({ length: count }, (_, at) => tapping(`T${at}`, `Cards ${at}`));
    const env = { ANTHROPIC_API_KEY: claude.apiKey, ANTHROPIC_BASE_URL: claude.url, MAESTROSMITH_CONCURRENCY: '1' };
    return { claude, cases, env, ...workspace(cases, env) };
  }

  it('a bad case fails alone, and only it and a changed model are paid for again', async () => {
    const { claude, cases, env, generate, save } = await withModel(4);
    save('cases.json', cases.with(1, tapping('T1', 'Forbidden')));
    expect(await generate()).toMatchObject({ status: 1, json: { flows: { length: 3 }, failed: [{ caseId: 'T1' }] } });
    save('cases.json', cases);
    expect([(await generate()).cached, claude.requests.length]).toEqual([[true, false, true, true], 5]);
    Object.assign(env, { MAESTROSMITH_MODEL: 'claude-opus-5-6' });
    expect((await generate('--estimate')).json.estimate).toMatchObject({
      cases: 4,
      costUsd: expect.toSatisfy((cost) => cost > 0),
    });
    expect(claude.requests).toHaveLength(5);
  });

  it('stops at the budget, and goes on from there', async () => {
    const { claude, generate } = await withModel(8);
    expect((await generate('--budget', '0.00001')).json).toMatchObject({ flows: { length: 1 }, failed: { length: 7 } });
    expect([(await generate()).status, claude.requests.length]).toEqual([0, 8]);
  });

  it('takes no budget for a model with no price', async () => {
    const { claude, env, generate } = await withModel(2);
    Object.assign(env, { MAESTROSMITH_MODEL: 'claude-haiku-5-9' });
    expect((await generate('--budget', '1')).json.error.message).toContain('no budget can hold');
    expect(claude.requests).toEqual([]);
  });

  it("stops at Anthropic's spend limit, and keeps what it has made", async () => {
    const { claude, generate } = await withModel(8);
    const claims = [move('shows', { name: 'Cards 0 list' })];
    claude.reply(planAnswer([{ actions: [move('tap', { id: 'cards' })], claims }]), SPEND_LIMIT);
    expect((await generate()).json).toMatchObject({ flows: { length: 1 }, failed: { length: 7 } });
    expect(claude.requests).toHaveLength(2);
  });

  it('stops early when no request can work', async () => {
    const { claude, env, generate } = await withModel(30);
    env.ANTHROPIC_API_KEY = 'wrong';
    expect([(await generate()).status, claude.requests.length]).toEqual([2, 10]);
  });

  it('pays half through a Message Batch, and picks up one that was sent before', async () => {
    const [full, { claude, folder, generate }] = [await withModel(3), await withModel(3)];
    const cost = (await full.generate()).json.usage.costUsd;
    expect((await generate('--half-price')).json.usage.costUsd).toBeCloseTo(cost / 2, 5);
    rmSync(`${folder}/out/see_cards_0.yaml`);
    writeFileSync(`${folder}/out/.maestrosmith-suite.jsonl`, '{"batch":"msgbatch_1"}\n{"case":"id:T0","prov');
    expect([(await generate('--half-price')).status, claude.batches.all.length, claude.requests]).toEqual([0, 1, []]);
  });
});
