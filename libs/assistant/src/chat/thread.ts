import { createHash } from 'node:crypto';
import type { Job, JobKind, JobStatus, Page, PatrolHealRecord, TestResult } from '@maestrosmith/contracts';
import type { GatewayApi } from './ports.ts';

/** How far back among a project's jobs a conversation remembers. */
const REMEMBERED = { run: 500, heal: 50 };

export interface Marks {
  thread: string;
  test: string;
  turn: string;
}

function markOf(test: string): string {
  return createHash('sha256').update(test).digest('hex').slice(0, 16);
}

function marksOf({ requestId }: Job): Partial<Marks> {
  const [, thread, test, turn] = /^chat\.(\w+)\.(\w+)\.(.*)$/.exec(requestId) ?? [];
  return { thread, test, turn };
}

/**
 * What a conversation has done. Its jobs carry its mark in their request ids, so the record of jobs is its memory, on
 * every gateway and after a restart, and nothing has to be believed of the client.
 */
export class Thread {
  private readonly api: GatewayApi;
  private readonly own: Omit<Marks, 'test'>;

  constructor(api: GatewayApi, own: Omit<Marks, 'test'>) {
    this.api = api;
    this.own = own;
  }

  requestIdFor(test: string): string {
    return `chat.${this.own.thread}.${markOf(test)}.${this.own.turn}`.slice(0, 128);
  }

  owns(job: Job): boolean {
    return marksOf(job).thread === this.own.thread;
  }

  testOf<Test extends { id: string }>(job: Job, tests: Test[]): Test | undefined {
    const { test } = marksOf(job);
    return tests.find(({ id }) => markOf(id) === test);
  }

  /** Newest first. Those that ran on a device come without their results. */
  async jobs<Kind extends keyof typeof REMEMBERED & JobKind>(projectId: string, kind: Kind): Promise<Job<Kind>[]> {
    const query = new URLSearchParams({ projectId, kind, limit: `${REMEMBERED[kind]}` });
    return (await this.api.call<Page<Job<Kind>>>(`GET /jobs?${query}`)).data.filter((job) => this.owns(job));
  }

  async job<Kind extends JobKind>(id: string): Promise<Job<Kind>> {
    return (await this.api.call<{ data: Job<Kind> }>(`GET /jobs/${encodeURIComponent(id)}`)).data;
  }

  /** The last run of each test, newest first. */
  async lastRuns<Test extends { id: string }>(projectId: string, tests: Test[]): Promise<LastRun<Test>[]> {
    const byMark = new Map(tests.map((test) => [markOf(test.id), test]));
    const runs = await this.jobs(projectId, 'run');
    const heals = await this.jobs(projectId, 'heal');
    const last: LastRun<Test>[] = [];
    for (const run of runs) {
      const { test: mark = '', turn = '' } = marksOf(run);
      const test = byMark.get(mark);
      if (!test) continue;
      byMark.delete(mark);
      // A Patrol test is proven by its heal, with no run after it.
      const heal = heals.find((job) => marksOf(job).test === mark && job.createdAt > run.createdAt);
      const fixed: PatrolHealRecord | undefined = heal && (await this.job<'heal'>(heal.id)).result;
      const proof = fixed?.applied ? fixed.results : undefined;
      const status = proof ? 'succeeded' : run.status;
      last.push({ test, runId: run.id, turn, status, failing: status === 'failed', proof });
    }
    return last;
  }
}

export interface LastRun<Test> {
  test: Test;
  runId: string;
  turn: string;
  status: JobStatus;
  failing: boolean;
  /** Of a later heal's own run. */
  proof?: TestResult[];
}

/** Those that one request ran: the newest of them all. */
export function ofLastRequest<Test>(runs: LastRun<Test>[]): Test[] {
  return runs
    .filter(({ turn }) => turn === runs[0]?.turn)
    .map(({ test }) => test)
    .reverse();
}
