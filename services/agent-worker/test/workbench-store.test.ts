import type { Lessons } from '@maestrosmith/contracts';
import { generateFlow, OtherCases, rulesPlanner } from '@maestrosmith/generate';
import { StepBook } from '@maestrosmith/steps';
import type { ClaimedJob, Store } from '@maestrosmith/store';
import { caseWith } from '@maestrosmith/testing/fake-app';
import { expect, it, vi } from 'vitest';
import { recordStore } from '../src/workbench-store.ts';

const engine = rulesPlanner();

/** A session on one text of a case, in a project that has another by now. */
async function overtaken(lessons: Lessons = {}) {
  const [testCase, newer] = [caseWith('Tap "Pay"'), caseWith('Tap "Buy"')];
  const { flow } = await generateFlow({ source: testCase, appId: 'shop' }, engine);
  const row = { id: 'v2', name: flow.name, code: `${flow.yaml}- back\n`, made: { testCase: newer, flow } };
  const write = vi.fn<() => Promise<object>>(async () => ({ id: 'v3' }));
  const repositories = {
    projects: { lock: async () => {}, stepBook: async () => lessons, saveStepBook: write },
    scripts: { newestOf: async () => row, withDescent: async () => [row] },
    flows: { change: write, offered: async () => [] },
  };
  const store = { transaction: (work: (tx: object) => unknown) => work(repositories) } as unknown as Store;
  const job = { id: 'job', projectId: 'shop' } as ClaimedJob;
  const opened = { key: 'v1', testCase, flow, edited: false };
  return { flow, write, store: recordStore(store, job, opened, { engine, catalog: undefined }) };
}

it('stores no flow over that of a newer text of the case', async () => {
  const { store, flow, write } = await overtaken();
  const book = new StepBook();
  const saving = { book, otherCases: new OtherCases([], book), overwrite: false };
  await expect(store.saveFlow(flow, saving)).rejects.toThrow('has changed');
  expect(write).not.toHaveBeenCalled();
});

it('teaches no lesson over a step file that was written meanwhile', async () => {
  const { store, write } = await overtaken({ files: { 'steps/pay.yaml': 'theirs' } });
  await expect(store.keep({ files: { 'steps/pay.yaml': 'ours' } })).rejects.toThrow('written meanwhile');
  expect(write).not.toHaveBeenCalled();
});
