import type { GeneratedFlow } from '@maestrosmith/contracts';
import { describe, expect, it } from 'vitest';
import { accountOfScript, layOutSuite, withEditedText } from '../src/index.ts';

const marker = (text: string) => `- assertTrue: { condition: "\${false}", label: "${text}" }\n`;
const HEAD = 'appId: a\n---\n- launchApp\n';
const PAY = '# Step 1: Tap Pay\n# Expected: It turns green\n- tapOn: Pay\n';
const WAVE = '# Step 2: Wave\n';
const COLOUR = { order: 1, text: 'It turns green', reason: 'Colours cannot be read.' };
const WAVING = { order: 2, text: 'Wave', reason: 'No such action.' };
const BALANCE = { order: 1, text: 'Balance is 450', reason: 'It shows <b>500</b>.' };

function flowOf(name: string, more: Partial<GeneratedFlow> = {}): GeneratedFlow {
  const step = { order: 1, action: 'Tap Pay', expected: 'It turns green', yaml: '- tapOn: Pay' };
  return {
    name: `${name}.yaml`,
    yaml: HEAD + PAY,
    appId: 'a',
    commands: ['launchApp', 'tapOn'],
    warnings: [],
    verdict: 'verified',
    mismatches: [],
    unresolved: [],
    steps: [{ ...step, verdict: 'verified', verified: true }],
    variables: [],
    engine: 'rules',
    verified: true,
    cached: false,
    ...more,
  };
}
const MISMATCH = flowOf('bug', {
  verdict: 'mismatch',
  verified: false,
  mismatches: [BALANCE],
  warnings: ['Said again', 'Odd'],
});
const UNPROVEN = flowOf('gap', {
  yaml: HEAD + PAY + WAVE + marker('Wave') + marker('It turns green'),
  verdict: 'unproven',
  verified: false,
  unresolved: [COLOUR, WAVING],
  warnings: ['Said again', 'Said again too'],
});
const entryOf = (flow: GeneratedFlow, preconditions?: string) => ({
  testCase: { title: flow.name, preconditions, steps: [] },
  flow,
});

describe('an edited text', () => {
  it.each([flowOf('good'), MISMATCH])('of a flow that is $verdict is a draft, in each step too', (flow) => {
    const edited = withEditedText(flow, `${flow.yaml}- back\n`);
    expect(edited).toMatchObject({ verdict: 'draft', verified: false, mismatches: [], warnings: [] });
    expect(edited.steps).toEqual([
      { order: 1, action: 'Tap Pay', expected: 'It turns green', yaml: '- tapOn: Pay\n- back', verdict: 'draft' },
    ]);
  });

  it('is unproven only for the markers that it still holds', () => {
    const edited = withEditedText(UNPROVEN, UNPROVEN.yaml.replace(marker('Wave'), '- back\n'));
    expect(edited).toMatchObject({
      verdict: 'unproven',
      unresolved: [COLOUR],
      warnings: [expect.stringContaining(COLOUR.reason)],
      steps: [{ verdict: 'unproven', reason: COLOUR.reason }, { verdict: 'draft' }],
    });
  });

  it('places markers that nothing is known of by their words, or else where they stand', () => {
    const code = HEAD + marker('Logged in') + PAY + WAVE + marker('To do') + marker('It turns green');
    expect(accountOfScript({ code, edited: false }).unresolved.map(({ order }) => order)).toEqual([0, 2, 1]);
  });

  it('holds no marker in a comment or under a condition', () => {
    const guarded = `- runFlow:\n    when: { visible: Error }\n    commands:\n      ${marker('No error')}`;
    expect(accountOfScript({ code: `${HEAD}# ${marker('Old')}${guarded}`, edited: true }).verdict).toBe('draft');
  });

  it('keeps the checks that its header waives', () => {
    const code = `properties: { notChecked: "step 1" }\n${HEAD}${PAY}${WAVE}`;
    expect(accountOfScript({ code, edited: true }).steps.map(({ waived }) => waived)).toEqual([true, undefined]);
  });
});

describe('a workspace', () => {
  const { files, flows } = layOutSuite([flowOf('good'), UNPROVEN, MISMATCH].map((flow) => entryOf(flow)));

  it('tags flows by what they lack, which changes no verdict', () => {
    expect(flows.map((flow) => [flow?.verdict, /tags:\n {2}- "(\w+)"\n---/.exec(flow?.yaml ?? '')?.[1]])).toEqual([
      ['verified', undefined],
      ['unproven', 'unresolved'],
      ['mismatch', 'mismatch'],
    ]);
  });

  it('sums up mismatches, then what is unproven, then other warnings, each once and as text', () => {
    const summary = files.get('SUMMARY.md');
    expect(summary).toContain('Verified: 1. Mismatch: 1. Unproven: 1. Draft: 0.');
    expect(summary).toMatch(/## Mismatches[^]*shows \\<b\\>500[^]*## Unproven[^]*Colours[^]*## Other warnings[^]*Odd/);
    expect(summary).not.toContain('Said again');
  });

  it('leaves a mismatch as it was seen, and has a flow unproven while its sub-flow is unwritten', () => {
    const text = 'Logged in as an admin';
    const waiting = flowOf('waiting', {
      yaml: HEAD + marker(text) + PAY,
      verdict: 'unproven',
      verified: false,
      unresolved: [{ order: 0, text, reason: 'It is not set up.' }],
    });
    const entries = [MISMATCH, waiting, waiting].map((flow) => entryOf(flow, text));
    expect(layOutSuite(entries).flows).toMatchObject([
      { verdict: 'mismatch', yaml: expect.not.stringContaining('runFlow') },
      { verdict: 'unproven', unresolved: [{ order: 0 }], yaml: expect.stringContaining('runFlow') },
      { verdict: 'unproven' },
    ]);
    expect(layOutSuite(entries, [], () => true).flows[1]?.verdict).toBe('draft');
  });
});
