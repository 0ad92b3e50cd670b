import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { GeneratedFlow } from '@maestrosmith/contracts';
import { generateFlow, OtherCases, rulesPlanner } from '@maestrosmith/generate';
import { StepBook } from '@maestrosmith/steps';
import { queueOf } from '@maestrosmith/suite';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it } from 'vitest';
import { casesIn, folderStore } from '../src/studio/folder-store.ts';
import { cli } from './cli.ts';

function earlierWorkspace(): { folder: string; read(name: string): string } {
  const folder = scratchFolder();
  cpSync(path.join(import.meta.dirname, 'fixtures/workspace-before-verdicts'), folder, { recursive: true });
  return { folder, read: (name) => readFileSync(path.join(folder, name), 'utf8') };
}

it('takes the cases of a workspace that was written before the workbench from its flows', () => {
  const { folder, read } = earlierWorkspace();
  const suite = casesIn(folder);
  expect(suite.map(({ testCase }) => testCase)).toMatchObject(JSON.parse(read('cases.json')).toReversed());
  expect(queueOf(suite).causes).toMatchObject([{ keys: [suite.find(({ flow }) => flow.verdict === 'unproven')?.key] }]);
});

it("saves one flow and no other, and replaces somebody's edit only when told to", async () => {
  const { folder, read } = earlierWorkspace();
  const [{ key, testCase, flow: old }, other] = casesIn(folder) as [
    ReturnType<typeof casesIn>[0],
    { flow: GeneratedFlow },
  ];
  const untouched = read(other.flow.name);
  const engine = rulesPlanner();
  const { flow } = await generateFlow({ source: testCase, appId: 'com.example.next' }, engine);
  const book = new StepBook();
  const save = (overwrite: boolean): Promise<unknown> =>
    folderStore(folder, { key, testCase, engine }).saveFlow(flow, {
      book,
      otherCases: new OtherCases([], book),
      overwrite,
    });
  appendFileSync(path.join(folder, old.name), '- back\n');

  expect(await save(false)).toEqual({ name: old.name, isKept: true });
  expect(read(old.name)).toMatch(/- back\n$/);
  expect(await save(true)).toEqual({ name: old.name });
  expect(read(old.name)).toContain('com.example.next');
  expect(read(`${old.name}.bak`)).toMatch(/- back\n$/);
  expect(read(other.flow.name)).toBe(untouched);
  expect(casesIn(folder).map(({ edited }) => edited)).toEqual([false, false]);
});

it('saves no flow for a case that has changed since it was opened', async () => {
  const { folder, read } = earlierWorkspace();
  const [{ key, testCase: now, flow: stored }] = casesIn(folder) as [ReturnType<typeof casesIn>[0]];
  const text = read(stored.name);
  const testCase = { ...now, steps: [{ order: 1, action: 'Go back', expected: '' }] };
  const engine = rulesPlanner();
  const { flow } = await generateFlow({ source: testCase, appId: 'com.example.next' }, engine);
  const book = new StepBook();
  const saving = { book, otherCases: new OtherCases([], book), overwrite: true };
  await expect(folderStore(folder, { key, testCase, engine }).saveFlow(flow, saving)).rejects.toThrow('has changed');
  expect(read(stored.name)).toBe(text);
});

it('says what is missing before it listens, and stops at damaged amendments', async () => {
  const { folder } = earlierWorkspace();
  expect(await cli(scratchFolder(), ['studio', '@', '--url', 'http://127.0.0.1:1/'])).toMatchObject({
    status: 2,
    err: expect.stringContaining('is no workspace'),
  });
  expect(await cli(folder, ['studio', '@'])).toMatchObject({ status: 2, err: expect.stringContaining('--url') });
  appendFileSync(path.join(folder, 'amendments.json'), '{"TC-1": [{}]}');
  expect(await cli(folder, ['generate', '@/cases.json', '--out', '@'])).toMatchObject({
    status: 2,
    err: expect.stringContaining('amendments.json cannot be used'),
  });
});
