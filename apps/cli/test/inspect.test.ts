import { readFileSync } from 'node:fs';
import path from 'node:path';
import { findChromium } from '@maestrosmith/drivers';
import { printCommands, SEMANTICS_ARGUMENTS } from '@maestrosmith/flow';
import { servePages } from '@maestrosmith/testing/pages';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { sharedData } from '@maestrosmith/testing/shared-data';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { cli } from './cli.ts';
import { env } from './verify-kit.ts';

const captures = sharedData('flutter-dom');
const SIZE = ['--screen-size', '600x900'];

it('asks which app to look at', async () => {
  const { status, json } = await cli(scratchFolder({}), ['inspect', '--json'], env);
  expect([status, JSON.stringify(json)]).toEqual([2, expect.stringContaining('--url')]);
});

describe.skipIf(!findChromium(env))('in a browser', () => {
  it('lists the screen that a flow leads to, with a picture and no secret', async () => {
    const { url } = await servePages(
      `<input aria-label=Key><button onclick="out.textContent = 'Unlocked'">Open</button><p id=out></p>`,
    );
    const flow = `url: ${url}\n---\n- launchApp\n- tapOn: Key\n- inputText: \${API_TOKEN}\n- tapOn: Open\n`;
    const args = ['inspect', '--url', url, '--after', '@/open.yaml', '--out', '@/out', '-e', 'API_TOKEN=hunter2'];
    const { status, json } = await cli(scratchFolder({ 'open.yaml': flow }), [...args, ...SIZE, '--json'], env);
    expect([status, json.elements]).toMatchObject([
      0,
      [
        { number: 1, role: 'field', name: 'Key' },
        { number: 2, role: 'button', name: 'Open', selector: { text: 'Open' } },
        { number: 3, role: 'text', name: 'Unlocked', id: 'out', selector: { id: 'out' } },
      ],
    ]);
    expect(JSON.stringify(json)).not.toContain('hunter2');
    expect(PNG.sync.read(readFileSync(json.screenshot))).toMatchObject({ width: 600, height: 900 });
  });

  it('waits out a splash screen', async () => {
    const { url } = await servePages(
      `<p id=out>Loading...</p><script>setTimeout(() => (out.textContent = 'Home'), 5000)</script>`,
    );
    const { json } = await cli(scratchFolder({}), ['inspect', '--url', url, '--out', '@/out', '--json'], env);
    expect(json.elements).toMatchObject([{ name: 'Home' }]);
  });

  it.skipIf(!captures).each([
    ['ids-checked', { role: 'toggle', id: 'Remember', states: ['checked'] }],
    ['ids-container-form', { role: 'button', name: 'Pay', id: 'Off', states: ['disabled'] }],
    ['dropdown-chosen', { role: 'dropdown', name: 'Country', value: 'Egypt' }],
    ['date-picker', { role: 'button', name: '15' }],
  ])('reads %s of the real engine, and the browser finds each selector', async (name, element) => {
    const { url } = await servePages(
      `<body style=margin:0>${readFileSync(path.join(captures!, `${name}.html`), 'utf8')}`,
    );
    const { json } = await cli(scratchFolder({}), ['inspect', '--url', url, '--out', '@/out', ...SIZE, '--json'], env);
    expect(json.elements).toContainEqual(expect.objectContaining(element));

    const checks = json.elements.map(({ selector }: { selector: object }) => ({ assertVisible: selector }));
    const commands = printCommands([{ launchApp: { arguments: SEMANTICS_ARGUMENTS } }, ...checks]);
    const folder = scratchFolder({ 'all.yaml': [`url: ${url}`, '---', ...commands].join('\n') });
    const run = await cli(folder, ['run', '@/all.yaml', '--out', '@/out', ...SIZE, '--json'], env);
    expect([run.status, JSON.stringify(run.json).match(/.{80}would not in Maestro/)]).toEqual([0, null]);
  });
});
