import { type FileChange, type HealGroup, type HealRecord, noUsage } from '@maestrosmith/contracts';
import { memoryTree } from '@maestrosmith/flow';
import { describe, expect, it } from 'vitest';
import { approve, approveWith, reject } from '../src/approval.ts';
import { groupByCause, withChanges } from '../src/suite/groups.ts';
import { healPaths } from '../src/suite/heal-paths.ts';
import { provedTogether } from '../src/suite/together.ts';
import { button, label, receipt, type Screens, shopApp } from './shop.ts';

const flow = (...commands: string[]) => `appId: shop\n---\n${commands.map((each) => `- ${each}\n`).join('')}`;
const PAY = 'tapOn: { id: pay_button }';
const HELP = 'tapOn: { id: help_button }';
const SCOPE = { folders: ['/'], approvedFiles: [] };
const filesOf = (texts: Record<string, string>) => ({
  tree: memoryTree(texts),
  root: '/',
  realPath: (file: string) => file,
});

/** Two ids are respelt, on two screens, and the total is wrong. */
const changed: Screens = (shop) =>
  shop.paid
    ? [...receipt(25), button('Help', { id: 'helpButton', onTap: () => (shop.flag = true) }), shop.flag && label('FAQ')]
    : [label('Cart'), { ...shop.pay, id: 'payButton' }];

async function healFolder(texts: Record<string, string>, screens = changed) {
  const { app, runs } = shopApp(screens);
  const heal = await healPaths({ files: filesOf(texts), paths: ['/'], scope: SCOPE }, { name: 'rules' }, app);
  return { heal, runs, groups: heal.groups ?? [] };
}

describe('a folder', () => {
  const total = flow('launchApp', 'tapOn: Pay now', 'assertVisible: "Total $20"');

  it('gets one diff for each cause, and one report for each bug', async () => {
    const { heal, groups } = await healFolder({
      'cart.yaml': flow('launchApp', 'assertVisible: Cart'),
      'help.yaml': flow('launchApp', 'tapOn: Pay now', HELP, 'assertVisible: FAQ'),
      'pay.yaml': flow('launchApp', PAY, 'assertVisible: Thank you'),
      'pay_again.yaml': flow('launchApp', 'assertVisible: Cart', PAY, 'assertVisible: Thank you'),
      'total.yaml': total,
      'total_again.yaml': total,
    });
    expect(heal).toMatchObject({ verdict: 'app_bug', review: 'pending', applied: false, passed: ['cart.yaml'] });
    expect(groups).toMatchObject([
      { verdict: 'healed', flows: ['help.yaml'], changes: [{ file: 'help.yaml' }] },
      { verdict: 'healed', flows: ['pay.yaml', 'pay_again.yaml'], changes: [{}, {}] },
      { verdict: 'app_bug', flows: ['total.yaml', 'total_again.yaml'], diff: '' },
    ]);
    expect(groups[2]?.bugReport).toMatch(/\$25[^]*- total.yaml\n- total_again.yaml/);
  });

  it('runs the callers of a broken sub-flow twice each, and changes that file once', async () => {
    const caller = flow('launchApp', 'runFlow: parts/pay.yaml', 'assertVisible: Thank you');
    const { groups, runs } = await healFolder({
      'a.yaml': caller,
      'b.yaml': caller,
      'c.yaml': caller,
      'parts/pay.yaml': flow(PAY),
    });
    expect(groups).toMatchObject([{ flows: ['a.yaml', 'b.yaml', 'c.yaml'], changes: [{ file: 'parts/pay.yaml' }] }]);
    expect(runs).toEqual([['/'], ['/a.yaml'], ['/b.yaml', '/c.yaml']]);
  });

  it('keeps apart the faults of two invalid flows', async () => {
    const { groups } = await healFolder({ 'a.yaml': flow('tapOnn: Pay'), 'b.yaml': flow('swipe') });
    expect(groups.map(({ flows }) => flows)).toEqual([['a.yaml'], ['b.yaml']]);
  });

  it('blames the app for no flow that was tried out of its order', async () => {
    const { groups } = await healFolder({
      'config.yaml': 'executionOrder:\n  flowsOrder: [first, second]\n',
      'first.yaml': flow('launchApp', 'tapOn: Pay now'),
      'second.yaml': flow(HELP, 'assertVisible: FAQ'),
    });
    expect(groups).toMatchObject([{ verdict: 'unresolved', explanation: expect.stringContaining('executionOrder') }]);
  });
});

