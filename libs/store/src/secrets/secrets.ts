import type { HealInput, HealRecord, Job, Reencryption, Target } from '@maestrosmith/contracts';
import type { Database } from '../database.ts';
import type { Job as JobRow } from '../generated/client.ts';
import type { Vault } from './vault.ts';

const JOBS_PER_PAGE = 200;
const MAX_HEALS = 50;
const SEALED_JOB = { id: true, projectId: true, sealedEnv: true } as const;

type SealedJob = Pick<JobRow, keyof typeof SEALED_JOB>;
type Outcome = 'reencrypted' | 'current' | 'waiting' | 'unreadable';

/** Moves stored secrets to the current encryption key. Each write checks what it replaces, so the service may go on. */
export class Secrets {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async reencryptAll(vault: Vault): Promise<Reencryption> {
    const counts = { reencrypted: 0, current: 0, waiting: 0, unreadable: 0 };
    const unreadableIn = new Set<string>();
    for (const walk of [this.ofProjects(vault), this.ofJobs(vault)]) {
      for await (const [projectId, outcome] of walk) {
        counts[outcome]++;
        if (outcome === 'unreadable') unreadableIn.add(projectId);
      }
    }
    return { ...counts, unreadableIn: [...unreadableIn], oldKeysCanGo: counts.waiting === 0 };
  }

  /** A repeated request is known by the hash of its variables, so the first one's must be under the same key. */
  async rehashRepeated(projectId: string, idempotencyKey: string, vault: Vault): Promise<void> {
    const where = { projectId_idempotencyKey: { projectId, idempotencyKey } };
    const job = await this.db.job.findUnique({ where, select: SEALED_JOB });
    const moved = job?.sealedEnv && vault.reseal(job.sealedEnv, projectId);
    if (!job || !moved || typeof moved === 'string') return;
    await this.db.$executeRaw`UPDATE "Job" SET input = replace(input, ${moved.from}, ${moved.to}) WHERE id = ${job.id}`;
  }

  /** The latest heals with these variables that are no older than a job. */
  async healsSince(
    { projectId, createdAt }: Pick<Job, 'projectId' | 'createdAt'>,
    envHash: string,
  ): Promise<{ target: Target; result: HealRecord }[]> {
    const rows = await this.db.job.findMany({
      where: { projectId, kind: 'heal', createdAt: { gte: createdAt }, input: { contains: envHash } },
      select: { input: true, result: true },
      orderBy: { createdAt: 'desc' },
      take: MAX_HEALS,
    });
    return rows.flatMap(({ input, result }) => {
      const { target, envHash: own } = JSON.parse(input) as HealInput;
      return own === envHash && result !== null ? { target, result: JSON.parse(result) as HealRecord } : [];
    });
  }

  private async *ofProjects(vault: Vault): AsyncGenerator<[string, Outcome]> {
    const projects = await this.db.project.findMany({ select: { id: true, gitlabToken: true, webhookHash: true } });
    for (const { id, ...secrets } of projects) {
      for (const column of ['gitlabToken', 'webhookHash'] as const) {
        const stored = secrets[column];
        if (stored === null) continue;
        const moved = vault.reseal(stored, id);
        if (typeof moved === 'string') {
          yield [id, moved];
          continue;
        }
        // Settings that were saved meanwhile may name another host, which must not get this token.
        const change = { where: { id, [column]: stored }, data: { [column]: moved.sealed } };
        yield [id, (await this.db.project.updateMany(change)).count === 1 ? 'reencrypted' : 'waiting'];
      }
    }
  }

  private async *ofJobs(vault: Vault): AsyncGenerator<[string, Outcome]> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const jobs: SealedJob[] = await this.db.job.findMany({
        where: { id: { gt: after }, sealedEnv: { not: null } },
        select: SEALED_JOB,
        orderBy: { id: 'asc' },
        take: JOBS_PER_PAGE,
      });
      for (const job of jobs) yield [job.projectId, await this.ofJob(job, vault)];
      after = jobs.at(-1)?.id;
    }
  }

  /** A running job's worker has the old value in memory, and copies it into the job's parts. */
  private async ofJob({ id, projectId, sealedEnv }: SealedJob, vault: Vault): Promise<Outcome> {
    const moved = vault.reseal(sealedEnv ?? '', projectId);
    if (typeof moved === 'string') return moved;
    const changed = await this.db.$executeRaw`
      UPDATE "Job" SET input = replace(input, ${moved.from}, ${moved.to}), "sealedEnv" = ${moved.sealed}
      WHERE id = ${id} AND "sealedEnv" = ${sealedEnv} AND status <> 'running'`;
    return changed === 1 ? 'reencrypted' : 'waiting';
  }
}
