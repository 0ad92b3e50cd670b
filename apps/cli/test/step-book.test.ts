import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { findChromium } from '@maestrosmith/drivers';
import { move, planAnswer, startClaudeStandIn, stepAnswer } from '@maestrosmith/testing/claude';
import { servePages } from '@maestrosmith/testing/pages';
import { describe, expect, it, onTestFinished } from 'vitest';
import { cli } from './cli.ts';
import { LOGIN, seeCards, SIGN_IN_PAGE, SIGN_IN_STEP, suiteOf } from './subflow-kit.ts';
import { env } from './verify-kit.ts';

const BOOK = { 'out/steps/sign_in.yaml': SIGN_IN_STEP };
const doing = (title: string, ...steps: unknown[]) => ({ title, steps });
const cachedOf = ({ json }: { json: { flows: { cached: boolean }[] } }) => json.flows.map(({ cached }) => cached);

async function withClaude() {
  const claude = await startClaudeStandIn();
  onTestFinished(() => claude.close());
  return { claude, env: { ...env, ANTHROPIC_API_KEY: claude.apiKey, ANTHROPIC_BASE_URL: claude.url } };
}

it('makes again only the flows that a step file or a name affects, and leaves the file alone', async () => {
  const cases = [doing('In', 'Sign in as "ada"'), doing('Help', 'Tap Help'), doing('Wallet', 'Tap the wallet')];
  const { folder, generate, text } = suiteOf(cases, env, BOOK);
  expect(await generate()).toMatchObject({ status: 0 });
  expect(cachedOf(await generate())).toEqual([true, true, true]);

  const edited = `${SIGN_IN_STEP}- hideKeyboard\n`;
  writeFileSync(`${folder}/out/steps/sign_in.yaml`, edited);
  expect(cachedOf(await generate('--overwrite'))).toEqual([false, true, true]);
  expect(text('steps/sign_in.yaml')).toBe(edited);

  writeFileSync(`${folder}/maestrosmith.json`, '{"names": {"wallet": "Cards"}, "variables": ["A"]}');
  expect(cachedOf(await generate())).toEqual([true, true, false]);
  expect(text('wallet.yaml')).toContain('"Cards"');
  expect(await cli(folder, ['validate', '@/out', '--json'], env)).toMatchObject({ status: 0 });
});

it('stops at a bad step file, before it writes anything', async () => {
  const { folder, generate } = suiteOf([LOGIN], env, { 'out/steps/bad.yaml': 'appId: a\nname: Go\n---\n- tapp: A\n' });
  const { status, json } = await generate();
  expect([status, JSON.stringify(json)]).toEqual([2, expect.stringContaining('steps/bad.yaml, line 4')]);
  expect(existsSync(`${folder}/out/config.yaml`)).toBe(false);
});

it('asks Claude only for what the book leaves, and tells it the rest', async () => {
  const { claude, env: withKey } = await withClaude();
  claude.reply(planAnswer([{ actions: [move('tap', { name: 'wallet' })] }]));
  const cases = [doing('Whole', 'Sign in as ada'), doing('Part', 'Sign in as bob. Tap the wallet')];
  const { generate, text } = suiteOf(cases, withKey, { ...BOOK, 'maestrosmith.json': '{"names":{"wallet":"Cards"}}' });
  expect(await generate()).toMatchObject({ status: 0 });
  expect(claude.requests.map(({ messages }) => JSON.stringify(messages))).toEqual([
    expect.stringMatching(/Sign in as bob.*Tap the wallet.*Cards/),
  ]);
  expect(text('part.yaml')).toMatch(/USER: "bob"[^]*"Cards"/);
});

