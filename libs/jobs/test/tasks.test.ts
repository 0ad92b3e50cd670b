import { threadId } from 'node:worker_threads';
import type { Store } from '@maestrosmith/store';
import { expect, it } from 'vitest';
import { taskRunner, type Tasks } from '../src/threads/tasks.ts';

const file = `${import.meta.dirname}/fixtures/tasks.mjs`;
const { tasks } = (await import(file)) as { tasks: Tasks };
const runTask = taskRunner(file, tasks);
const HEAVY = 'x'.repeat(100_000);

function setUp({ text = '', onWrite = () => {} } = {}) {
  const log: string[] = [];
  const scripts = { write: async () => void (log.push('write'), onWrite()), read: async () => text };
  const transaction = (work: (tx: object) => Promise<unknown>) =>
    work({ scripts }).then(
      () => void log.push('commit'),
      (error: unknown) => (log.push('rollback'), Promise.reject(error)),
    );
  const store = { transaction } as unknown as Store;
  const run = (name: string, input: string, terms = {}) =>
    runTask({ store }, name, input as never, { doing: 'This', ...terms });
  return { log, run };
}

it('does heavy work in threads, more of it than it has threads, and light work in place', async () => {
  const { run } = setUp();
  expect(await Promise.all([1, 2, 3].map(() => run('where', HEAVY)))).not.toContain(threadId);
  expect(await run('where', 'light')).toBe(threadId);
});

it('begins again in a thread what has read much, and commits it once', async () => {
  const { run, log } = setUp({ text: HEAVY });
  expect(await run('copy', '')).not.toBe(threadId);
  expect(log).toEqual(['write', 'rollback', 'write', 'commit']);
});

it.each([
  ['spin', { seconds: 0.05 }, '0.05 s'],
  ['hoard', { heapMb: 64 }, '64 MB'],
])('stops a task that would %s for ever, and no other', async (name, limits, said) => {
  const { run } = setUp();
  expect(await Promise.allSettled([run(name, HEAVY, limits), run('where', HEAVY)])).toMatchObject([
    { reason: { code: 'PAYLOAD_TOO_LARGE', message: expect.stringContaining(said) } },
    { status: 'fulfilled' },
  ]);
});

it('takes back the transaction of a task whose caller has left', async () => {
  const caller = new AbortController();
  const { run, log } = setUp({ onWrite: () => caller.abort() });
  await expect(run('spinInTransaction', HEAVY, { signal: caller.signal })).rejects.toMatchObject({
    code: 'JOB_CANCELLED',
  });
  expect(log).toEqual(['write', 'rollback']);
});
