import { createHash } from 'node:crypto';
import { type FlowOutcome, type Job, MAX_RUN_REQUEST_BYTES, type RunInput } from '@maestrosmith/contracts';
import { textFilesOf } from '@maestrosmith/heal';
import type { Store } from '@maestrosmith/store';
import { LRUCache } from 'lru-cache';

const MOST_RUNS = 1000;
const MOST_FLOWS = 5000;
const RUNS_PER_READ = 100;

export interface PastFlow extends FlowOutcome {
  file: string;
  /** Names the flow's text, as `digestOfText` does. A Patrol test's is not known. */
  text: string | undefined;
  target: string;
}

type EndedRun = Awaited<ReturnType<Store['overview']['jobs']['endedRuns']>>[number];

export function digestOfText(text: string): string {
  return createHash('sha256').update(text).digest('base64url');
}

/** What became of each flow in a project's latest runs. Reports are large and never change, so each is read once. */
export class RunHistory {
  private readonly store: Store;
  private readonly known = new LRUCache<string, PastFlow[]>({
    maxSize: 20 * MOST_FLOWS,
    sizeCalculation: (flows) => flows.length + 1,
  });

  constructor(store: Store) {
    this.store = store;
  }

  /** Newest first. */
  async of(projectId: string): Promise<PastFlow[]> {
    let room = MOST_FLOWS;
    const runs = (await this.store.overview.jobs.endedRuns(projectId, MOST_RUNS)).filter(({ passed, failed }) => {
      room -= passed + failed;
      return room + passed + failed > 0;
    });
    const unread = runs.filter(({ id }) => !this.known.has(id));
    for (let at = 0; at < unread.length; at += RUNS_PER_READ) {
      const some = unread.slice(at, at + RUNS_PER_READ);
      const ids = some.map(({ id }) => id);
      const inputs = await this.store.overview.jobs.inputs(ids, MAX_RUN_REQUEST_BYTES / 16);
      for (const run of some) this.known.set(run.id, await this.read(run, inputs.get(run.id) as RunInput | undefined));
    }
    return runs.flatMap(({ id }) => this.known.get(id) ?? []);
  }

  private async read({ id: jobId, at, passed }: EndedRun, light: RunInput | undefined): Promise<PastFlow[]> {
    const input = light ?? ((await this.store.jobs.getWithInput(jobId))?.input as RunInput | undefined);
    if (!input) return [];
    const { texts, named } = textFilesOf(input);
    const [only] = named.length === 1 && texts.has(named[0] ?? '') ? named : [];
    // The counts of a run of one flow say all that its report would, unless it may be flaky.
    const flows =
      only === undefined || input.retries
        ? (((await this.store.jobs.get(jobId)) as Job<'run'> | undefined)?.result?.flows ?? [])
        : [{ file: only, status: passed > 0 ? 'passed' : 'failed', flaky: false }];
    const target = input.target.url ?? input.target.device ?? '';
    return flows.flatMap(({ file, status, flaky }) => {
      if (status !== 'passed' && status !== 'failed') return [];
      const text = texts.get(file);
      return { jobId, at, file, status: flaky ? 'flaky' : status, target, text: text && digestOfText(text) };
    });
  }
}
