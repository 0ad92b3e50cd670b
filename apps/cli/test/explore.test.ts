import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { findChromium } from '@maestrosmith/drivers';
import { servePages } from '@maestrosmith/testing/pages';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it } from 'vitest';
import { cli } from './cli.ts';
import { env } from './verify-kit.ts';

const caseOf = (title: string, action: string): object => ({ title, steps: [{ order: 1, action, expected: '' }] });
const CASES = JSON.stringify([caseOf('Route', 'Go to the warranty'), caseOf('Tap', 'Tap "Save"')]);
const DRAFT = ['generate', '@/cases.json', '--out', '@/out', '--app-id', 'com.example.shop', '--json'];

function mapWith(label: string): string {
  const way = { name: label, role: 'button', opens: 'Warranty', tap: { text: label } };
  const screens = [
    { name: 'Shop', first: true, controls: [way] },
    { name: 'Warranty', title: 'Warranty', controls: [] },
  ];
  return JSON.stringify({ version: 1, screens });
}

it('makes a draft again when its route has changed, and no other', async () => {
  const folder = scratchFolder({ 'cases.json': CASES, 'out/app-map.json': mapWith('Help') });
  await cli(folder, DRAFT, env);
  expect((await cli(folder, DRAFT, env)).json.flows).toMatchObject([{ cached: true }, { cached: true }]);
  writeFileSync(path.join(folder, 'out/app-map.json'), mapWith('Service'));
  expect((await cli(folder, DRAFT, env)).json.flows).toMatchObject([
    { cached: false, verdict: 'draft', yaml: expect.stringContaining('Service') },
    { cached: true },
  ]);
});

it.each([[DRAFT], [['explore', '--url', 'http://127.0.0.1:1', '--out', '@/out', '--json']]])(
  'names a damaged map, and leaves it as it is: %j',
  async (args) => {
    const damaged = `<<<<<<< HEAD\n${mapWith('Help')}`;
    const folder = scratchFolder({ 'cases.json': CASES, 'out/app-map.json': damaged });
    const { status, json } = await cli(folder, args, env);
    expect([status, json.error.message]).toEqual([2, expect.stringContaining('app-map.json, line 1')]);
    expect(readFileSync(path.join(folder, 'out/app-map.json'), 'utf8')).toBe(damaged);
  },
);

describe.skipIf(!findChromium(env))('in a browser', () => {
  it('explores, and verifying adds to the map', async () => {
    const { url } = await servePages(`<body><script>
      const pages = { Shop: { Help: 'Questions', 'Delete all': 'Gone' }, Questions: { Back: 'Shop', Warranty: 'Warranty' } };
      const show = (name) => (document.body.innerHTML = '<h1>' + name + '</h1>' +
        Object.entries(pages[name] ?? {}).map(([label, to]) => '<button onclick=show("' + to + '")>' + label + '</button>').join(''));
      show('Shop');
    </script>`);
    const folder = scratchFolder({ 'cases.json': JSON.stringify([caseOf('Route', 'Go to the warranty')]) });
    const { status, json } = await cli(folder, ['explore', '--url', url, '--out', '@/out', '--json'], env);
    expect([status, json.screens]).toMatchObject([
      0,
      [
        { name: 'Questions' },
        { name: 'Shop', controls: [{ name: 'Delete all' }, { name: 'Help', opens: 'Questions' }] },
      ],
    ]);
    const verified = await cli(folder, ['generate', '@/cases.json', '--verify', url, '--out', '@/out', '--json'], env);
    expect(verified.json.flows).toMatchObject([{ verdict: 'verified', unresolved: [] }]);
    expect(readFileSync(path.join(folder, 'out/app-map.json'), 'utf8')).toContain('"opens": "Warranty"');
  }, 120_000);
});
