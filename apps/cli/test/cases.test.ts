import { writeFileSync } from 'node:fs';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it } from 'vitest';
import { cli } from './cli.ts';

const WIDGETS = Object.entries({
  Email: 'field',
  Password: 'field',
  Search: 'field',
  Country: 'dropdown',
  'Sign in': 'button',
}).map(([label, kind]) => ({ eventName: label.toLowerCase().replace(' ', '_'), label, kind, line: 1, file: 'a.dart' }));

function folderWith(name: string, text: string) {
  const folder = scratchFolder();
  writeFileSync(`${folder}/${name}`, text);
  writeFileSync(`${folder}/registry.json`, JSON.stringify({ appId: 'shop', widgets: WIDGETS }));
  return folder;
}

/** What the flow taps and types, in order. */
async function generate(name: string, text: string) {
  const args = ['generate', `@/${name}`, '--registry', '@/registry.json', '--engine', 'rules', '--json'];
  const [flow] = (await cli(folderWith(name, text), args)).json.flows;
  expect(flow.unresolved).toEqual([]);
  expect(flow.yaml).toContain('clearState: true');
  return [...flow.yaml.matchAll(/(?:id|text|inputText): "(.*)"/g)].map(([, value]) => value).join(' ');
}

describe('cases', () => {
  it('shows the cases with their data under each step', async () => {
    const { status, out } = await cli('', ['cases', 'examples/bank-cases.csv']);
    expect(status).toBe(0);
    expect(out).toContain('  4. Enter the OTP\n     Test data: OTP: 1234\n  5. Tap Verify  => Dashboard shown');
  });

  it('refuses unknown headers until --column names them', async () => {
    const folder = folderWith('c.csv', 'Was;Wie\nBrew;Tap Brew\n');
    expect(await cli(folder, ['cases', '@/c.csv'])).toMatchObject({
      status: 2,
      err: expect.stringContaining('--column steps='),
    });
    const { json } = await cli(folder, ['cases', '@/c.csv', '--column', 'Steps=Wie', '--column', 'title=A', '--json']);
    expect(json).toEqual({
      cases: [{ title: 'Brew', steps: [{ order: 1, action: 'Tap Brew', expected: '' }] }],
      warnings: [],
    });
    expect((await cli(folder, ['cases', '@/c.csv', '--column', 'colour=A'])).err).toContain('FIELD is one of');
  });
});

describe('test data in a generated flow', () => {
  const TWO = '1. Enter email 2. Enter password';
  it.each([
    ['1. Enter a valid email 2. Enter a valid password', '', 'email ${EMAIL} password ${PASSWORD}'],
    [TWO, 'Email: a@b.co, Password: wrong password', 'email a@b.co password ${WRONG_PASSWORD}'],
    [TWO, 'Valid email and password', 'email ${EMAIL} password ${PASSWORD}'],
    [TWO, 'user: a@b.co / pass: 0071', 'email a@b.co password 0071'],
    [TWO, 'Password: 0071', 'email ${EMAIL} password 0071'],
    [TWO, 'https://shop.test', 'email ${EMAIL} password ${PASSWORD}'],
    ['1. Enter email 2. Enter a wrong password', 'nope', 'email ${EMAIL} password nope'],
    ['Enter email', 'Password: 0071', 'email ${EMAIL}'],
    ['Enter email and password', 'a@b.co / Secret1', 'email a@b.co password Secret1'],
    ['Log in with valid credentials', 'Email: a@b.co; Password: x1', 'email a@b.co password x1 sign_in'],
    ['Search for a product', 'Tea: Sencha', 'search Sencha'],
    ['Select a country', 'Country: India', 'country India'],
  ])('%s, with %j', async (steps, data, typed) => {
    expect(await generate('c.csv', `Title,Steps,Test Data\nT,"${steps}","${data}"\n`)).toBe(typed);
  });

  it('carries out a Given that is an action', async () => {
    const text = 'Scenario: S\nGiven I open the app\nAnd I enter "a@b.co" in Email\nWhen I tap "Sign in"';
    expect(await generate('c.feature', text)).toBe('email a@b.co sign_in');
  });
});
