import { spawnSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import type { RunEvent } from '@maestrosmith/contracts';
import { type PatrolRun, standInPatrol } from '@maestrosmith/testing/patrol';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, test } from 'vitest';
import { Patrol } from '../src/runner/patrol.ts';

const FILES = {
  'pubspec.yaml': 'name: app\n',
  'patrol_test/auth/login_test.dart': `@Tags(['auth'])
library;
void main() {
  // patrolTest('old', tags: ['gone'], ($) async {});
  patrolTest('logs in at http://x', tags: ['smoke', "no-auth"], ($) async {});
  patrol("isn't locked out", ($) async {}, tags: 'slow');
}`,
  'patrol_test/helpers.dart': '',
  'patrol_test/test_bundle.dart': '',
};
const LOGIN = { test: 'auth/login_test' };

function control(emit: (event: RunEvent) => void = () => {}, signal = new AbortController().signal) {
  return { emit, signal, async saveArtifact() {} };
}

async function patrolWith(script: (run: PatrolRun) => Promise<number> | number, env = {}, files = {}) {
  const setup = { env: { PATROL_CLI: await standInPatrol(script), ...env }, allowed: 'any' as const };
  return new Patrol(setup, scratchFolder({ ...FILES, ...files }));
}

test('lists tests with their titles and tags, and follows no link', async () => {
  const patrol = await patrolWith(() => 0);
  symlinkSync(scratchFolder({ 'far_test.dart': '' }), path.join(patrol.testFolder, 'far'));
  expect(patrol.tests()).toEqual([
    {
      name: 'auth/login_test',
      file: 'patrol_test/auth/login_test.dart',
      tags: ['auth', 'smoke', 'no-auth', 'slow'],
      titles: ['logs in at http://x', "isn't locked out"],
    },
  ]);
});

test("takes the folder and the suffix from the pubspec, and knows Patrol 3's folder", () => {
  const filesIn = (files: Record<string, string>) =>
    new Patrol({ env: {}, allowed: 'any' }, scratchFolder(files)).tests().map(({ file }) => file);
  const pubspec = 'patrol:\n  test_directory: e2e\n  test_file_suffix: _e2e.dart';
  expect(filesIn({ 'pubspec.yaml': pubspec, 'e2e/a_e2e.dart': '', 'e2e/b_test.dart': '' })).toEqual(['e2e/a_e2e.dart']);
  expect(filesIn({ 'pubspec.yaml': '', 'integration_test/a_test.dart': '' })).toHaveLength(1);
  expect(() => filesIn({})).toThrow(/FLUTTER_PROJECT/);
});

test('starts nothing for a test that is not listed, or a device that is not one id', async () => {
  let starts = 0;
  const patrol = await patrolWith(() => ++starts);
  for (const name of ['helpers', 'patrol_test/helpers.dart', '../pubspec.yaml', 'auth/login_test; true', '--help', ''])
    await expect(patrol.run({ test: name }, control())).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect(patrol.run({ ...LOGIN, device: '--flavor=x' }, control())).rejects.toThrow(/one id/);
  expect(starts).toBe(0);
  const without = new Patrol({ env: {}, allowed: 'any' }, patrol.project);
  await expect(without.run(LOGIN, control())).rejects.toThrow(/PATROL_CLI/);
});

test('passes credentials in a private file, and masks them wherever they are printed', async () => {
  const [user, key] = ['ada,b=c', 'first-line\nsecond-line'];
  const encoded = Buffer.from(`USER=${user}`).toString('base64');
  let seen!: PatrolRun;
  const env = { PATROL_DEFINE_USER: user, PATROL_DEFINE_CERT: key, ANTHROPIC_API_KEY: 'sk-ours' };
  const script = (run: PatrolRun): number => {
    seen = run;
    run.call.complain(`gradlew -Pdart-defines=${encoded}\n`);
    const steps = [
      `enterText "${user}" widgets with key [<'name'>].`,
      `enterText "hunter22" widgets with key [<'password'>].`,
    ];
    return run.report({ name: 'a', steps, logs: [`${'x'.repeat(1995)}${user}`], failure: `no ${key} t0ken` });
  };
  const patrol = await patrolWith(script, env, { '.patrol.env': 'USER=other' });
  const report = await patrol.run({ ...LOGIN, env: { API_TOKEN: 't0ken', MODE: 'a,b' } }, control());

  expect(seen.defines).toMatchObject({ USER: user, CERT: key, API_TOKEN: 't0ken', MODE: 'a,b' });
  expect(seen.definesMode).toBe(0o600);
  expect(existsSync(seen.option('--dart-define-from-file')!)).toBe(false);
  expect(seen.call.env).toMatchObject({ CI: 'true' });
  for (const secret of ['ada,', 'first-line', 'second-line', 't0ken', 'sk-ours', 'hunter22', encoded])
    expect(JSON.stringify([report, seen.call.args, seen.call.env])).not.toContain(secret);
  expect(report.events[0]).toMatchObject({
    type: 'warning',
    message: expect.stringContaining('.patrol.env also sets USER'),
  });
});

