import { type FlowFilter, type Page, type Script, type ScriptVersion } from '@maestrosmith/contracts';
import type { Database } from '../database.ts';

type FlowRow = Pick<Script, 'id' | 'name' | 'code' | 'testCaseId' | 'version' | 'engine' | 'createdAt'>;

function withTextTime<Row extends { createdAt: Date }>(row: Row): Omit<Row, 'createdAt'> & { createdAt: string } {
  return { ...row, createdAt: row.createdAt.toISOString() };
}

export class FlowOverview {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** The newest version of each script, by name. A space in the query also matches an underscore. */
  async list({ projectId, query, removed = false, limit, offset }: FlowFilter): Promise<Page<FlowRow>> {
    const [{ ids, total } = { ids: [], total: 0 }] = await this.db.$queryRaw<{ ids: string[]; total: number }[]>`
      WITH matching AS (
        SELECT * FROM (
          SELECT script.id, script.name, "testCaseId" FROM "Flow" flow JOIN "Script" script ON script.id = "newestId"
          WHERE flow."projectId" = ${projectId} AND ("removedAt" IS NOT NULL) = ${removed}
        ) AS newest
        WHERE strpos(translate(lower(concat(name, ' ', "testCaseId")), '_', ' '), translate(lower(${query}), '_', ' ')) > 0
      )
      SELECT ARRAY(SELECT id FROM matching ORDER BY name, id LIMIT ${limit} OFFSET ${offset}) AS ids,
        (SELECT count(*)::int FROM matching) AS total`;
    const rows = await this.db.script.findMany({
      where: { id: { in: ids } },
      select: { id: true, name: true, code: true, testCaseId: true, version: true, engine: true, createdAt: true },
      orderBy: [{ name: 'asc' }, { id: 'asc' }],
    });
    return { data: rows.map(withTextTime), total };
  }

  async versions(id: string): Promise<ScriptVersion[]> {
    const { projectId, lineage } = await this.db.script.findUniqueOrThrow({ where: { id } });
    const versions = await this.db.script.findMany({
      where: { projectId, lineage },
      select: { id: true, version: true, engine: true, createdAt: true },
      orderBy: { version: 'desc' },
    });
    return versions.map(withTextTime);
  }

  /** The name of a removed flow that has one of these versions. */
  async removedAmong(ids: string[]): Promise<string | undefined> {
    const [row] = await this.db.$queryRaw<{ name: string }[]>`
      SELECT flow.name FROM "Script" script JOIN "Flow" flow USING ("projectId", lineage)
      WHERE script.id = ANY(${ids}::text[]) AND "removedAt" IS NOT NULL LIMIT 1`;
    return row?.name;
  }

  /** Every version that has one of these ids or names, newest first. */
  find(projectId: string, by: 'id' | 'name', values: string[]): Promise<Pick<Script, 'id' | 'name' | 'code'>[]> {
    return this.db.script.findMany({
      where: { projectId, [by]: { in: values } },
      select: { id: true, name: true, code: true },
      orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    });
  }
}
