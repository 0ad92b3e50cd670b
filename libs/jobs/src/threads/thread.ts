// What a thread of the pool runs: one task at a time.
import { pathToFileURL } from 'node:url';
import { getHeapStatistics } from 'node:v8';
import { parentPort } from 'node:worker_threads';
import { RegistryCache } from '../registry-cache.ts';
import { borrowStore } from './lent-store.ts';
import { type Ending, endingOf, type FromThread, type TaskOrder, type ToThread, valueOf } from './messages.ts';
import type { Surroundings, Tasks } from './tasks.ts';

const waiting = new Map<number, (ending: Ending) => void>();
let calls = 0;

function send(message: FromThread): void {
  parentPort?.postMessage(message);
}

const store = borrowStore((asks) =>
  new Promise<Ending>((resolve) => {
    waiting.set(++calls, resolve);
    send({ call: calls, asks });
  }).then(valueOf),
);
const registries = new RegistryCache(store);
const surroundings: Surroundings = { store, catalogAt: async (version) => version && registries.catalogAt(version.id) };

async function perform({ file, name, input }: TaskOrder): Promise<void> {
  const ending = await endingOf(async () => {
    const { tasks } = (await import(pathToFileURL(file).href)) as { tasks: Tasks };
    return tasks[name]?.(input as never, surroundings);
  });
  send({ ending, heapBytes: getHeapStatistics().total_heap_size });
}

parentPort?.on('message', (message: ToThread) => {
  if ('file' in message) return void perform(message);
  waiting.get(message.call)?.(message.ending);
  waiting.delete(message.call);
});
