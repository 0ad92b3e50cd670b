import { type Context, createContext, Script } from 'node:vm';

const LIMIT_MS = 1000;
const CALL = new Script('work()');

let context: Context | undefined;

/** Uses `node:vm` for its watchdog, which can stop a regex. The work is our own, so nothing needs isolating. */
export function timeLimited<Result>(work: () => Result, limitMs: number = LIMIT_MS): Result | undefined {
  context ??= createContext();
  context.work = work;
  try {
    return CALL.runInContext(context, { timeout: limitMs, displayErrors: false }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context.work = undefined;
  }
}
