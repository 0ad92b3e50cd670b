// A task reaches the record through its caller's connections, so a thread that is ended leaves nothing open.
import type { Repositories, Store } from '@maestrosmith/store';

export type TaskStore = Omit<Store, 'ping' | 'close'>;

export type StoreCall =
  | { type: 'begin' }
  | { type: 'commit' | 'rollback'; transaction: number }
  | { type: 'query'; transaction?: number; path: string[]; args: unknown[] };

interface OpenTransaction {
  tx: Repositories;
  end(commit: boolean): Promise<void>;
}

const ROLLED_BACK = new Error('The task took its transaction back');

/** The caller's side, for one task. */
export class StoreLoan {
  private readonly store: Store;
  private readonly transactions: Promise<OpenTransaction>[] = [];

  constructor(store: Store) {
    this.store = store;
  }

  async answer(call: StoreCall): Promise<unknown> {
    if (call.type === 'begin') {
      const number = this.transactions.push(this.begin()) - 1;
      await this.transactions[number];
      return number;
    }
    const open = call.transaction === undefined ? undefined : await this.transactions[call.transaction];
    if (call.type !== 'query') return open?.end(call.type === 'commit');
    const owner: object = call.path
      .slice(0, -1)
      .reduce((part, name) => Reflect.get(part, name), open?.tx ?? this.store);
    return Reflect.apply(Reflect.get(owner, call.path.at(-1) ?? ''), owner, call.args);
  }

  /** Takes back whatever the task has not committed. */
  async close(): Promise<void> {
    await Promise.allSettled(this.transactions.map(async (open) => (await open).end(false)));
  }

  private begin(): Promise<OpenTransaction> {
    return new Promise((opened, failed) => {
      const ended: Promise<void> = this.store.transaction(
        (tx) =>
          new Promise<void>((commit, rollBack) => {
            function end(keep: boolean): Promise<void> {
              if (keep) commit();
              else rollBack(ROLLED_BACK);
              return keep ? ended : ended.catch(() => {});
            }
            opened({ tx, end });
          }),
      );
      ended.catch(failed);
    });
  }
}

/** The task's side. Every method of a repository becomes a call to `ask`. */
export function borrowStore(ask: (call: StoreCall) => Promise<unknown>): TaskStore {
  function at(path: string[], transaction?: number): unknown {
    return new Proxy(() => {}, {
      get(_target, name) {
        if (typeof name !== 'string' || name === 'then') return undefined;
        return path.length === 0 && name === 'transaction' ? inTransaction : at([...path, name], transaction);
      },
      apply: (_target, _this, args) => ask({ type: 'query', transaction, path, args }),
    });
  }
  async function inTransaction<Result>(work: (tx: Repositories) => Promise<Result>): Promise<Result> {
    const transaction = (await ask({ type: 'begin' })) as number;
    const result = await work(at([], transaction) as Repositories).catch(async (error: unknown) => {
      await ask({ type: 'rollback', transaction });
      throw error;
    });
    await ask({ type: 'commit', transaction });
    return result;
  }
  return at([]) as TaskStore;
}
