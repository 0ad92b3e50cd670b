import {
  type FlowFilter,
  MaestroSmithError,
  type Page,
  type Script,
  type ScriptVersion,
} from '@maestrosmith/contracts';
import { type Database, ensureProject, lockProject } from '../database.ts';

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
  async list({ projectId, query, limit, offset }: FlowFilter): Promise<Page<FlowRow>> {
    const [{ ids, total } = { ids: [], total: 0 }] = await this.db.$queryRaw<{ ids: string[]; total: number }[]>`
      WITH matching AS (
        SELECT * FROM (
          SELECT DISTINCT ON (lineage) id, name, "testCaseId" FROM "Script"
          WHERE "projectId" = ${projectId} ORDER BY lineage, version DESC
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

  /** Throws if a script has the name. In a transaction it stays free until the end. */
  async claimName(projectId: string, name: string): Promise<void> {
    await ensureProject(this.db, projectId);
    await lockProject(this.db, projectId);
    if ((await this.db.script.count({ where: { projectId, name } })) === 0) return;
    throw new MaestroSmithError('CONFLICT', `This project already has ${name}. Edit that, or choose another name.`);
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