function healed(flowFile: string, key: string, changes: FileChange[], more: Partial<HealGroup> = {}): HealGroup {
  return {
    verdict: 'healed',
    flows: [flowFile],
    diagnosis: { cause: 'selector_drift', key, step: null, summary: key, evidence: [], elements: [], logs: [] },
    ...withChanges(changes),
    applied: false,
    attempts: 1,
    explanation: key,
    refused: [],
    rechecked: [],
    regressions: [],
    engine: 'rules',
    usage: noUsage('rules'),
    ...more,
  };
}

describe('two causes in one file', () => {
  const change = (before: string, after: string) => [{ file: 'both.yaml', before, after }];
  const steps = [healed('', 'pay', change('a\nb\n', 'A\nb\n')), healed('', 'help', change('A\nb\n', 'A\nB\n'))];
  const fixes = steps.map(({ diagnosis, explanation, changes }) => ({ diagnosis: diagnosis!, explanation, changes }));
  const both = healed('both.yaml', 'pay', change('a\nb\n', 'A\nB\n'), { fixes });
  const groups = groupByCause([both]);
  const heal: HealRecord = { ...both, review: 'pending', groups };
  const [pay = '', help = ''] = groups.map(({ approval }) => approval);

  it('are approved one by one, in any order, and once', () => {
    const first = approve(heal, help);
    expect(first).toMatchObject({ writes: change('a\nb\n', 'a\nB\n'), heal: { review: 'pending', applied: false } });
    expect(() => approve(first.heal, help)).toThrow('already approved');
    expect(approve(first.heal, pay)).toMatchObject({
      writes: change('a\nB\n', 'A\nB\n'),
      heal: { review: 'approved', applied: true },
    });
  });

  it('are approved together, but for one that was rejected', () => {
    expect(approve(heal, `${heal.approval}`).writes).toEqual(both.changes);
    expect(approve(reject(heal, pay), `${heal.approval}`).writes).toEqual(change('a\nb\n', 'a\nB\n'));
  });

  it('are each asked about, and a wrong approval writes none', async () => {
    const { writes } = await approveWith(heal, { ask: async ({ explanation }) => explanation === 'pay' });
    expect(writes).toEqual(change('a\nb\n', 'A\nb\n'));
    await expect(approveWith(heal, { approvals: [pay, 'made-up'], all: true })).rejects.toThrow('another diff');
  });

  it('leave out a third that edits the same line otherwise', () => {
    const rival = healed('rival.yaml', 'pay', change('a\nb\n', 'X\nb\n'));
    expect(groupByCause([both, rival]).at(-1)).toMatchObject({
      verdict: 'unresolved',
      flows: ['rival.yaml'],
      diff: '',
    });
  });
});

it("withdraws a sub-flow's fix that would turn a flow with a bug green", async () => {
  const caller = flow('launchApp', 'runFlow: parts/pay.yaml');
  const texts = { 'a.yaml': caller, 'b.yaml': caller, 'parts/pay.yaml': flow(PAY) };
  const fix = healed('a.yaml', 'pay', [{ file: 'parts/pay.yaml', before: flow(PAY), after: flow('tapOn: Pay now') }]);
  const bug = healed('b.yaml', 'bug', [], { verdict: 'app_bug' });
  const [first] = await provedTogether([fix, bug], { files: filesOf(texts), scope: SCOPE }, shopApp(changed).app);
  expect(first).toMatchObject({ verdict: 'unresolved', changes: [], explanation: expect.stringContaining('b.yaml') });
});
