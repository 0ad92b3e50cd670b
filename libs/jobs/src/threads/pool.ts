// The threads that all services of a process share. Each has one task at a time, so ending it harms no other.
import { totalmem } from 'node:os';
import { Worker } from 'node:worker_threads';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { installedPath } from '@maestrosmith/store';
import pLimit from 'p-limit';
import type { StoreLoan } from './lent-store.ts';
import { type Ending, endingOf, type FromThread, type TaskOrder, type ToThread, valueOf } from './messages.ts';

const MB = 1024 ** 2;
const THREADS = 2;
const IDLE_MS = 60_000;
/** A thread that has grown beyond this is ended after its task, which gives the memory back. */
const KEPT_HEAP_BYTES = 256 * MB;
/** So that both threads at their limit leave room for the rest of the process, in a container too. */
const MOST_HEAP_MB = Math.floor(Math.min(process.constrainedMemory() || Infinity, totalmem()) / MB / (THREADS + 1.5));

export interface ThreadLimits {
  seconds: number;
  heapMb: number;
}

export interface Terms extends Partial<ThreadLimits> {
  /** Opens the error of a task that passes a limit, such as "Checking the flow". */
  doing: string;
  signal?: AbortSignal;
}

interface Thread {
  worker: Worker;
  heapMb: number;
  idleTimer?: NodeJS.Timeout;
}

const inTurn = pLimit(THREADS);
const idle = new Set<Thread>();

function take(heapMb: number): Thread {
  const kept = [...idle].findLast((thread) => thread.heapMb === heapMb);
  if (kept) {
    idle.delete(kept);
    clearTimeout(kept.idleTimer);
    return kept;
  }
  const worker = new Worker(installedPath('dist', 'thread.js'), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: heapMb },
  });
  const thread = { worker, heapMb };
  // An error between tasks would otherwise have no listener, and end the process.
  worker.on('error', () => idle.delete(thread));
  return thread;
}

function keep(thread: Thread): void {
  idle.add(thread);
  thread.idleTimer = setTimeout(() => {
    idle.delete(thread);
    void thread.worker.terminate();
  }, IDLE_MS).unref();
}

async function perform(order: TaskOrder, loan: StoreLoan, terms: Terms): Promise<unknown> {
  const { doing, signal, seconds = 120 } = terms;
  const heapMb = Math.min(terms.heapMb ?? 1024, MOST_HEAP_MB);
  const cutOff = (): Error => new MaestroSmithError('JOB_CANCELLED', `${doing} was cut off. Send it again.`);
  const tooMuch = (limit: string): Error =>
    new MaestroSmithError('PAYLOAD_TOO_LARGE', `${doing} takes more than ${limit}. Split it into smaller parts.`);
  if (signal?.aborted) throw cutOff();

  const thread = take(heapMb);
  const { worker } = thread;
  const send = (message: ToThread): void => worker.postMessage(message);
  const undo: (() => void)[] = [];
  let isFit = false;
  try {
    const ending = await new Promise<Ending>((resolve, reject) => {
      function onMessage(message: FromThread): void {
        if ('asks' in message) {
          const { call, asks } = message;
          endingOf(() => loan.answer(asks))
            .then((answer) => send({ call, ending: answer }))
            .catch(reject);
          return;
        }
        isFit = message.heapBytes <= KEPT_HEAP_BYTES;
        resolve(message.ending);
      }
      const onError = (error: NodeJS.ErrnoException): void =>
        reject(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooMuch(`${heapMb} MB of memory`) : error);
      const onAbort = (): void => reject(cutOff());
      const deadline = setTimeout(() => reject(tooMuch(`${seconds} s`)), seconds * 1000);
      worker.on('message', onMessage).on('error', onError);
      signal?.addEventListener('abort', onAbort);
      undo.push(
        () => clearTimeout(deadline),
        () => worker.off('message', onMessage).off('error', onError).unref(),
        () => signal?.removeEventListener('abort', onAbort),
      );
      send(order);
    });
    return valueOf(ending);
  } finally {
    for (const step of undo) step();
    if (isFit) keep(thread);
    else await worker.terminate();
  }
}

/** The deadline counts from the task's turn. */
export function inThread(order: TaskOrder, loan: StoreLoan, terms: Terms): Promise<unknown> {
  return inTurn(perform, order, loan, terms);
}
