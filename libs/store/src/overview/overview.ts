import type { GitLabSource, ProjectSettings } from '@maestrosmith/contracts';
import type { Database } from '../database.ts';
import { FlowOverview } from './flows.ts';
import { JobOverview } from './jobs.ts';
import { Trends } from './trends.ts';

export interface ServedQueue {
  queue: string;
  workers: number;
  /** JSON of the device whose queue it is. */
  offer: string | null;
}

/** Reads for the dashboard. */
export class Overview {
  readonly flows: FlowOverview;
  readonly jobs: JobOverview;
  readonly trends: Trends;
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
    this.flows = new FlowOverview(db);
    this.jobs = new JobOverview(db);
    this.trends = new Trends(db);
  }

  projects(): Promise<{ id: string }[]> {
    return this.db.project.findMany({ select: { id: true }, orderBy: { id: 'asc' } });
  }

  async settings(id: string): Promise<ProjectSettings> {
    const project = await this.db.project.findUnique({ where: { id } });
    return {
      enabled: project?.enabled ?? true,
      defaultAppId: project?.defaultAppId ?? undefined,
      gitlab: project?.gitlab ? (JSON.parse(project.gitlab) as GitLabSource) : undefined,
      hasWebhook: Boolean(project?.webhookHash),
    };
  }

  /** Cheap enough to ask for every few seconds. A job that ends leaves the open ones, or else is the newest. */
  async revision(id: string): Promise<string> {
    const [row] = await this.db.$queryRaw<{ revision: string }[]>`
      SELECT md5(ROW(
        (SELECT ROW("currentRegistryId", "currentTurn", enabled, "defaultAppId", gitlab, "webhookHash" IS NULL)
          FROM "Project" WHERE id = ${id}),
        (SELECT sum(revision) FROM "Flow" WHERE "projectId" = ${id}),
        (SELECT max("createdAt") FROM "Job" WHERE "projectId" = ${id}),
        (SELECT string_agg(id || status, '' ORDER BY id) FROM "Job"
          WHERE status IN ('queued', 'running') AND "projectId" = ${id})
      )::text) AS revision`;
    return row?.revision ?? '';
  }

  servedQueues(): Promise<ServedQueue[]> {
    return this.db.$queryRaw<ServedQueue[]>`
      SELECT queue, count(*)::int AS workers, min(offer) AS offer FROM "WorkerLease"
      WHERE "expiresAt" > now() GROUP BY queue ORDER BY offer`;
  }
}
