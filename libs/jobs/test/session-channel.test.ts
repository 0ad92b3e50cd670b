import { Notifier } from '@maestrosmith/queue';
import { expect, it } from 'vitest';
import type { Infrastructure } from '../src/infrastructure.ts';
import { SessionChannel } from '../src/live/session-channel.ts';

function setUp() {
  const streams = new Map<string, string[]>();
  const state = { time: 0, failures: 0 };
  const notifier = new Notifier();
  const flaky =
    <Args extends unknown[], Result>(work: (...args: Args) => Result) =>
    async (...args: Args) => {
      if (state.failures-- > 0) throw new Error('Connection lost');
      return work(...args);
    };
  const transport = {
    appendEvent: flaky((name: string, text: string) => (streams.set(name, [text]), notifier.notify(name))),
    readEvents: flaky((name: string) => streams.get(name) ?? []),
    dropEvents: flaky((...names: string[]) => names.forEach((name) => streams.delete(name))),
    ping: async () => {},
  };
  const parts = { transport, store: transport, events: { notifier }, now: () => new Date(state.time) };
  const open = () => new SessionChannel(parts as unknown as Infrastructure, 's');
  return { streams, state, notifier, parent: open(), session: open() };
}

const { signal } = new AbortController();

it('outlasts a lost connection', async () => {
  const { state, parent, session } = setUp();
  state.failures = 1;
  await parent.send('order', 1, { commands: 'a' });
  state.failures = 1;
  expect(await session.receive('order', 1, signal)).toEqual({ commands: 'a' });
});

it('sends again what an emptied Redis has lost, and leaves nothing behind', async () => {
  const { streams, state, notifier, parent, session } = setUp();
  await parent.send('order', 1, { commands: 'a' });
  streams.clear();
  const replied = parent.receive('reply', 1, signal);
  await new Promise(setImmediate);
  state.time += 60_000;
  notifier.notify('s:reply:1');
  await new Promise(setImmediate);
  expect([...streams.keys()]).toEqual(['s:order:1']);
  await session.send('reply', 1, { picture: null });
  expect(await replied).toEqual({ picture: null });
  expect(streams.size).toBe(0);
});
