import { expect, it } from 'vitest';
import { z } from 'zod';
import { parseInput, progressOfRun, type RunEvent, type RunReport, Stoppage } from '../src/index.ts';

it('fails the flow that a shutdown cut off, and not one that never started', () => {
  const shutdown = new AbortController();
  const stoppage = new Stoppage(() => shutdown.signal.reason);
  const see = (flow: string, type: string) => stoppage.see({ flow, type, status: 'cancelled' } as RunEvent);
  see('begun', 'flow_started');
  shutdown.abort(new Error('Its runner shut down.'));
  see('waiting', 'flow_started');
  const expected = [
    { status: 'failed', error: 'Its runner shut down.' },
    { status: 'cancelled', error: expect.stringContaining('not started') },
  ];
  expect([see('begun', 'flow_finished'), see('waiting', 'flow_finished')]).toMatchObject(expected);
  const given = { events: [], flows: ['begun', 'waiting'].map((file) => ({ file, status: 'cancelled' })) };
  const { flows } = stoppage.ofReport(given as unknown as RunReport);
  expect(flows).toMatchObject(expected);
  expect(progressOfRun(flows, 2)).toEqual({ total: 2, succeeded: 0, failed: 1 });
  expect(progressOfRun([{ status: 'passed', flaky: true }], 1)).toMatchObject({ succeeded: 1, flaky: 1 });
});

it.each<[z.ZodType, unknown, string]>([
  [z.string(), undefined, 'is required'],
  [z.string().min(1), '', 'must not be empty'],
  [z.string().max(2), 'abc', 'must have at most 2 characters'],
  [z.number().positive(), 0, 'must be more than 0'],
  [z.array(z.string()), 'a', 'must be a list'],
  [z.enum(['a', 'b']), 'c', 'must be "a" or "b"'],
  [z.string().regex(/a/, 'must hold an a'), 'b', 'must hold an a'],
])('says in plain words what is wrong with a value (%#)', (schema, value, words) => {
  expect(() => parseInput(z.object({ name: schema }), { name: value }, 'Wrong')).toThrow(`Wrong: name: ${words}`);
});
