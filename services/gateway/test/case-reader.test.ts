import { expect, it } from 'vitest';
import { caseReader } from '../src/case-reader/reader.ts';

const upload = (text: string) => ({ bytes: Buffer.from(text), name: 'a.csv', options: {} });
const SOUND = upload('Title,Steps\nOpen,Tap Start\n');
const wanted = new AbortController().signal;

it('reads more files than it has threads, and refuses a bad one alone', async () => {
  const read = caseReader();
  const all = await Promise.allSettled([SOUND, upload('a\n'), SOUND].map((each) => read(each, wanted)));
  const good = { value: { cases: [{ title: 'Open' }] } };
  expect(all).toMatchObject([good, { reason: { code: 'VALIDATION_ERROR' } }, good]);
});

it.each([
  ['time', { seconds: 0.001, heapMb: 2048 }],
  ['memory', { seconds: 100, heapMb: 4 }],
])('gives up on a file that takes too much %s', async (_what, limits) => {
  const big = upload(`Title,Steps\n${'Open,Tap Start\n'.repeat(50_000)}`);
  await expect(caseReader(limits)(big, wanted)).rejects.toThrow('Split it');
});

it('stops when the caller has left', async () => {
  await expect(caseReader()(SOUND, AbortSignal.timeout(1))).rejects.toMatchObject({ code: 'JOB_CANCELLED' });
});
