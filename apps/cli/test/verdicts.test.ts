import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it } from 'vitest';
import { Ledger } from '../src/suite/ledger.ts';
import { writeSuite } from '../src/suite/write-suite.ts';
import { cli } from './cli.ts';

/** As a version with no verdicts wrote it: one flow that was verified, and one with an unresolved step. */
function oldWorkspace() {
  const folder = scratchFolder();
  cpSync(new URL('fixtures/workspace-before-verdicts', import.meta.url), folder, { recursive: true });
  const text = (name: string) => readFileSync(`${folder}/${name}`, 'utf8');
  /** Writes it again from its ledger, with no engine. */
  function rewrite() {
    const ledger = new Ledger(folder);
    const entries = ['id:V', 'id:U'].map((key) => ({
      key,
      testCase: { title: key, steps: [] },
      ...ledger.cases.get(key),
    }));
    return writeSuite(folder, entries, ledger, false).flows;
  }
  const generate = () =>
    cli(folder, ['generate', '@/cases.json', '--app-id', 'com.example.bank', '--out', '@', '--json']);
  return { folder, text, rewrite, generate };
}

it('reads a ledger that has no verdicts whole, and takes no tag for an edit', () => {
  const flows = oldWorkspace().rewrite();
  expect(flows).toMatchObject([
    { name: 'get_an_otp.yaml', verdict: 'verified', verified: true, steps: [{ verdict: 'verified' }] },
    { verdict: 'unproven', mismatches: [], steps: [{}, { verdict: 'unproven', reason: expect.any(String) }] },
  ]);
  expect(flows.map(({ edited }) => edited)).toEqual([undefined, undefined]);
});

it('gives an edited file no verdict of the generated one, in the summary either', () => {
  const { folder, text, rewrite } = oldWorkspace();
  appendFileSync(`${folder}/get_an_otp.yaml`, '- back\n');
  writeFileSync(`${folder}/scan_a_cheque.yaml`, text('scan_a_cheque.yaml').replace(/- assertTrue:[^]*/, '- back\n'));
  const draft = { edited: true, verdict: 'draft', verified: false, unresolved: [] };
  expect(rewrite()).toMatchObject([{ ...draft, steps: [{ verdict: 'draft' }] }, draft]);
  expect(text('SUMMARY.md')).toContain('Verified: 0. Mismatch: 0. Unproven: 0. Draft: 2.');
});

it('makes the flows of another engine again, and keeps one that was edited', async () => {
  const { folder, text, generate } = oldWorkspace();
  // Whatever the engine's signature is now, these digests are not of it.
  writeFileSync(
    `${folder}/.maestrosmith-suite.jsonl`,
    text('.maestrosmith-suite.jsonl').replaceAll('"inputs":"', '"inputs":"0'),
  );
  appendFileSync(`${folder}/get_an_otp.yaml`, '- back\n');
  const mine = text('get_an_otp.yaml');
  const { status, json, err } = await generate();
  expect([status, text('get_an_otp.yaml'), json.conflicts]).toEqual([1, mine, [`${folder}/get_an_otp.yaml`]]);
  expect(json.flows).toMatchObject([
    { cached: false, edited: true, verdict: 'draft', verified: false },
    { cached: false, verdict: 'unproven' },
  ]);
  expect(err).toMatch(/scan_a_cheque.yaml: unproven: Step 2: [^]*2 flows: 1 unproven, 1 draft/);
});

it.each([
  ['', false],
  [', though an earlier run stopped before it wrote anything', true],
])('keeps the text of a verified flow that a draft replaces%s', async (_title, wasStopped) => {
  const { folder, text, generate } = oldWorkspace();
  const proved = text('get_an_otp.yaml');
  if (wasStopped) {
    const ledger = new Ledger(folder);
    const made = ledger.cases.get('id:V')!;
    ledger.add({ ...made, flow: { ...made.flow, verdict: 'draft', verified: false } });
  }
  const { json, err } = await generate();
  expect([json.flows[0], text('get_an_otp.yaml.bak')]).toMatchObject([{ cached: false, verified: false }, proved]);
  expect(err).toMatch(/get_an_otp.yaml: it was verified.*get_an_otp.yaml.bak/);
  expect((await generate()).err).not.toContain('.bak');
  expect(readdirSync(folder).filter((name) => name.endsWith('.bak'))).toEqual(['get_an_otp.yaml.bak']);
});

it('exits with 1 while an edited flow still holds a marker', async () => {
  const folder = scratchFolder({ 'cases.json': JSON.stringify([{ title: 'Wave', steps: ['Wave the cheque about'] }]) });
  const generate = () => cli(folder, ['generate', '@/cases.json', '--app-id', 'bank', '--out', '@/out', '--json']);
  const file = `${folder}/out/wave.yaml`;
  await generate();
  appendFileSync(file, '- back\n');
  expect(await generate()).toMatchObject({ status: 1, json: { flows: [{ edited: true, verdict: 'unproven' }] } });
  writeFileSync(file, 'appId: bank\n---\n- back\n');
  expect(await generate()).toMatchObject({ status: 0, json: { flows: [{ verdict: 'draft', unresolved: [] }] } });
});
