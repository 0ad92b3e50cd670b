import type { RunPart } from '@maestrosmith/store';
import { expect, it } from 'vitest';
import { faultOfAll, partsToQueue } from '../src/spread/decisions.ts';

const part = (id: string, more: object = {}) =>
  ({ id, status: 'queued', heldBack: true, input: { share: { first: id === 'order' } }, ...more }) as RunPart;
const RUNNING = { status: 'running', heldBack: false };

it.each([
  ['an order alone', [part('order'), part('a')], 'order'],
  ['nothing beside an order', [part('order', RUNNING), part('a')], ''],
  ['one for each browser after it', [part('order', { status: 'failed' }), part('a'), part('b'), part('c')], 'a,b'],
  ['one for each free browser', [part('a', RUNNING), part('b'), part('c')], 'b'],
])('queues %s', (_what, parts, queued) => {
  expect(
    partsToQueue(parts, 2)
      .map(({ id }) => id)
      .join(),
  ).toBe(queued);
});

it('stops a run for a fault that every part would meet, and not for the loss of one', () => {
  const faultAfter = (code: string) => faultOfAll([part('a', { error: { code } })])?.code;
  expect(['RUN_FAILED', 'RUN_INTERRUPTED', 'NO_WORKER'].map(faultAfter)).toEqual([undefined, undefined, 'NO_WORKER']);
});
