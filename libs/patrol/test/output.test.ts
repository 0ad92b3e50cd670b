import { Secrets } from '@maestrosmith/runtime';
import { patrolOutput, type ScriptedTest } from '@maestrosmith/testing/patrol';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RunRecord } from '../src/runner/run-record.ts';

const FILE = 'patrol_test/auth/login_test.dart';

function read({ text, code }: { text: string; code: number }) {
  const info = { name: 'auth/login_test', file: FILE, tags: [], titles: [] };
  const record = new RunRecord(info, { emit() {}, async saveArtifact() {} }, new Secrets());
  for (const line of text.split('\n')) record.take(line);
  return record.finish({ code }, undefined);
}

const failureOf = (scripted: Partial<ScriptedTest>) =>
  read(patrolOutput(FILE, [{ name: 'logs in', ...scripted }])).flows[0]?.failure;

test("gives back each test's name, result and time, whatever they are called and print", () => {
  const words = ['pays', '(twice)', '(3s)', '(/a_test.dart)', 'Failed: 0', 'Successful: 1', '✅', 'é', 'x'.repeat(120)];
  const name = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 4 }).map((parts) => parts.join(' '));
  const noise = fc.constantFrom(
    '❌ Failed: 2',
    '✅ saved',
    'Error: oops',
    '',
    '  - a',
    '#0 main',
    '✗ not so',
    '• a point',
  );
  const scripted = fc.record({
    name,
    seconds: fc.nat(500),
    steps: fc.array(name.map((text) => `tap widgets with text "${text}".`)),
    logs: fc.array(fc.oneof(noise, fc.constantFrom('Test summary:', '🧪 a_test b', '✅ a (/a_test.dart) (1s)'))),
    lines: fc.array(noise),
    fate: fc.constantFrom('passed', 'failed', 'skipped', 'crashed'),
  });
  const property = fc.property(fc.array(scripted, { minLength: 1 }), (drawn) => {
    const cases = [...drawn, { ...drawn[0]!, fate: 'passed' as const }];
    const tests = cases.map(({ fate, lines, ...rest }) => ({
      ...rest,
      skipped: fate === 'skipped',
      crashes: fate === 'crashed',
      failure: fate === 'failed' ? ['boom', ...lines].join('\n') : undefined,
    }));
    const output = patrolOutput(FILE, tests);
    const report = read(output);
    expect(report.status).toBe(output.code === 0 ? 'passed' : 'failed');
    expect(report.flows).toMatchObject(
      cases.map(({ name, fate, seconds, steps }) => {
        if (fate === 'crashed') return { status: 'failed', failure: { kind: 'app_crashed' } };
        if (fate === 'skipped') return { name, status: fate };
        return { name, status: fate, durationMs: seconds * 1000, steps: steps.map((description) => ({ description })) };
      }),
    );
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});

test('reads an end with no start, an end with no path, and a skip inside another test', () => {
  const text = '✅ early (/a_test.dart) \n🧪 smoke opens it\n⏩ later\n✅ smoke opens it (2s)';
  expect(read({ text, code: 0 }).flows).toMatchObject([
    { name: 'early', status: 'passed' },
    { name: 'opens it', status: 'passed', durationMs: 2000 },
    { name: 'later', status: 'skipped' },
  ]);
});

test.each([
  ['no test', patrolOutput(FILE, []), 'invalid_flow', 'ran no test'],
  ['only skipped tests', patrolOutput(FILE, [{ name: 'a', skipped: true }]), 'invalid_flow', 'ran no test'],
  ['silence', { text: '', code: 0 }, 'invalid_flow', 'ran no test'],
  ['passes and exit 1', { ...patrolOutput(FILE, [{ name: 'a' }]), code: 1 }, 'device', 'exited with 1'],
  ['a lost test', { text: '✅ a (/a.dart) (1s)\nTest summary:\n📝 Total: 2', code: 0 }, 'app_crashed', '1 of 2'],
  ['no device', { text: 'Error: No devices attached', code: 1 }, 'device', 'No devices attached'],
  [
    'a failed build',
    { text: "a_test.dart:3:5: Error: Expected ';'\n✗ Failed to build apk", code: 1 },
    'invalid_flow',
    ':3:5',
  ],
])('does not take %s for a pass', (_what, output, kind, said) => {
  const report = read(output);
  expect(report.status).toBe('failed');
  expect(report.flows.at(-1)?.failure).toMatchObject({ kind, message: expect.stringContaining(said) });
});

test('judges a file as a whole on macOS, which prints no tests', () => {
  const report = read({ text: '• Running app on macos...\n✓ Completed running app on macos (9.1s)', code: 0 });
  expect(report).toMatchObject({ status: 'passed', device: 'macos', flows: [{ warnings: [expect.any(String)] }] });
});

test.each([
  [
    `Finder "Found 0 widgets with key [<'go'>]: []" did not find any widgets`,
    'not_found',
    { id: 'go', narrowed: false },
  ],
  [
    'Finder "Found 1 widget with text "Say "hi"": [\n Text()]" did not find any visible',
    'not_tappable',
    { text: 'Say "hi"' },
  ],
  [
    'Actual: <Found 0 widgets with text "a" descending from widgets with type "B": []>',
    'not_found',
    { narrowed: true },
  ],
  [
    'Expected: none\nActual: <Found 1 widget with text "Oops": [\nbut none were expected',
    'still_visible',
    { text: 'Oops' },
  ],
])('finds the finder in %s', (failure, kind, sought) => {
  expect(failureOf({ failure })).toMatchObject({ kind, sought });
});

test("takes the exception, its line and a widget dump from the app's log", () => {
  const logs = [
    'LiveTestWidgetsFlutterBinding - DEBUG MODE',
    "  └ElevatedButton-[<'sign_in'>](dependencies: [])",
    '   └Padding(padding: 8)',
    '    └Text("Sign in", dependencies: [])',
    '══╡ EXCEPTION CAUGHT BY FLUTTER TEST FRAMEWORK ╞══',
    'The following WaitUntilVisibleTimeoutException was thrown running a test:',
    'TimeoutException after 0:00:10.000000: Finder "Found 0 widgets with key',
    `[<'login'>]: []" did not find any visible (i.e. hit-testable) widgets`,
    '#1      main (file:///app/patrol_test/auth/login_test.dart:12:5)',
  ];
  const failure = failureOf({ logs, failure: 'Test failed. See exception logs above.' });
  expect(failure).toMatchObject({ kind: 'not_found', sought: { id: 'login' }, at: { line: 12 } });
  expect(failure?.screen?.nodes).toMatchObject([
    { id: 'sign_in', role: 'button' },
    { text: 'Sign in', parent: 0 },
  ]);
});

test.each([
  ['Executing tests of apk with entrypoint test_bundle.dart on emulator-5554', 'emulator-5554'],
  ['Executing tests of apk with entrypoint test_bundle.dart on device R58M (no build)', 'R58M'],
  ['Running app with entrypoint test_bundle.dart for iOS simulator on simulator iPhone 16 Pro', 'iPhone 16 Pro'],
  ['Running app with entrypoint test_bundle.dart for iOS device on device Ada on call', 'Ada on call'],
])('reads the device of "%s"', (phase, device) => {
  expect(read({ text: `• ${phase}...`, code: 1 }).device).toBe(device);
});
