import { appendFileSync, renameSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import type { HealResult } from '@maestrosmith/contracts';
import { startClaudeStandIn } from '@maestrosmith/testing/claude';
import { describe, expect, onTestFinished, test } from 'vitest';
import { run } from '../src/index.ts';
import { type App, button, dartTest, patrolProject, TEST } from './patrol-project.ts';

type Edit = [line: number, from: string, to: string, file?: string];

const RENAMED: App = { statements: ['await $(#pay_button).tap();'], widgets: [button('payBtn', 'Pay')] };
const FIX: Edit = [4, 'pay_button', 'payBtn'];
const KEYS = 'patrol_test/keys.dart';
const OTHER = 'patrol_test/other_test.dart';

async function setUp(app: App) {
  const project = await patrolProject(app);
  const claude = await startClaudeStandIn();
  onTestFinished(() => claude.close());
  const env = { ...project.env, ANTHROPIC_API_KEY: claude.apiKey, ANTHROPIC_BASE_URL: claude.url };
  const at = (file: string): string => path.join(project.folder, file);
  const stop = new AbortController();
  return {
    ...project,
    at,
    claude,
    stop,
    /** Queues an answer. A model that insists gives it to every request for a repair too. */
    answer(edits: Edit[], times = 1) {
      const listed = edits.map(([line, from, to, file = TEST]) => ({ file: at(file), line, from, to }));
      claude.reply(...Array(times).fill({ json: { edits: listed, appIsWrong: false, explanation: 'Renamed.' } }));
    },
    async heal(
      flags = ['--yes'],
      confirm?: () => Promise<boolean>,
    ): Promise<HealResult & { error?: { message: string } }> {
      let out = '';
      const terminal = {
        env,
        out: (text: string) => void (out += text),
        err() {},
        confirm,
        interruption: () => stop.signal,
      };
      await run(['heal', at(TEST), '--json', '--out', at('out'), ...flags], terminal);
      return JSON.parse(out);
    },
  };
}

test('changes a key and a label, and no other byte, and shows the model no secret', async () => {
  const project = await setUp({
    statements: [
      "await $(#pin).enterText('written-secret');",
      'await $(#pay_button).tap();',
      "await $('Try again').tap();",
      "expect(find.text('Try again'), findsNothing);",
    ],
    widgets: [{ type: 'TextField', key: 'pin' }, button('pay-btn', 'Pay'), button('retry', 'Retry')],
    twist: () => ({ logs: ['signed in with hunter22', " └TextButton-[<'pay-btn'>]", ' └Text("Retry")'] }),
  });
  const key: Edit = [5, 'pay_button', 'pay-btn'];
  project.answer([key]);
  project.answer([key, [6, 'Try again', 'Retry']]);
  const result = await project.heal();
  expect(result).toMatchObject({ verdict: 'healed', applied: true, attempts: 2, engine: 'claude', refused: [] });
  expect(result.explanation).toContain(':7 expects the old text to be gone');
  expect(project.read(TEST)).toBe(
    project.original[TEST]!.replace('#pay_button', "const Key('pay-btn')").replace('Try again', 'Retry'),
  );
  expect(JSON.stringify(project.claude.requests)).not.toMatch(/hunter22|written-secret/);
});

test('with the rules engine it diagnoses, and says that it needs claude', async () => {
  const result = await (await setUp(RENAMED)).heal(['--yes', '--engine', 'rules']);
  expect(result).toMatchObject({ verdict: 'unresolved', attempts: 0, diagnosis: { cause: 'selector_drift' } });
  expect(result.explanation).toContain('needs the claude engine');
});

describe('rule 1: where it writes', () => {
  const files = { 'lib/pay.dart': "final pay = Key('payBtn');", 'tool/x.dart': "final x = Key('pay_button');" };
  const inApp: Edit = [1, 'payBtn', 'pay_button', 'lib/pay.dart'];

  test("refuses the app's lib/, and a file outside the test folder", async () => {
    const project = await setUp({ ...RENAMED, files, header: "import '../tool/x.dart';" });
    project.answer([FIX, inApp, [1, 'pay_button', 'payBtn', 'patrol_test/../tool/x.dart']], 3);
    const { refused, attempts } = await project.heal();
    expect(refused).toEqual([expect.stringContaining("app's lib/"), expect.stringContaining('outside')]);
    expect([attempts, project.changed()]).toEqual([0, []]);
  });

  test('sees through a link into lib/', async () => {
    const keys = { [KEYS]: "const pay = Key('pay_button');", 'lib/main.dart': '' };
    const project = await setUp({
      ...RENAMED,
      statements: ['await $(pay).tap();'],
      header: "import 'keys.dart';",
      files: keys,
    });
    renameSync(project.at(KEYS), project.at('lib/keys.dart'));
    symlinkSync(project.at('lib/keys.dart'), project.at(KEYS));
    project.answer([[1, 'pay_button', 'payBtn', KEYS]], 3);
    expect(await project.heal()).toMatchObject({ verdict: 'unresolved', attempts: 0 });
    expect(project.changed()).toEqual([]);
  });

  test('changes a file of the app that a person approved, and runs every other test', async () => {
    const twist: App['twist'] = (_result, _target, read) =>
      read('lib/pay.dart').includes('pay_button') ? { failure: undefined, failedStep: undefined } : undefined;
    const project = await setUp({ ...RENAMED, files: { ...files, [OTHER]: dartTest([]) }, twist });
    project.answer([inApp]);
    const result = await project.heal(['--yes', '--allow-file', project.at('lib/pay.dart')]);
    expect(result).toMatchObject({ verdict: 'healed', rechecked: [OTHER] });
    expect(project.changed()).toEqual(['lib/pay.dart']);
  });
});

describe('rule 2: confirmation', () => {
  test('shows the diff, and neither writes nor tries it, when nobody confirms', async () => {
    const project = await setUp(RENAMED);
    project.answer([FIX]);
    const result = await project.heal([]);
    expect(result).toMatchObject({ verdict: 'unresolved', applied: false, attempts: 0 });
    expect(result.diff).toContain('+    await $(#payBtn).tap();');
    expect([project.runs, project.changed()]).toEqual([[TEST], []]);

    expect(await project.heal(['--approve', `${result.approval}`])).toMatchObject({ verdict: 'healed', applied: true });
    expect([project.runs, project.claude.requests.length]).toEqual([[TEST, TEST], 1]);
  });

  test('an approval does not cover a file that changed meanwhile', async () => {
    const project = await setUp(RENAMED);
    project.answer([FIX]);
    const { error } = await project.heal([], async () => (appendFileSync(project.at(TEST), '// mine'), true));
    expect(error?.message).toContain('has changed since');
    expect(project.read(TEST)).toBe(`${project.original[TEST]}// mine`);
  });
});

test('rule 3: stops after two fixes, each confirmed and rolled back', async () => {
  const names = ['help', 'about', 'settings'];
  const project = await setUp({
    statements: names.map((name) => `await $(#${name}_button).tap();`),
    widgets: names.map((name) => button(`${name}Btn`, name)),
  });
  const edits = names.map((name, at): Edit => [4 + at, `${name}_button`, `${name}Btn`]);
  for (const length of [1, 2, 3]) project.answer(edits.slice(0, length));
  let asked = 0;
  const result = await project.heal([], async () => ++asked > 0);
  expect(result).toMatchObject({ verdict: 'unresolved', attempts: 2, diff: '', applied: false });
  expect([asked, project.claude.requests.length, project.changed()]).toEqual([2, 2, []]);
});

describe('rule 4: other tests', () => {
  const header = "import 'keys.dart';";
  const shared: App = {
    ...RENAMED,
    header,
    statements: ['await $(pay).tap();'],
    files: {
      [KEYS]: "const pay = Key('pay_button');",
      [OTHER]: dartTest(['expect($(pay), findsNothing);'], header),
      'patrol_test/far_test.dart': dartTest([]),
    },
  };

  test('rolls back to the same bytes when one that shares the finder regresses', async () => {
    const project = await setUp(shared);
    project.answer([[1, 'pay_button', 'payBtn', KEYS]], 2);
    expect(await project.heal()).toMatchObject({ verdict: 'unresolved', attempts: 1, regressions: [OTHER] });
    expect([project.runs, project.changed()]).toEqual([[TEST, OTHER, TEST, OTHER], []]);
  });

  test('rolls back when it is cancelled during a trial', async () => {
    const twist: App['twist'] = (_result, _target, read) =>
      void (read(TEST).includes('payBtn') && project.stop.abort());
    const project = await setUp({ ...RENAMED, twist });
    project.answer([FIX]);
    expect((await project.heal()).error?.message).toContain('cancelled');
    expect(project.changed()).toEqual([]);
  });
});

describe('rule 5: expectations and meaning', () => {
  const app: App = {
    statements: [
      "await $('Try again').tap();",
      "expect($('Try again'), findsOneWidget);",
      "expect($('Total 30'), findsOneWidget);",
    ],
    widgets: [button('retry', 'Retry'), button('skip', 'Skip'), button('total', 'Total 25')],
  };
  const fix: Edit = [4, 'Try again', 'Retry'];

  test.each<[string, Edit, string]>([
    ['swaps the control', [4, 'Try again', 'Skip'], 'never swapped'],
    ['smuggles code in', [4, 'Try again', "Retry').tap(); return; //"], 'never swapped'],
    ['rewords an expectation', [5, 'Try again', 'Retry'], 'is an expectation'],
    ['gives one another value', [6, 'Total 30', 'Total 25'], 'not the finder that failed'],
    ['loosens one', [6, 'findsOneWidget', 'findsAny'], 'only finders'],
    ['removes one', [6, app.statements[2]!, ''], 'only finders'],
    ['wraps one', [6, 'expect(', 'try { expect('], 'only finders'],
    ['skips the test', [3, "tags: ['smoke']", 'skip: true'], 'only finders'],
  ])('does not even try an answer that %s', async (_what, edit, reason) => {
    const project = await setUp(app);
    project.answer([fix, edit], 3);
    const result = await project.heal();
    expect(result).toMatchObject({ verdict: 'unresolved', attempts: 0, refused: [expect.stringContaining(reason)] });
    expect([project.runs, project.changed()]).toEqual([[TEST], []]);
  });

  test('does not leave a check on the old key that could never fail', async () => {
    const project = await setUp({
      ...RENAMED,
      statements: [...RENAMED.statements, 'expect($(#pay_button), findsNothing);'],
    });
    project.answer([FIX], 3);
    expect(await project.heal()).toMatchObject({ attempts: 0, refused: [expect.stringContaining('could never fail')] });
  });

  test('reports a missing control as a bug, and asks no model', async () => {
    const project = await setUp({ ...RENAMED, widgets: [button('pay_later_button', 'Pay later')] });
    const { verdict, bugReport } = await project.heal();
    expect([verdict, project.claude.requests]).toEqual(['app_bug', []]);
    expect(bugReport).toContain(`${TEST}:4`);
  });

  test('reports the bug that a renamed key was hiding, and keeps no fix', async () => {
    const statements = ['await $(#help_button).tap();', app.statements[2]!];
    const project = await setUp({ statements, widgets: [button('helpBtn', 'Help'), ...app.widgets] });
    project.answer([[4, 'help_button', 'helpBtn']]);
    expect(await project.heal()).toMatchObject({ verdict: 'app_bug', attempts: 1, applied: false });
    expect(project.changed()).toEqual([]);
  });
});

describe('neverTouch', () => {
  const banning = (entry: string) => ({ 'maestrosmith.json': JSON.stringify({ neverTouch: [entry] }) });

  test('keeps a heal from running a test that presses such a control', async () => {
    const project = await setUp({ ...RENAMED, files: banning('Pay') });
    expect(await project.heal()).toMatchObject({
      verdict: 'unresolved',
      explanation: expect.stringContaining('"Pay" is under "neverTouch"'),
    });
    expect(project.runs).toEqual([]);
  });

  test('keeps a fix from being tried on such a control', async () => {
    const project = await setUp({
      statements: ["await $('Try again').tap();"],
      widgets: [button('second', 'Retry')],
      files: banning('Retry'),
    });
    project.answer([[4, 'Try again', 'Retry']]);
    expect(await project.heal()).toMatchObject({
      verdict: 'unresolved',
      explanation: expect.stringContaining('"Retry" is under'),
    });
    expect({ runs: project.runs, changed: project.changed() }).toEqual({ runs: [TEST], changed: [] });
  });
});
