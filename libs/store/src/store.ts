import { PrismaPg } from '@prisma/adapter-pg';
import { Artifacts } from './artifacts.ts';
import { BatchCases } from './batch-cases.ts';
import { Batches } from './batches.ts';
import type { Database } from './database.ts';
import { PrismaClient } from './generated/client.ts';
import { JobEvents } from './job-events.ts';
import { Jobs } from './jobs.ts';
import { CONNECT_TIMEOUT_MS, migrate } from './migrate.ts';
import { ModelCalls } from './model-calls.ts';
import { Overview } from './overview.ts';
import { Projects } from './projects.ts';
import { RateLimits } from './rate-limits.ts';
import { Registries } from './registries.ts';
import { Scripts } from './scripts.ts';
import { WorkerLeases } from './worker-leases.ts';

export interface Repositories {
  projects: Projects;
  registries: Registries;
  scripts: Scripts;
  modelCalls: ModelCalls;
  jobs: Jobs;
  batches: Batches;
  batchCases: BatchCases;
  rateLimits: RateLimits;
  jobEvents: JobEvents;
  artifacts: Artifacts;
  workerLeases: WorkerLeases;
  overview: Overview;
}

export interface Store extends Repositories {
  /** Keep it short, and use only `tx` inside: the embedded database serves nobody else until it ends. */
  transaction<Result>(work: (tx: Repositories) => Promise<Result>): Promise<Result>;
  ping(): Promise<void>;
  close(): Promise<void>;
}

function repositoriesOn(db: Database): Repositories {
  return {
    projects: new Projects(db),
    registries: new Registries(db),
    scripts: new Scripts(db),
    modelCalls: new ModelCalls(db),
    jobs: new Jobs(db),
    batches: new Batches(db),
    batchCases: new BatchCases(db),
    rateLimits: new RateLimits(db),
    jobEvents: new JobEvents(db),
    artifacts: new Artifacts(db),
    workerLeases: new WorkerLeases(db),
    overview: new Overview(db),
  };
}

/** Connects, and brings the schema up to date. */
export async function openStore(databaseUrl: string): Promise<Store> {
  await migrate(databaseUrl);
  const adapter = new PrismaPg({ connectionString: databaseUrl, connectionTimeoutMillis: 2 * CONNECT_TIMEOUT_MS });
  const prisma = new PrismaClient({ adapter, transactionOptions: { maxWait: 30_000, timeout: 30_000 } });
  return {
    ...repositoriesOn(prisma),
    transaction: (work) => prisma.$transaction((tx) => work(repositoriesOn(tx))),
    ping: async () => void (await prisma.$queryRaw`SELECT 1`),
    close: () => prisma.$disconnect(),
  };
}
