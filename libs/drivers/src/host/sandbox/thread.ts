import type * as Threads from 'node:worker_threads';
import type * as QuickJs from 'quickjs-emscripten-core';
import { NAME_HELPER } from './guest.ts';
import type { Outcome, Service, ThreadData, ThreadMessage } from './protocol.ts';

/** Runs in the worker thread, from its source text, so it may use nothing from outside its own body. */
async function threadMain(load: (name: string) => unknown): Promise<void> {
  const { parentPort, workerData, receiveMessageOnPort } = load('node:worker_threads') as typeof Threads;
  const { limits, corePath, variantPath, compiled, guestSource, answers, answered } = workerData as ThreadData;
  const post = (message: ThreadMessage): void => parentPort?.postMessage(message);

  // QuickJS's own count of memory misses most of it in this build, so the limit is the WebAssembly memory's size.
  const { Memory } = Reflect.get(globalThis, 'WebAssembly') as unknown as { Memory: new (pages: object) => never };
  const wasmMemory = new Memory({ initial: 256, maximum: limits.memoryBytes / 65_536 });
  const core = load(corePath) as typeof QuickJs;
  const variant = (load(variantPath) as { default: QuickJs.QuickJSSyncVariant }).default;
  const engine = await core.newQuickJSWASMModuleFromVariant(
    core.newVariant(variant, { wasmMemory, wasmModule: compiled as never }),
  );
  const runtime = engine.newRuntime({ maxStackSizeBytes: limits.stackBytes });
  const context = runtime.newContext();

  let deadline = Infinity;
  let interrupted = false;
  let logLines = 0;
  runtime.setInterruptHandler(() => (interrupted = performance.now() > deadline));

  const callHost = context.newFunction('callHost', (serviceHandle, jsonHandle) => {
    const service = context.getString(serviceHandle) as Service | 'log';
    if (service === 'log') {
      if (logLines++ < limits.logLines) post({ type: 'log', json: context.getString(jsonHandle) });
      return context.undefined;
    }
    const askedAt = performance.now();
    Atomics.store(answered, 0, 0);
    post({ type: 'call', service, json: context.getString(jsonHandle) });
    while (Atomics.load(answered, 0) === 0) Atomics.wait(answered, 0, 0);
    if (service === 'http') deadline += performance.now() - askedAt;
    return context.newString(receiveMessageOnPort(answers)?.message as string);
  });
  const setUp = context.unwrapResult(context.evalCode(guestSource, 'maestrosmith', { type: 'global' }));
  const evaluate = context.unwrapResult(context.callFunction(setUp, context.undefined, callHost));

  parentPort?.on('message', (evaluation: string) => {
    [deadline, interrupted, logLines] = [performance.now() + limits.scriptMs, false, 0];
    const result = context
      .newString(evaluation)
      .consume((json) => context.callFunction(evaluate, context.undefined, json));
    while (!interrupted && runtime.hasPendingJob()) runtime.executePendingJobs(1).dispose();
    // The guest catches what a script throws, so only a limit ends it early.
    const stack =
      result.error && interrupted
        ? context.getProp(result.error, 'stack').consume((text) => context.getString(text))
        : '';
    const stopped: Outcome = { limit: interrupted ? 'time' : 'memory', stack };
    post({
      type: 'done',
      json: result.error || interrupted ? JSON.stringify(stopped) : context.getString(result.value),
    });
    result.dispose();
  });
  post({ type: 'ready' });
}

/** As text, the thread needs no file of its own, in the checkout or in the bundle. */
export const THREAD_SOURCE = `${NAME_HELPER} (${threadMain})(require);`;
