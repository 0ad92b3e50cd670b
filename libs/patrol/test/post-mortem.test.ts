import path from 'node:path';
import { type DartServerScript, standInDart, standInFlutter } from '@maestrosmith/testing/dart-server';
import { dartSdk } from '@maestrosmith/testing/devtools';
import { standInPatrol } from '@maestrosmith/testing/patrol';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Ajv } from 'ajv';
import { describe, expect, onTestFinished, test } from 'vitest';
import { toolEnvironment } from '../src/runner/defines.ts';
import { Patrol } from '../src/runner/patrol.ts';

const DRIVER = { 'test_driver/app.dart': 'void main() { enableFlutterDriverExtension(); app.main(); }' };
const SOURCE = `const password = String.fromEnvironment('PASSWORD');
await $(#name).enterText('Ada');
await $(const Key('password')).enterText(password);`;
const SAFE_STEPS = [
  'tap widgets with text "Settings".',
  "enterText widgets with key [<'name'>].",
  "enterText widgets with key [<'password'>].",
  'scrollTo widgets with key [<7>].',
  'waitUntilVisible widgets with type "Form".',
  'tap widgets with tooltip "Back".',
  'tap widgets with a semantics label named "Help".',
];

interface Case extends Partial<DartServerScript> {
  steps?: string[];
  files?: Record<string, string>;
  env?: Record<string, string>;
  device?: string;
}

async function examine({ steps = SAFE_STEPS, files = DRIVER, env, device, ...script }: Case = {}) {
  const dart = await standInDart({ widgets: () => [{ type: 'TextButton', key: 'next', text: 'Next' }], ...script });
  const PATROL_CLI = await standInPatrol((run) =>
    run.report({ name: 'a', steps, failedStep: 'tap it', failure: 'no' }),
  );
  const project = scratchFolder({
    'pubspec.yaml': 'name: app\nenvironment:\n  sdk: ^3.12.0\npatrol:\n  flavor: dev',
    'patrol_test/a_test.dart': SOURCE,
    ...files,
  });
  const shell = { PATROL_CLI, FLUTTER_ROOT: dart.root, PATROL_DEFINE_PASSWORD: 'hunter22', ...env };
  const patrol = new Patrol({ env: shell, allowed: 'any' }, project);
  const saved: string[] = [];
  const control = {
    emit() {},
    saveArtifact: async (name: string) => void saved.push(name),
    signal: new AbortController().signal,
  };
  const report = await patrol.run({ test: 'a_test' }, control);
  expect(dart.calls).toEqual([]);
  const found = await patrol.postMortem({ test: 'a_test' }, { ...report, device: device ?? report.device }, control);
  const sent = (command: string) => dart.calls.map((call) => call.arguments).filter((it) => it.command === command);
  return { found, saved, sent, calls: dart.calls, notes: found.notes.join('\n') };
}

test('launches the app, repeats the steps, takes its findings and stops it', async () => {
  const { found, saved, sent, calls } = await examine({ errors: ['Bad state: hunter22'] });
  expect(found).toMatchObject({
    reached: true,
    errors: ['Bad state: •••'],
    tree: 'TextButton key="next"\n  Text "Next"',
  });
  expect(saved).toEqual([found.screenshot]);
  expect(sent('enter_text').map(({ text }) => text)).toEqual(['Ada', 'hunter22']);
  expect(calls[1]?.arguments).toMatchObject({
    device: 'emulator-5554',
    target: 'test_driver/app.dart',
    args: ['--flavor', 'dev', '--dart-define-from-file', expect.any(String)],
  });
  expect(calls.at(-1)).toEqual({ name: 'stop_app', arguments: { pid: 4242 } });
});

test.each(['tap widgets with text "Pay now".', "tap widgets with key [<'thing'>].", 'pressHome (native)'])(
  'stops before %s, and says so',
  async (step) => {
    const { found, sent, notes } = await examine({ steps: [SAFE_STEPS[0]!, step, SAFE_STEPS[0]!] });
    expect(sent('tap')).toHaveLength(1);
    expect(found.reached).toBe(false);
    expect(notes).toContain('repeated 1 of the 3 steps');
  },
);

