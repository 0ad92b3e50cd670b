import { readFileSync, symlinkSync } from 'node:fs';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it } from 'vitest';
import { cli } from './cli.ts';

const HEADER = 'appId: a\n---\n';
const rulesIn = (json: { results: { diagnostics: { rule: string }[] }[] }) =>
  json.results.flatMap(({ diagnostics }) => diagnostics.map(({ rule }) => rule));

it('points at the source line, and fails on a warning only when strict', async () => {
  const folder = scratchFolder({ 'a.yaml': `${HEADER}- inputText: 0123\n` });
  const { status, out } = await cli(folder, ['validate', '@']);
  expect([status, (await cli(folder, ['validate', '@', '--strict'])).status]).toEqual([0, 1]);
  expect(out.replace(folder, ''))
    .toBe(`/a.yaml:3:14 warning: Maestro reads unquoted 0123 as "83". Write "0123". [retyped-value]
    3 | - inputText: 0123
      |              ^^^^

1 file: 0 errors, 1 warning. --fix corrects 1.
`);
});

it('fixes what is safe, and keeps every other byte', async () => {
  const before = "\uFEFFappId: a\r\n---\r\n# go\r\n- tapon:   {ID: 007}  # why\r\n- back:\r\n- tapOn: 'x'\r\n- scrol";
  const folder = scratchFolder({ 'a.yaml': before, 'b.yaml': Buffer.from(`\uFEFF${HEADER}- tapOn: é`, 'utf16le') });
  const { status, json } = await cli(folder, ['validate', '@', '--fix', '--json']);
  expect([status, rulesIn(json)]).toEqual([1, ['unknown-command']]);
  expect(readFileSync(`${folder}/a.yaml`, 'utf8')).toBe(
    before.replace('tapon', 'tapOn').replace('ID: 007', 'id: "007"').replace('back:', 'back'),
  );
  expect(readFileSync(`${folder}/b.yaml`, 'utf8')).toBe(`${HEADER}- tapOn: é`);
});

it('writes SARIF', async () => {
  const folder = scratchFolder({ 'a b.yaml': `${HEADER}- bogus` });
  const [{ tool, results }] = JSON.parse((await cli(folder, ['validate', '@', '--format', 'sarif'])).out).runs;
  const [{ ruleIndex, level, locations }] = results;
  expect([tool.driver.rules[ruleIndex].id, level]).toEqual(['unknown-command', 'error']);
  expect(locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: expect.stringMatching(/a%20b.yaml$/) },
    region: { startLine: 3, startColumn: 3, endLine: 3, endColumn: 8 },
  });
});

it("takes the project's settings and the flags", async () => {
  const folder = scratchFolder({
    'maestrosmith.json': '{"rules": {"missing-file": "off"}, "variables": ["A"]}',
    'flows/a.yaml': `${HEADER}- runFlow: b.yaml\n- inputText: \${A}\${B}\n- takeScreenshot: a.png`,
    'flows/b.yaml': `${HEADER}- runScript: built.js`,
    'typo.json': '{"rules": {"missing-fil": "off"}}',
  });
  const rules = async (...flags: string[]) =>
    rulesIn((await cli(folder, ['validate', '@/flows', '--json', ...flags])).json);
  expect(await rules()).toEqual(['undefined-variable', 'double-extension']);
  expect(await rules('-e', 'B=1', '--disable', 'double-extension')).toEqual([]);
  expect(await cli(folder, ['validate', '@/flows', '--settings', '@/typo.json'])).toMatchObject({
    status: 2,
    err: expect.stringContaining('Did you mean "missing-file"'),
  });
});

it('is not trapped by a looping link or an endless file', async () => {
  const folder = scratchFolder({ 'a.yaml': `${HEADER}- runFlow: loop/a.yaml\n- runFlow: /dev/zero` });
  symlinkSync('.', `${folder}/loop`);
  expect(rulesIn((await cli(folder, ['validate', '@', '--json'])).json)).toEqual(['flow-cycle', 'broken-subflow']);
});
