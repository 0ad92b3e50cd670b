import { on } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import { FAKER_CALLS } from './datafaker.ts';
import { guestSource } from './guest.ts';
import type { Answer, Evaluation, Limits, ThreadData, ThreadMessage } from './protocol.ts';
import { THREAD_SOURCE } from './thread.ts';

/** Far more than QuickJS's own stack, so that QuickJS sees an overflow first and survives it. */
const THREAD_STACK_MB = 64;

const { resolve } = createRequire(import.meta.url);
let compiled: object | undefined;

/** Shared by all threads, so that only the first flow pays for compiling. It holds code, and no state. */
function compiledQuickJs(): object {
  const { Module } = Reflect.get(globalThis, 'WebAssembly') as unknown as { Module: new (bytes: Buffer) => object };
  return (compiled ??= new Module(readFileSync(resolve('@jitl/quickjs-wasmfile-release-sync/wasm'))));
}

/** One QuickJS in a thread of its own. Ending the thread frees all of it. */
export class Engine {
  private readonly worker: Worker;
  private readonly messages: AsyncIterator<ThreadMessage[]>;
  private readonly answers: MessagePort;
  private readonly answered = new Int32Array(new SharedArrayBuffer(4));

  /** When `ended` fires, the thread ends and `next` rejects. */
  constructor(limits: Limits, ended: AbortSignal) {
    const { port1, port2 } = new MessageChannel();
    const workerData: ThreadData = {
      limits,
      corePath: resolve('quickjs-emscripten-core'),
      variantPath: resolve('@jitl/quickjs-wasmfile-release-sync'),
      compiled: compiledQuickJs(),
      guestSource: guestSource(limits, FAKER_CALLS),
      answers: port2,
      answered: this.answered,
    };
    this.answers = port1;
    this.worker = new Worker(THREAD_SOURCE, {
      eval: true,
      execArgv: [],
      env: {},
      workerData,
      transferList: [port2],
      resourceLimits: { stackSizeMb: THREAD_STACK_MB },
    });
    this.messages = on(this.worker, 'message', { signal: ended });
    // An error while it is being ended has no other listener, and would end the process.
    this.worker.on('error', () => {});
    ended.addEventListener('abort', () => void this.end(), { once: true });
  }

  async next(): Promise<ThreadMessage> {
    const [message] = ((await this.messages.next()).value ?? []) as ThreadMessage[];
    if (!message) throw new Error('its thread has ended');
    return message;
  }

  start(evaluation: Evaluation): void {
    this.worker.postMessage(JSON.stringify(evaluation));
  }

  answer(answer: Answer): void {
    this.answers.postMessage(JSON.stringify(answer));
    Atomics.store(this.answered, 0, 1);
    Atomics.notify(this.answered, 0);
  }

  async end(): Promise<void> {
    this.answers.close();
    await this.worker.terminate();
  }
}
