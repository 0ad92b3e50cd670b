import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { findChromium } from '@maestrosmith/drivers';
import { dartSdk, serveDevTools } from '@maestrosmith/testing/devtools';
import { ROOT } from '@maestrosmith/testing/root';
import { DRIFTED_FLOW, DRIFTED_PATROL, driftedFlow, driftedProject } from '@maestrosmith/testing/flutter-project';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, it, onTestFinished } from 'vitest';

const BIN = `${ROOT}bin/maestrosmith.js`;
const sdk = dartSdk();
const APP = `import 'package:flutter/material.dart';
class HomeScreen extends StatelessWidget {
  Widget build(BuildContext context) =>
      Semantics(identifier: 'open_settings_button', child: TextButton(onPressed: () {}, child: Text('Open settings')));
}`;

async function connect(more?: Parameters<typeof driftedProject>[0]) {
  const project = await driftedProject((site) => ({ 'lib/home_screen.dart': APP, ...more?.(site) }));
  const { FLUTTER_PROJECT: _unused, ...env } = project.env;
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BIN, 'mcp', project.folder],
    env: { ...env, MAESTROSMITH_CHROMIUM_SANDBOX: 'false' },
  });
  const client = new Client({ name: 'test', version: '1' });
  const [faults, progress] = [[] as Error[], [] as string[]];
  client.onerror = (error) => faults.push(error);
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function call(name: string, args = {}, options = {}) {
    const onprogress = ({ message }) => progress.push(message);
    const { structuredContent, content, isError } = await client.callTool(
      { name, arguments: args },
      { onprogress, timeout: 100_000, ...options },
    );
    const images = content.filter(({ type }) => type === 'image').length;
    return isError ? { error: content[0].text } : { ...structuredContent, images };
  }
  return { project, client, transport, call, progress, faults };
}