test('gives the app ports and defines of its own', async () => {
  let seen!: PatrolRun;
  const patrol = await patrolWith((run) => (seen = run).report({ name: 'a' }));
  await patrol.run({ ...LOGIN, device: 'web', env: { DEBUG_URL: 'http://127.0.0.1:{port}' } }, control());
  const ports = ['--test-server-port', '--app-server-port'].map((name) => seen.option(name));
  const all = [...ports, seen.defines.MAESTROSMITH_APP_PORT, new URL(seen.defines.DEBUG_URL!).port].map(Number);
  expect(new Set(all.filter((port) => port > 1024)).size).toBe(4);
  expect(seen.call.args).toEqual(expect.arrayContaining(['chrome', '--no-clear-test-steps', '--show-flutter-logs']));
});

test('runs the web with no window, and with no option that patrol_cli 4.0 lacks', async () => {
  let seen!: PatrolRun;
  const patrol = await patrolWith((run) => (seen = run).report({ name: 'a' }));
  await patrol.run({ ...LOGIN, device: 'web' }, control());
  expect(seen.call.env.PATROL_WEB_HEADLESS).toBe('true');
  expect(seen.call.args).not.toContain('--web-port');
  await patrol.run({ ...LOGIN, device: 'web', headed: true }, control());
  expect(seen.call.env.PATROL_WEB_HEADLESS).toBe('false');
});

test('streams a step before the run ends, though a character is split between chunks', async () => {
  let shown!: () => void;
  const patrol = await patrolWith(async ({ call }) => {
    const bytes = Buffer.from('✅ a (/a_test.dart) (3s)\n');
    call.print(Buffer.concat([Buffer.from('🧪 a_test a\n        ⏳   1. tap it\n'), bytes.subarray(0, 2)]));
    await new Promise<void>((resolve) => (shown = resolve));
    call.print(bytes.subarray(2));
    return 0;
  });
  const report = await patrol.run(
    LOGIN,
    control(({ type }) => void (type === 'step_started' && shown())),
  );
  expect(report).toMatchObject({
    status: 'passed',
    flows: [{ name: 'a', durationMs: 3000, tags: expect.arrayContaining(['smoke']) }],
  });
});

test('runs one at a time in a project, and lets a waiting run be cancelled', async () => {
  let [running, most] = [0, 0];
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const dead = String(spawnSync(process.execPath, ['-v']).pid);
  const script = async (run: PatrolRun) => {
    most = Math.max(most, ++running);
    await released;
    running--;
    return run.report({ name: 'a' });
  };
  const patrol = await patrolWith(script, {}, { '.dart_tool/maestrosmith-patrol.lock': dead });
  const runs = [patrol.run(LOGIN, control()), patrol.run(LOGIN, control())];
  const stop = new AbortController();
  const third = await patrol.run(
    LOGIN,
    control(() => stop.abort(), stop.signal),
  );
  release();
  expect(third).toMatchObject({ status: 'failed', flows: [{ status: 'cancelled' }] });
  expect((await Promise.all(runs)).map(({ status }) => status)).toEqual(['passed', 'passed']);
  expect(most).toBe(1);
});

test('reports the test in hand as cancelled', async () => {
  const patrol = await patrolWith(async ({ call }) => {
    call.print('🧪 a_test a\n✅ a (/a_test.dart) (1s)\n🧪 a_test b\n        ⏳   1. tap it\n');
    await call.ended;
    return 1;
  });
  const stop = new AbortController();
  const report = await patrol.run(
    LOGIN,
    control(({ type }) => void (type === 'step_started' && stop.abort()), stop.signal),
  );
  expect(report).toMatchObject({ status: 'failed', flows: [{ status: 'passed' }, { name: 'b', status: 'cancelled' }] });
});

test('fails a run that never ends', async () => {
  const hang = async ({ call }: PatrolRun) => (call.print('🧪 a_test a\n'), await call.ended, 0);
  const report = await (await patrolWith(hang, { MAESTROSMITH_RUN_TIMEOUT_SECONDS: '1' })).run(LOGIN, control());
  expect(report.flows).toMatchObject([{ status: 'failed', error: expect.stringContaining('did not end within 1 s') }]);
});
