import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { MaestroSmithError, type WorkbenchNews, type WorkbenchView } from '@maestrosmith/contracts';
import type { Workbench } from '@maestrosmith/generate';

/** Starts a workbench on a case. `signal` is for its app, and `closed` runs once it has let go of that. */
export type Opener = (
  key: string,
  signal: AbortSignal,
  onView: (view: WorkbenchView) => void,
) => { bench: Workbench; closed(): void };

interface Open extends ReturnType<Opener> {
  id: string;
  stop: AbortController;
}

/** One at a time: there is one person, and a phone can show only one thing. */
export class Sessions {
  private readonly opener: Opener;
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private current?: Open;
  private last: Promise<unknown> = Promise.resolve();

  constructor(opener: Opener) {
    this.opener = opener;
  }

  open(key: string): Promise<string> {
    return this.inTurn(async () => {
      await this.end();
      const id = randomUUID();
      const stop = new AbortController();
      this.current = { id, stop, ...this.opener(key, stop.signal, () => this.changes.emit('view')) };
      return id;
    });
  }

  /** With no id, whichever is open. */
  close(id?: string): Promise<void> {
    return this.inTurn(async () => (id === undefined || id === this.current?.id ? this.end() : undefined));
  }

  bench(id: string): Workbench {
    if (this.current?.id === id) return this.current.bench;
    throw new MaestroSmithError('CONFLICT', 'The workbench is closed. Open the case again.');
  }

  /** Waits for a view after that revision, until `signal` fires. */
  async news(id: string, after: number, signal: AbortSignal): Promise<WorkbenchNews> {
    while (!signal.aborted) {
      const view = this.current?.id === id ? this.current.bench.view : undefined;
      if (!view || view.phase === 'closed') return { isClosed: true, error: view?.error };
      if (view.revision > after) return { isClosed: false, view };
      await once(this.changes, 'view', { signal }).catch(() => undefined);
    }
    return { isClosed: false };
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return (this.last = this.last.then(work, work));
  }

  private async end(): Promise<void> {
    const { current } = this;
    this.current = undefined;
    current?.stop.abort();
    await current?.bench.close().finally(current.closed);
  }
}
