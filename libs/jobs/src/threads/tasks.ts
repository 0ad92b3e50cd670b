// The one way in which a service does work that may be heavy.
import type { Catalog } from '@maestrosmith/registry';
import type { CurrentRegistry, Store } from '@maestrosmith/store';
import { RegistryCache } from '../registry-cache.ts';
import { borrowStore, StoreLoan, type TaskStore } from './lent-store.ts';
import { inThread, type Terms } from './pool.ts';
import { LIGHT, PER_VALUE, weightOf } from './weight.ts';

export interface Surroundings {
  store: TaskStore;
  catalogAt(version: Pick<CurrentRegistry, 'id' | 'widgetCount'> | undefined): Promise<Catalog | undefined>;
}

/**
 * By name. A task takes and gives plain data. It may be stopped at any read and begun again, so it writes only in a
 * transaction, and reads nothing more once that is committed.
 */
export type Tasks = Record<string, (input: never, surroundings: Surroundings) => unknown>;

interface Stores {
  store: Store;
  registries?: RegistryCache;
}

interface TaskTerms extends Terms {
  /** For input whose size says nothing of the work, such as an archive. */
  alwaysInThread?: boolean;
}

/** Never call it in a transaction: the tasks ahead of it may be waiting for that to end. */
export type TaskRunner<Table extends Tasks> = <Name extends keyof Table & string>(
  stores: Stores,
  name: Name,
  input: Parameters<Table[Name]>[0],
  terms: TaskTerms,
) => Promise<Awaited<ReturnType<Table[Name]>>>;

const TOO_HEAVY = new Error('The task has to go on in a thread');

/** Throws `TOO_HEAVY` as soon as the task has been given more than is light. */
async function inPlace(task: Tasks[string], input: unknown, stores: Stores, loan: StoreLoan): Promise<unknown> {
  let weight = 0;
  function carry(more: number): void {
    weight += more;
    if (weight > LIGHT) throw TOO_HEAVY;
  }
  carry(weightOf(input));
  return task(input as never, {
    store: borrowStore(async (call) => {
      const answer = await loan.answer(call);
      if (call.type === 'query') carry(weightOf(answer));
      return answer;
    }),
    async catalogAt(version) {
      if (!version) return undefined;
      carry(version.widgetCount * PER_VALUE);
      return (stores.registries ?? new RegistryCache(stores.store)).catalogAt(version.id);
    },
  });
}

/**
 * Runs tasks in a thread, with a deadline and a limit on memory. A light one is done in place, so that it never waits
 * behind heavy ones. `file` is the built module that exports the same `tasks`.
 */
export function taskRunner<Table extends Tasks>(file: string, tasks: Table): TaskRunner<Table> {
  async function run(stores: Stores, name: string, input: unknown, terms: TaskTerms): Promise<unknown> {
    function withLoan(work: (loan: StoreLoan) => Promise<unknown>): Promise<unknown> {
      const loan = new StoreLoan(stores.store);
      return work(loan).finally(() => loan.close());
    }
    try {
      if (!terms.alwaysInThread)
        return await withLoan((loan) => inPlace(tasks[name] as Tasks[string], input, stores, loan));
    } catch (error) {
      if (error !== TOO_HEAVY) throw error;
    }
    return withLoan((loan) => inThread({ file, name, input }, loan, terms));
  }
  return run as TaskRunner<Table>;
}
