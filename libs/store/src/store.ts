import { PrismaPg } from '@prisma/adapter-pg';
import { ApiKeys } from './secrets/api-keys.ts';
import { Artifacts } from './jobs/artifacts.ts';
import { Backlog } from './jobs/backlog.ts';
import { BatchCases } from './jobs/batch-cases.ts';
import { Batches } from './jobs/batches.ts';
import type { Database } from './database.ts';
import { Expiry } from './jobs/expiry.ts';
import { PrismaClient } from './generated/client.ts';
import { JobEvents } from './jobs/job-events.ts';
import { Jobs } from './jobs/jobs.ts';
import { CONNECT_TIMEOUT_MS, migrate, overOneConnection } from './migrate.ts';
import { type ModelCallListener, ModelCalls } from './usage/model-calls.ts';
import { Notices } from './jobs/notices.ts';
import { Overview } from './overview/overview.ts';
import { hasOwnSession, statementNamer } from './prepared.ts';
import { Flows } from './projects/flows.ts';
import { GreenRecords } from './projects/green-records.ts';
import { Projects } from './projects/projects.ts';
import { RateLimits } from './usage/rate-limits.ts';
import { Registries } from './projects/registries.ts';
import { RunParts } from './jobs/run-parts.ts';
import { Scripts } from './projects/scripts.ts';
import { Secrets } from './secrets/secrets.ts';
import { Totals } from './usage/totals.ts';
import { WorkerLeases } from './jobs/worker-leases.ts';

export interface Repositories {
  projects: Projects;
  registries: Registries;
  flows: Flows;
  scripts: Scripts;
  greenRecords: GreenRecords;
  modelCalls: ModelCalls;
  jobs: Jobs;
  runParts: RunParts;
  batches: Batches;
  batchCases: BatchCases;
  rateLimits: RateLimits;
  jobEvents: JobEvents;
  artifacts: Artifacts;
  workerLeases: WorkerLeases;
  overview: Overview;
  apiKeys: ApiKeys;
  secrets: Secrets;
  backlog: Backlog;
  expiry: Expiry;
  notices: Notices;
  totals: Totals;
}

export interface Store extends Repositories {
  /** Keep it short, and use only `tx` inside: the embedded database serves nobody else until it ends. */
  transaction<Result>(work: (tx: Repositories) => Promise<Result>): Promise<Result>;
  ping(): Promise<void>;
  close(): Promise<void>;
}

/** So that a server which has frozen, or a cut cable, ends in an error. */
const QUERY_TIMEOUT_MS = 60_000;

function repositoriesOn(db: Database, onModelCall: ModelCallListener): Repositories {
  return {
    projects: new Projects(db),
    registries: new Registries(db),
    flows: new Flows(db),
    scripts: new Scripts(db),
    greenRecords: new GreenRecords(db),
    modelCalls: new ModelCalls(db, onModelCall),
    jobs: new Jobs(db),
    runParts: new RunParts(db),
    batches: new Batches(db),
    batchCases: new BatchCases(db),
    rateLimits: new RateLimits(db),
    jobEvents: new JobEvents(db),
    artifacts: new Artifacts(db),
    workerLeases: new WorkerLeases(db),
    overview: new Overview(db),
    apiKeys: new ApiKeys(db),
    secrets: new Secrets(db),
    backlog: new Backlog(db),
    expiry: new Expiry(db),
    notices: new Notices(db),
    totals: new Totals(db),
  };
}

/** Connects, and brings the schema up to date. */
export async function openStore(databaseUrl: string, onModelCall: ModelCallListener = () => {}): Promise<Store> {
  const ownsSession = await overOneConnection(databaseUrl, (pool) => migrate(pool).then(() => hasOwnSession(pool)));
  const adapter = new PrismaPg(
    {
      connectionString: databaseUrl,
      connectionTimeoutMillis: 2 * CONNECT_TIMEOUT_MS,
      query_timeout: QUERY_TIMEOUT_MS,
      keepAlive: true,
    },
    { statementNameGenerator: statementNamer(ownsSession) },
  );
  const prisma = new PrismaClient({ adapter, transactionOptions: { maxWait: 30_000, timeout: 30_000 } });
  return {
    ...repositoriesOn(prisma, onModelCall),
    transaction: (work) => prisma.$transaction((tx) => work(repositoriesOn(tx, onModelCall))),
    ping: async () => void (await prisma.$queryRaw`SELECT 1`),
    close: () => prisma.$disconnect(),
  };
}
