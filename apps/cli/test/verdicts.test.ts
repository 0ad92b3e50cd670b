import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { LEDGER_FILE, standingOf, SUITE_BASE_FILE } from '@maestrosmith/contracts';
import { junitReport, unreportedFlow } from '@maestrosmith/runtime';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it } from 'vitest';
import { withStaleOnes } from '../src/runs/stale-flows.ts';
import { Ledger } from '../src/suite/ledger.ts';
import { pullInto, suiteFilesIn } from '../src/suite/sync.ts';
import { flowsIn } from '../src/suite/write-suite.ts';
import { cli } from './cli.ts';

/** As a version with no verdicts wrote it: one flow that was verified, and one with an unresolved step. */
function oldWorkspace() {
  const folder = scratchFolder();
  cpSync(new URL('fixtures/workspace-before-verdicts', import.meta.url), folder, { recursive: true });
  const text = (name: string) => readFileSync(`${folder}/${name}`, 'utf8');
  const rewrite = () => flowsIn(new Ledger(folder)).toReversed();
  const generate = (...flags: string[]) =>
    cli(folder, ['generate', '@/cases.json', '--app-id', 'com.example.bank', '--out', '@', '--json', ...flags]);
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

it('gives an edited file no verdict of the generated one, in the summary either', async () => {
  const { folder, text, rewrite, generate } = oldWorkspace();
  appendFileSync(`${folder}/get_an_otp.yaml`, '- back\n');
  writeFileSync(`${folder}/scan_a_cheque.yaml`, text('scan_a_cheque.yaml').replace(/- assertTrue:[^]*/, '- back\n'));
  const draft = { edited: true, verdict: 'draft', verified: false, unresolved: [] };
  expect(rewrite()).toMatchObject([{ ...draft, steps: [{ verdict: 'draft' }] }, draft]);
  await generate();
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
  expect([status, text('get_an_otp.yaml'), json.conflicts]).toEqual([1, mine, []]);
  expect(json.flows).toMatchObject([
    { kept: { why: 'edited', stale: false }, edited: true, verdict: 'draft', verified: false },
    { cached: false, verdict: 'unproven' },
  ]);
  expect(err).toMatch(/scan_a_cheque.yaml: unproven: Step 2: [^]*2 flows: 1 unproven, 1 draft/);
});

it('keeps a verified flow from a draft, and is honest about it once its case has changed', async () => {
  const { folder, text, generate } = oldWorkspace();
  const proved = text('get_an_otp.yaml');
  expect((await generate()).json.flows[0]).toMatchObject({ verdict: 'verified', kept: { why: 'verified' } });
  const cases = JSON.parse(text('cases.json'));
  cases[0].steps.push({ order: 2, action: 'Go back', expected: '' });
  writeFileSync(`${folder}/cases.json`, JSON.stringify(cases));
  const { json, err } = await generate();
  expect(json.flows[0]).toMatchObject({ verdict: 'unproven', verified: false, kept: { stale: true }, yaml: proved });
  expect(err).toMatch(/get_an_otp.yaml: kept\..*get_an_otp.yaml.new.*--overwrite/);
  expect((await generate('--overwrite')).json.flows[0].kept).toBeUndefined();
  expect(text('get_an_otp.yaml.bak')).toBe(proved);
});

it('calls a pass of a flow that is behind its case stale, whatever becomes of the .new file', async () => {
  const { folder, text, generate } = oldWorkspace();
  const startedAt = new Date().toISOString();
  const heading = { file: 'get_an_otp.yaml', name: 'OTP', tags: [], properties: {} };
  const flows = [unreportedFlow(heading, { status: 'passed', startedAt })];
  const ran = () =>
    withStaleOnes({ status: 'passed', device: '', startedAt, durationMs: 0, flows, events: [] }, folder);
  await generate();
  expect((await ran()).flows.map(standingOf)).toEqual(['passed']);
  const cases = JSON.parse(text('cases.json'));
  cases[0].steps.push({ order: 2, action: 'Go back', expected: '' });
  writeFileSync(`${folder}/cases.json`, JSON.stringify(cases));
  await generate();
  rmSync(`${folder}/get_an_otp.yaml.new`);
  expect((await ran()).flows.map(standingOf)).toEqual(['stale']);
  expect(junitReport(await ran())).toMatch(/skipped="1"[^]*<skipped message=".*case has changed/);
  await generate('--overwrite');
  expect((await ran()).flows.map(standingOf)).toEqual(['passed']);
});

it('forgets at a pull neither that a flow was verified here, nor that its case has changed', async () => {
  const { folder, text, generate } = oldWorkspace();
  const theirs = suiteFilesIn(folder);
  theirs[SUITE_BASE_FILE] = JSON.stringify({ format: 1, projectId: 'p', files: {} });
  const cases = JSON.parse(text('cases.json'));
  cases[0].steps.push({ order: 2, action: 'Go back', expected: '' });
  writeFileSync(`${folder}/cases.json`, JSON.stringify(cases));
  await generate();
  const asDraft = theirs[LEDGER_FILE]!.replaceAll('"verdict":"verified"', '"verdict":"draft"');
  for (const ledger of [theirs[LEDGER_FILE]!, asDraft.replaceAll('"verified":true', '"verified":false')]) {
    const files = { ...theirs, [LEDGER_FILE]: ledger };
    await pullInto(folder, { pull: async () => ({ files }), hasScript: async () => true }, false);
    expect(flowsIn(new Ledger(folder)).at(-1)).toMatchObject({ standing: 'verified', kept: { stale: true } });
  }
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
