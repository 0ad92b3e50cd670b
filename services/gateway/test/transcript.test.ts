import { EventType } from '@ag-ui/core';
import { Notifier } from '@maestrosmith/queue';
import { expect, it } from 'vitest';
import type { GatewayContext } from '../src/context.ts';
import { Transcript } from '../src/test-runner/transcript.ts';

/** Two gateways on one stream. */
function gateways() {
  const rows: string[] = [];
  const notifier = new Notifier();
  const clock = { ms: 0 };
  const transport = {
    readEvents: async (_stream: string, skip: number) => rows.slice(skip),
    async appendEvent(stream: string, ...added: string[]) {
      rows.push(...added);
      notifier.notify(stream);
    },
  };
  const closing = new AbortController().signal;
  const context = { transport, events: { notifier }, closing, now: () => new Date(clock.ms) } as GatewayContext;
  const [one, other] = [new Transcript(context, 'a'), new Transcript(context, 'a')];
  async function read(lastId = 0) {
    const all = [];
    for await (const numbered of other.follow(lastId, closing)) all.push(numbered);
    return all;
  }
  return { one, other, clock, read };
}

it('takes one turn at a time, which another gateway can stop and follow to its end', async () => {
  const { one, other, read } = gateways();
  const turn = await one.record('first');
  turn.send({ type: EventType.RUN_STARTED });
  const following = read();
  await expect(other.record('second')).rejects.toThrow('still at work');
  await other.stop();
  await expect.poll(turn.isStopped).toBe(true);
  turn.send({ type: EventType.RUN_FINISHED });
  await turn.close();
  const [started, finished] = await following;
  expect(await read(started?.id)).toEqual([{ id: finished?.id, event: { type: 'RUN_FINISHED' } }]);

  const next = await other.record('second');
  await next.close();
  expect(next.signal.aborted).toBe(false);
});

it('ends a turn whose gateway has gone', async () => {
  const { one, clock, read } = gateways();
  const turn = await one.record('first');
  clock.ms = 60_000;
  expect(await read()).toMatchObject([{ event: { type: 'RUN_ERROR', code: 'RUN_INTERRUPTED' } }]);
  await turn.close();
});
