import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findChromium } from '@maestrosmith/drivers';
import { memoryTree } from '@maestrosmith/flow';
import { approvalOf } from '@maestrosmith/heal';
import { packRun } from '@maestrosmith/project';
import { ChangingSite } from '@maestrosmith/testing/changing-site';
import { Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { GatewayClient } from '../src/gateway/gateway-client.ts';

const HEADER = 'appId: a.b\n---\n';
const CALLER = `${HEADER}- launchApp\n- runFlow: shared/open.yaml\n- assertVisible: Settings are open\n`;
const tree = memoryTree({
  'repo/flows/config.yaml': 'flows: ["*"]\n',
  'repo/flows/first.yaml': CALLER,
  'repo/flows/second.yaml': CALLER,
  'repo/flows/shared/open.yaml': `${HEADER}- extendedWaitUntil:\n    visible:\n      id: open_settings_btn\n    timeout: 300\n- tapOn:\n    id: open_settings_btn\n`,
  'repo/flows/accounts.yaml': 'admin: hunter2\n',
});
const request = { tree, root: '/repo/docs', paths: ['/repo/flows/first.yaml'] };

/** Passes the login test, and fails any other on a key that the app has renamed. */
const PATROL = `#!/bin/sh
echo "🧪 some_test the test"
case "$3" in *login*) echo "✅ the test (/$3) (1s)"; exit 0;; esac
echo "❌ the test (/$3) (1s)"
echo "Found 0 widgets with key [<'open_settings'>]: []"
exit 1
`;

function watching() {
  const seen = { types: [] as string[], files: [] as string[], said: [] as string[] };
  const control = {
    signal: new AbortController().signal,
    emit: ({ type }: { type: string }) => void seen.types.push(type),
    saveArtifact: async (name: string) => void seen.files.push(name),
    onProgress: (message: string) => void seen.said.push(message),
  };
  return { ...seen, control };
}

it("packs a workspace's flows, and none of its other YAML", () => {
  expect(Object.keys(packRun(request, ['/repo/flows']).files).sort()).toEqual(
    ['config', 'first', 'second', 'shared/open'].map((name) => `flows/${name}.yaml`),
  );
});

describe.skipIf(!findChromium(process.env))('through a gateway', () => {
  const project = mkdtempSync(path.join(tmpdir(), 'maestrosmith-flutter-'));
  let system: Deployment;
  let site: ChangingSite;
  let client: GatewayClient;

  function write(name: string, text: string) {
    mkdirSync(path.dirname(path.join(project, name)), { recursive: true });
    writeFileSync(path.join(project, name), text, { mode: 0o755 });
  }

  beforeAll(async () => {
    write('pubspec.yaml', 'name: shop\n');
    write('patrol', PATROL);
    write('lib/home.dart', "final button = TextButton(key: const Key('openSettings'));\n");
    write('patrol_test/login_test.dart', "void main() { patrolTest('the test', tags: ['smoke'], ($) async {}); }\n");
    write('patrol_test/settings_test.dart', "void main() { patrolTest('the test', ($) async {}); }\n");
    site = await ChangingSite.open();
    system = await Deployment.start('embedded', {
      PATH: '/usr/bin:/bin',
      MAESTROSMITH_CHROMIUM: findChromium(process.env)!,
      MAESTROSMITH_ADB: `${project}/no-adb`,
      FLUTTER_PROJECT: project,
      PATROL_CLI: `${project}/patrol`,
    });
    client = new GatewayClient(system.url, TOKEN, 'shop');
  });
  afterAll(async () => {
    await system?.close();
    site.close();
    rmSync(project, { recursive: true });
  });

  it('diagnoses a flow, and fetches its screenshot', async () => {
    const { control, files, types } = watching();
    const diagnosis = await client.diagnose({ ...request, url: site.add().url }, control);
    expect(diagnosis).toMatchObject({ cause: 'selector_drift', step: { file: '../flows/shared/open.yaml' } });
    expect(files).toContain(diagnosis.screenshot);
    expect(types).toContain('step_finished');
  });

  it('heals a sub-flow under its local name, and rechecks its other caller', async () => {
    const { control, said } = watching();
    const result = await client.heal({ ...request, url: site.add().url }, control);
    expect(result).toMatchObject({
      verdict: 'healed',
      changes: [{ file: '../flows/shared/open.yaml', after: expect.stringContaining('open_settings_button') }],
      approval: approvalOf(result.changes),
      rechecked: ['../flows/second.yaml'],
    });
    expect(said).not.toEqual([]);

    const [{ id }] = (await system.call('GET /api/jobs?kind=heal')).body.data;
    const refusal = await system.call(`POST /api/maestro/heals/${id}/approve`, { approval: result.approval });
    expect([refusal.status, refusal.body.error.message]).toEqual([409, expect.stringContaining('Apply its diff')]);
  });

  it('heals a folder, with one diff for the flows that share a cause', async () => {
    const { groups } = await client.heal(
      { ...request, paths: ['/repo/flows'], url: site.add().url },
      watching().control,
    );
    expect(groups).toMatchObject([
      { flows: ['../flows/first.yaml', '../flows/second.yaml'], changes: [{ file: '../flows/shared/open.yaml' }] },
      { flows: ['../flows/accounts.yaml'], diagnosis: { cause: 'invalid_test' } },
    ]);
  });

  it.each(['request', 'project'])('presses no control that the %s forbids', async (source) => {
    const projectId = `forbidding-${source}`;
    const banned = { neverTouch: ['open_settings_button'] };
    if (source === 'project') await system.call('PUT /api/maestro/step-book', { projectId, stepBook: banned });
    const order = { ...request, url: site.add().url, ...(source === 'request' && banned) };
    expect(await new GatewayClient(system.url, TOKEN, projectId).heal(order, watching().control)).toMatchObject({
      verdict: 'unresolved',
      explanation: expect.stringContaining('is under "neverTouch"'),
    });
  });

  it("lists the runner's Patrol tests as they come, and runs no others", async () => {
    const { control } = watching();
    expect(await client.tests()).toEqual([
      { name: 'login_test', kind: 'patrol', tags: ['smoke'] },
      { name: 'settings_test', kind: 'patrol', tags: [] },
    ]);
    expect((await client.devices()).map(({ id }) => id)).toEqual(['web']);
    expect((await client.run({ test: 'login_test', device: 'web' }, control)).status).toBe('passed');
    await expect(client.run({ test: 'new_test', device: 'web' }, control)).rejects.toMatchObject({ code: 'NOT_FOUND' });
    write('patrol_test/new_test.dart', 'void main() {}\n');
    await expect.poll(() => client.tests(), { timeout: 60_000, interval: 200 }).toHaveLength(3);
  });

  it("diagnoses a Patrol test from the app's source, afresh and from a stored run", async () => {
    const { control } = watching();
    const [test, drift] = [{ test: 'settings_test', device: 'web' }, { cause: 'selector_drift' }];
    expect(await client.diagnose(test, control)).toMatchObject(drift);
    expect((await client.diagnose({ ...test, test: 'login_test' }, control)).cause).toBe('none');
    expect((await client.run(test, control)).status).toBe('failed');
    const [{ id }] = (await system.call('GET /api/jobs?kind=run')).body.data;
    expect((await system.call(`GET /api/jobs/${id}/diagnosis`)).body.data).toMatchObject([drift]);
  });
});