test('repeats a tap that a person vouches for', async () => {
  const { found } = await examine({
    steps: ['tap widgets with text "Log in".'],
    env: { PATROL_SAFE_TAPS: 'x, Log in' },
  });
  expect(found.reached).toBe(true);
});

test('repeats no tap on a control under neverTouch, whoever vouches for it', async () => {
  const { sent, notes } = await examine({
    steps: ['tap widgets with text "Settings".'],
    env: { PATROL_SAFE_TAPS: 'Settings' },
    files: { ...DRIVER, 'maestrosmith.json': '{"neverTouch": ["Settings"]}' },
  });
  expect(sent('tap')).toEqual([]);
  expect(notes).toContain('"Settings" is under "neverTouch"');
});

test('takes no picture of a secret', async () => {
  const { found, saved } = await examine({ widgets: () => [{ type: 'Card', text: 'Yours is hunter22' }] });
  expect([saved, found.tree]).toEqual([[], 'Text "Yours is •••"']);
});

test('still reads the tree of an app with no driver entry point', async () => {
  const { found, notes } = await examine({ files: {} });
  expect(found).toMatchObject({ reached: false, tree: expect.stringContaining('Next') });
  expect(notes).toContain('test_driver/app.dart');
});

test("speaks to Dart 3.11's server", async () => {
  const { found, notes } = await examine({ old: true });
  expect(found).toMatchObject({ reached: true, screenshot: expect.any(String), tree: expect.any(String) });
  expect(notes).toContain('cannot pass defines');
});

test('keeps secrets off the command line when the server refuses a file of defines', async () => {
  const refuse: Case['refuse'] = (call) => /--dart-define-from-file/.exec(JSON.stringify(call))?.[0];
  const launches = (await examine({ refuse })).calls.filter(({ name }) => name === 'launch_app');
  expect(JSON.stringify(launches[1])).toContain('--dart-define=MAESTROSMITH_APP_PORT=');
  expect(JSON.stringify(launches)).not.toContain('hunter22');
});

test('turns a failed launch, and a missing dart, into notes', async () => {
  const refuse: Case['refuse'] = ({ name }) => (name === 'launch_app' ? 'Gradle saw hunter22' : undefined);
  expect((await examine({ refuse })).notes).toContain('could not start the app: launch_app failed: Gradle saw •••');
  expect((await examine({ env: { FLUTTER_ROOT: '' } })).notes).toContain('no "dart" on PATH');
});

const sdk = dartSdk();

describe.skipIf(!sdk)('the real dart mcp-server', () => {
  const [dart, env] = [path.join(sdk ?? '', 'bin', 'dart'), toolEnvironment(process.env)];

  test('has a schema that accepts each of our calls, and knows each of their keys', async () => {
    const client = new Client({ name: 'test', version: '0' });
    onTestFinished(() => client.close());
    const args = ['mcp-server', '--enable', 'flutter_app_lifecycle'];
    await client.connect(new StdioClientTransport({ command: dart, args, env }));
    const { tools } = await client.listTools();
    const { calls } = await examine({ device: 'patrol' });
    expect(new Set(calls.map(({ name }) => name)).size).toBe(8);
    const ajv = new Ajv({ strict: false });
    for (const call of calls) {
      const schema = tools.find(({ name }) => name === call.name)?.inputSchema;
      expect(schema, call.name).toBeDefined();
      ajv.validate({ ...schema, additionalProperties: false }, call.arguments);
      expect(ajv.errors, JSON.stringify(call)).toBeNull();
    }
  });

  test('carries a whole post-mortem, through its tooling daemon', async () => {
    const { found, notes } = await examine({
      steps: SAFE_STEPS.slice(0, 2),
      env: { ...env, FLUTTER_ROOT: standInFlutter(sdk!) },
    });
    expect(notes).not.toContain('could not');
    expect(found).toMatchObject({ reached: true, screenshot: expect.any(String), errors: [] });
    expect(found.tree).toBe('Text "set_frame_sync tap tap enter_text set_frame_sync waitForAbsent"');
  });
});
