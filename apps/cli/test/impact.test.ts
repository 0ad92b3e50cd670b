import { readFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it } from 'vitest';
import { cli } from './cli.ts';

const registry = (...ids: string[]) =>
  JSON.stringify({ appId: 'a.b', widgets: ids.map((eventName) => ({ eventName, file: 'shop.dart' })) });
const tap = (id: string) => `appId: a.b\n---\n- tapOn:\n    id: ${id}\n`;
const FILES = {
  'old.json': registry('save_btn', 'pay_now'),
  'new.json': registry('save_button', 'pay_later'),
  'flows/config.yaml': 'flows: ["*"]\n',
  'flows/main.yaml': 'appId: a.b\n---\n- runFlow: sub/save.yaml\n',
  'flows/sub/save.yaml': tap('save_btn'),
};
const impact = (folder: string, ...flags: string[]) =>
  cli(folder, ['impact', '@/flows', '--from', '@/old.json', '--to', '@/new.json', ...flags]);
const read = (folder: string, name: string) => readFileSync(path.join(folder, name), 'utf8');

describe('impact', () => {
  it('names the chain, prints the diff, and writes nothing', async () => {
    const folder = scratchFolder(FILES);
    const { status, out } = await impact(folder);
    expect([status, read(folder, 'flows/sub/save.yaml')]).toEqual([1, tap('save_btn')]);
    expect(out).toContain('main.yaml:3 > sub/save.yaml:4  tapOn fails: "save_btn" is now "save_button".');
    expect(out).toContain('+    id: save_button');
    expect((await impact(folder, '--patch')).out).toMatch(/^--- a\/sub\/save.yaml\n/);
  });

  it('applies the renames, and then has nothing to say', async () => {
    const folder = scratchFolder(FILES);
    expect(await impact(folder, '--write', '--json')).toMatchObject({ status: 0, json: { applied: true } });
    expect(read(folder, 'flows/sub/save.yaml')).toBe(tap('save_button'));
    expect(await impact(folder)).toMatchObject({ status: 0, out: '2 flows: 0 affected.\n' });
  });

  it('still fails for what a rename cannot mend', async () => {
    const folder = scratchFolder({ ...FILES, 'flows/pay.yaml': tap('pay_now') });
    const { status, json } = await impact(folder, '--write', '--json');
    expect([status, json.renames]).toEqual([1, [{ from: 'save_btn', to: 'save_button' }]]);
    expect(json.affected[1]).toMatchObject({ file: 'pay.yaml', ids: ['pay_now'], mended: false });
  });

  it('leaves alone a file outside the folder, and one in another encoding', async () => {
    const folder = scratchFolder({
      ...FILES,
      'flows/main.yaml': 'appId: a.b\n---\n- runFlow: ../shared.yaml\n',
      'shared.yaml': tap('save_btn'),
      'flows/sub/save.yaml': Buffer.from(`\uFEFF${tap('save_btn')}`, 'utf16le'),
    });
    const { status, json, err } = await impact(folder, '--write', '--json');
    expect([status, json.affected.length, json.diff]).toEqual([1, 2, '']);
    expect(err).toMatch(/shared.yaml is left out.*outside[^]*save.yaml is left out.*UTF-8/);
  });

  it.each([
    [['@/none', '--from', '@/old.json', '--to', '@/new.json'], 'none: it does not exist'],
    [['@/flows', '--from', '@/flows/main.yaml', '--to', '@/new.json'], 'main.yaml'],
    [['@/flows', '--from', '@/old.json'], '--to'],
  ])('exits with 2 for %j', async (args, message) => {
    const { status, err } = await cli(scratchFolder(FILES), ['impact', ...args]);
    expect([status, err]).toEqual([2, expect.stringContaining(message)]);
  });
});

it('coverage lists the untouched widgets by screen', async () => {
  const { status, out } = await cli(scratchFolder(FILES), ['coverage', '@/flows', '--registry', '@/old.json']);
  expect([status, ...out.trimEnd().split('\n')]).toEqual([
    0,
    'shop.dart: 1 of 2 touched',
    '  pay_now  shop.dart',
    '2 flows: 1 of 2 widgets touched, on 1 of 1 screen.',
  ]);
});