function childrenOf(pid: number): string[] {
  return readdirSync(`/proc/${pid}/task`).flatMap(
    (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
  );
}

it('installs the skill from the bundle', () => {
  const folder = scratchFolder();
  execFileSync(process.execPath, [BIN, 'skill', 'install'], { cwd: folder });
  expect(readFileSync(`${folder}/.claude/skills/maestrosmith/SKILL.md`, 'utf8')).toContain('maestrosmith heal');
});

describe.skipIf(!findChromium(process.env))('the MCP server', { timeout: 300_000 }, () => {
  it('lists, writes, runs and heals tests for the real client', async () => {
    const { project, call, progress, faults } = await connect();
    const { url } = project.page;
    expect((await call('list_tests', { tag: 'no-auth' })).tests.map(({ file }) => file)).toEqual([
      '.maestro/home.yaml',
      'patrol_test/about_test.dart',
    ]);
    expect((await call('list_devices')).devices).toContainEqual(expect.objectContaining({ id: 'web' }));
    expect((await call('search_registry', { query: 'settings' })).widgets).toMatchObject([
      { eventName: 'open_settings_button' },
    ]);

    const wish = {
      description: 'Tap Open settings and check that "Settings are open" is shown',
      appId: 'shop',
      saveAs: 'flows/new.yaml',
    };
    expect(await call('generate', wish)).toMatchObject({
      yaml: expect.stringContaining('open_settings_button'),
      unresolved: [],
    });
    expect((await call('generate', wish)).error).toContain('exists already');
    expect(await call('validate', { paths: ['flows'] })).toMatchObject({ valid: true });
    expect(await call('validate', { yaml: 'appId: a\n---\n- tapOnn: x' })).toMatchObject({ valid: false });
    expect(await call('run', { paths: ['flows/new.yaml'], url })).toMatchObject({ status: 'passed' });
    expect(progress).toContainEqual(expect.stringContaining('✓ launchApp'));
    expect(await call('run', { tag: 'no-auth' })).toMatchObject({
      status: 'passed',
      flows: [{ name: 'home' }, { durationMs: 6000 }],
    });
    expect(await call('run', { yaml: driftedFlow(`url: ${url}`) })).toMatchObject({ status: 'failed', images: 1 });

    expect((await call('press', { text: 'Home' })).error).toContain('No app is open');
    const env = { PASSWORD: 'hunter22' };
    expect(await call('inspect_screen', { url, env, screenshot: true, screenSize: '390x700' })).toMatchObject({
      elements: expect.arrayContaining([
        expect.objectContaining({ name: 'Home', box: expect.objectContaining({ width: 374 }) }),
      ]),
      screen: expect.stringContaining('id="note"'),
      images: 1,
    });
    expect(await call('press', { id: 'open_settings_button' })).toMatchObject({
      changed: true,
      screen: expect.stringContaining('Settings are open'),
    });
    await call('press', { id: 'note' });
    expect((await call('type_text', { text: '${1+1}: "x"' })).screen).toContain('You wrote ${1+1}');
    expect((await call('type_text', { variable: 'PASSWORD' })).screen).toMatch(/^(?![^]*hunter22)[^]*You wrote/);
    expect([(await call('close_app')).closed, (await call('close_app')).closed]).toEqual([true, false]);

    expect((await call('heal', { test: '.maestro' })).groups).toMatchObject([
      { cause: 'selector_drift', flows: [DRIFTED_FLOW], review: 'pending' },
    ]);
    for (const test of [DRIFTED_FLOW, DRIFTED_PATROL]) {
      expect(await call('diagnose', { test })).toMatchObject({ cause: 'selector_drift', images: 1 });
      const { approval, diff, applied } = await call('heal', { test });
      expect([diff, applied]).toEqual([expect.stringMatching(/^\+.*(?:open_settings_button|payBtn)/m), false]);
      expect((await call('heal', { test, approval: 'made-up', apply: true })).applied).not.toBe(true);
      expect(project.changed()).not.toContain(test);
      expect(await call('heal', { test, approval })).toMatchObject({ verdict: 'healed', applied: true });
      expect(await call('run', { paths: [test] })).toMatchObject({ status: 'passed' });
    }
    expect(faults).toEqual([]);
  });

  it.skipIf(!sdk)('takes an unproven case of Dart DevTools to verified, with no YAML', async () => {
    const site = await serveDevTools(sdk ?? '');
    onTestFinished(() => site.close());
    const { project, call } = await connect();
    const steps = [{ order: 1, action: 'Summon the credits', expected: 'The tool introduces itself' }];
    const stopped = await call('verify_case', { testCase: { id: 'DT-1', title: 'Credits', steps }, url: site.url });
    expect(stopped).toMatchObject({ phase: 'action', step: { number: 1 } });
    await call('press', { element: Number(/^(\d+) button "About DevTools"/m.exec(stopped.screen)?.[1]) });
    expect(await call('go_on')).toMatchObject({ phase: 'checks', questions: [{ text: steps[0].expected }] });
    expect(await call('check', { shows: 'VIEW LICENSES' })).toMatchObject({ questions: [] });
    expect(await call('go_on')).toMatchObject({ phase: 'done', verdict: 'verified', file: '.maestro/credits.yaml' });
    expect(project.read('.maestro/credits.yaml')).toMatch(/tapOn[^]*About DevTools[^]*assertVisible[^]*VIEW LICENSES/);
    expect((await call('list_cases')).cases).toMatchObject([{ case: 'DT-1', verdict: 'verified' }]);
  });

  it('presses once, unless it is asked to try again', async () => {
    const { project, call } = await connect();
    // It loses every odd tap.
    const html =
      '<button id="open_menu" onclick="if (++taps % 2 === 0) out.textContent = `Taps: ${taps}`">Menu</button><p id="out"></p><script>taps = 0</script>';
    await call('inspect_screen', { url: project.site.add(html).url });
    expect(await call('press', { text: 'Menu' })).toMatchObject({ presses: 1, changed: false });
    expect((await call('press', { text: 'Menu' })).screen).toContain('Taps: 2');
    expect(await call('press', { text: 'Menu', retryIfNoChange: true })).toMatchObject({
      presses: 2,
      screen: expect.stringContaining('Taps: 4'),
    });
  });

  it('reaches no file outside the project', async () => {
    const { project, call } = await connect();
    const outside = scratchFolder({ 'flow.yaml': 'appId: a\n---\n- back\n' });
    symlinkSync(outside, `${project.folder}/linked`);
    for (const [name, args] of [
      ['validate', { paths: [`${outside}/flow.yaml`] }],
      ['run', { paths: ['linked/flow.yaml'] }],
      ['heal', { test: '../flow.yaml' }],
      ['list_cases', { workspace: '.' }],
      ['verify_case', { case: 'a', file: 'linked/flow.yaml' }],
      ['search_registry', { query: '', registry: 'linked/flow.yaml' }],
      ['generate', { description: 'Go back', saveAs: 'linked/deeper/new.yaml' }],
    ] as const)
      expect((await call(name, args)).error).toContain('outside the project');
    const including = await call('run', { yaml: `url: ${project.page.url}\n---\n- runFlow: linked/flow.yaml\n` });
    expect([including.status, project.page.visits]).toEqual(['failed', 0]);
    expect((await call('inspect_screen', { url: `file://${outside}/flow.yaml` })).error).toContain('cannot be opened');
    expect(readdirSync(outside)).toEqual(['flow.yaml']);
  });

  it.runIf(process.platform === 'linux')('stops a cancelled run, and closes the app when it exits', async () => {
    const { project, client, transport, call } = await connect();
    const [stalled, stop] = [project.site.add('', true), new AbortController()];
    const running = call(
      'run',
      { paths: [DRIFTED_FLOW, '.maestro/home.yaml'], url: stalled.url },
      { signal: stop.signal },
    );
    await expect.poll(() => stalled.visits, { timeout: 60_000 }).toBe(1);
    stop.abort();
    await expect(running).rejects.toThrow(/abort/i);
    expect([(await call('inspect_screen', { url: project.page.url })).screen, stalled.visits]).toEqual([
      expect.stringContaining('Home'),
      1,
    ]);
    const browsers = childrenOf(transport.pid!);
    expect(browsers).not.toEqual([]);
    await client.close();
    await expect
      .poll(() => readdirSync('/proc').filter((pid) => browsers.includes(pid)), { timeout: 30_000 })
      .toEqual([]);
  });
});