it('groups what is unproven by wording, most cases first, and each lesson frees its cases', async () => {
  const cases = [
    doing('Odd', 'Juggle for a while'),
    ...['Milk', 'Tea', 'Jam'].map((item) => doing(item, `Whisk "${item}" into 2 peaks.`)),
    ...['One', 'Two'].map((title) => seeCards(title)),
  ];
  const { folder, generate, text } = suiteOf(cases, env, BOOK);
  await generate();
  const name = 'Whisk ${VALUE} into ${VALUE_2} peaks';
  expect(text('SUMMARY.md').match(/^### \d.*|Write `.*?`/gm)).toEqual([
    `### 3 cases: \`${name}\``,
    'Write `steps/whisk_into_peaks.yaml`',
    '### 2 cases: `User is logged in`',
    'Write `subflows/logged_in.yaml`',
    '### 1 case: `Juggle for a while`',
    'Write `steps/juggle_for_a_while.yaml`',
  ]);
  writeFileSync(`${folder}/out/steps/whisk_into_peaks.yaml`, `appId: a\nname: ${name}\n---\n- tapOn: \${VALUE}\n`);
  await generate();
  expect(text('SUMMARY.md')).toContain('Unproven: 3. Draft: 3.');
});

describe.skipIf(!findChromium(env))('in a browser', () => {
  const NOTES = `<h1>Notes</h1><input id=note aria-label=Note><ul id=rows></ul><p id=out></p>
    <button onclick="rows.innerHTML += '<li>' + note.value; note.value = ''">Add</button>
    <button onclick="out.textContent = rows.children.length + ' in all'">Count</button>`;

  it('shares the steps that two cases borrow from a later one, which may use the book', async () => {
    const { url } = await servePages(NOTES);
    const counting = (title: string, ending = '') => ({
      ...doing(title, { action: 'Tap Count', expected: '"1 in all" is shown' }),
      preconditions: `A note "Call Ann" exists${ending}`,
    });
    const cases = [
      counting('One'),
      counting('Two', ' in the list'),
      doing('Add a note', { action: 'Jot "Milk"', expected: '"Milk" is shown' }),
    ];
    const jot =
      'appId: a\nname: Jot ${TEXT}\n---\n- runScript: shout.js\n- tapOn: Note\n- inputText: ${output.text}\n- tapOn: Add\n';
    const { folder, generate, text } = suiteOf(cases, env, {
      'out/steps/jot.yaml': jot,
      'out/steps/shout.js': 'output.text = TEXT',
    });
    const sharing = { verdict: 'verified', yaml: expect.stringContaining('subflows/a_note_call_ann_exists.yaml') };
    expect(await generate('--verify', url)).toMatchObject({ status: 0, json: { flows: [sharing, sharing, {}] } });
    expect(text('subflows/a_note_call_ann_exists.yaml')).toMatch(/\.\.\/steps\/jot.yaml[^]*assertVisible/);
    const run = await cli(folder, ['run', '@/out', '--url', url, '--out', '@/run', '--json'], env);
    expect(run).toMatchObject({ status: 0, json: { flows: [{}, {}, {}] } });
  }, 120_000);

  it('signs in as a later case does through the book', async () => {
    const { url } = await servePages(SIGN_IN_PAGE);
    const login = doing('Valid login', { action: 'Sign in as a@b.co', expected: '"Welcome" is shown' });
    const { generate } = suiteOf([seeCards('One'), login], env, BOOK);
    expect(await generate('--verify', url)).toMatchObject({ status: 0 });
  }, 120_000);

  it('asks the model nothing for an unchanged case on an unchanged app, unless forced', async () => {
    const { url } = await servePages(NOTES);
    const { claude, env: withKey } = await withClaude();
    claude.replyAlways(() => stepAnswer({ actions: [move('tap', { name: 'Count' })] }));
    const { folder, generate } = suiteOf([doing('One', 'Pulsa Count')], withKey);
    const asked = async (...flags: string[]) => {
      const before = claude.requests.length;
      const { status, json } = await generate('--verify', url, ...flags);
      return { status, requests: claude.requests.length - before, isFree: json.usage.costUsd === 0 };
    };
    expect(await asked()).toEqual({ status: 0, requests: 1, isFree: false });
    expect(await asked()).toEqual({ status: 0, requests: 0, isFree: true });
    expect(await asked('--force')).toMatchObject({ requests: 1 });

    writeFileSync(`${folder}/cases.json`, JSON.stringify([doing('One', 'Toca Count')]));
    expect(await asked()).toMatchObject({ requests: 1 });
    const kept = JSON.parse(readFileSync(`${folder}/out/.maestrosmith-replies.jsonl`, 'utf8'));
    expect(Object.keys(kept.replies)).toHaveLength(1);
  }, 120_000);
});
