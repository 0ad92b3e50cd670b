import { dartSdk, serveDevTools } from '@maestrosmith/testing/devtools';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { Runner } from '../src/index.ts';
import { flowRunner, noBrowser } from './run-flow.ts';

const sdk = dartSdk();
const START = ['launchApp', 'extendedWaitUntil: {visible: No client connection, timeout: 30000}'];
/** As on a busy machine, frames overtake the timer in which the engine takes the focus off a field. */
const LATE_TIMERS = `<script>addEventListener('pointerdown', () => {
  for (let count = 0; count < 60; count++) setTimeout(() => { for (const end = Date.now() + 15; Date.now() < end; ); });
}, true)</script>`;
/** Leaves a field as the engine has one that the app filled: painted with its text, and empty in the DOM. */
const EMPTY_UNLESS_FOCUSED = `<script>addEventListener('focusout', ({ target }) => setTimeout(() => (target.value = '')))</script>`;
const JOURNEYS = {
  'tours the offline screens': [
    'tapOn: Performance',
    'assertVisible: Open a performance data file.*',
    'tapOn: CPU Profiler',
    'assertVisible: Open a CPU profile.*',
    'tapOn: Network',
    'assertVisible: Open a network data file.*',
  ],
  'is asked for an address': [
    'inputText: draft',
    'assertVisible: draft',
    'eraseText: 5',
    'assertNotVisible: draft',
    'tapOn: ^Connect$',
    'assertVisible: Please enter a VM Service URL.',
  ],
  'reads a licence to its end': [
    'tapOn: About DevTools',
    'tapOn: VIEW LICENSES',
    'tapOn: abseil-cpp.*',
    'assertVisible: Apache License Version 2.0.*',
    'scrollUntilVisible: {element: END OF TERMS AND CONDITIONS, direction: DOWN}',
    'assertVisible: END OF TERMS AND CONDITIONS',
  ],
};

describe.skipIf(!sdk || noBrowser)('on Dart DevTools, a real Flutter app, a flow', async () => {
  if (!sdk) return;
  const site = await serveDevTools(sdk);
  afterAll(site.close);
  const runFlow = flowRunner();
  const run = (commands: string[], { url } = site) =>
    runFlow(url, [...START, ...commands].map((command) => `- ${command}`).join('\n'));

  describe.each(Object.entries(JOURNEYS))('that %s', (_name, commands) => {
    it('passes', async () => {
      const { error, events } = await run(commands);
      expect([error, events('no_change_retry')]).toEqual([undefined, []]);
    });

    it.each(commands.filter((command) => command.startsWith('tapOn')))('fails without %s', async (tap) => {
      const { failure } = await run(commands.filter((command) => command !== tap));
      expect(failure).toMatchObject({ kind: 'not_found', at: { step: START.length + commands.indexOf(tap) + 1 } });
    });
  });

  it('keeps the focus of a field whose box is bigger than its paint, and adds to its text', async () => {
    const field = 'tapOn: "(?s)Connect\\\\n.*"';
    const busySite = await serveDevTools(sdk, LATE_TIMERS);
    onTestFinished(busySite.close);
    const { error } = await run([field, 'inputText: ab', field, 'inputText: cd', 'assertVisible: abcd'], busySite);
    expect(error).toBeUndefined();
  });

  it('does not see the stale value of a field that its button has cleared', async () => {
    expect((await run(['inputText: draft', 'tapOn: Clear', 'assertNotVisible: draft'])).error).toBeUndefined();
  });

  it.each([
    ['wasm', 'assertVisible'],
    // Only an assertion may move the focus to read a field.
    ['js', 'copyTextFrom'],
  ])('sees the text of a field with no focus, in a %s build, for %s', async (compiler, command) => {
    const { url, close } = await serveDevTools(sdk, EMPTY_UNLESS_FOCUSED);
    onTestFinished(close);
    const steps = ['inputText: draft', 'tapOn: No client connection', `${command}: draft`, 'assertNotVisible: other'];
    const absent = 'extendedWaitUntil: {notVisible: draft, timeout: 1}';
    const { failure } = await run([...steps, absent], { url: url.replace('wasm', compiler), close });
    expect(failure).toMatchObject({ kind: 'still_visible', at: { step: START.length + steps.length + 1 } });
  });

  it('ticks a checkbox by its place and state', async () => {
    const box = (checked: boolean) => `{leftOf: Use a dark theme, checked: ${checked}, index: 0}`;
    const { error, warnings } = await run([
      'tapOn: Settings',
      `tapOn: ${box(true)}`,
      `assertVisible: ${box(false)}`,
      'pressKey: Escape',
      'assertNotVisible: Use a dark theme',
    ]);
    expect([error, warnings]).toEqual([
      undefined,
      expect.arrayContaining([expect.stringContaining('would not in Maestro')]),
    ]);
  });

  it('is shown the icons of its buttons, whose fonts are fetched unseen', async () => {
    const runner = new Runner({ env: process.env, allowed: { origins: [], loopback: true } });
    onTestFinished(() => runner.close());
    const control = { signal: new AbortController().signal, emit() {}, async saveArtifact() {} };
    const app = await runner.access({ url: site.url }, control).open(site.url);
    await app.perform(START.map((command) => `- ${command}`).join('\n'));
    const { screen } = await app.perform('');
    await app.close();
    expect(screen.nodes.flatMap(({ icon }) => icon ?? [])).toEqual(expect.arrayContaining(['settings', 'bug_report']));
    expect(screen.activity?.[`GET ${new URL('assets/FontManifest.json', site.url).href}`]).toBe(1);
  });
});
