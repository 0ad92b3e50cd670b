import { createHash } from 'node:crypto';
import type { Page, PageRequest, Script } from '@maestrosmith/contracts';
import { type Database, lockProject } from './database.ts';
import type { Script as ScriptRow } from './generated/client.ts';

export interface NewVersion {
  code: string;
  engine: string;
  jobId: string;
}

export interface NewScript extends NewVersion {
  projectId: string;
  name: string;
  testCaseId: string | undefined;
  /** What makes it a version of an earlier script where there is no case id: its title or description. */
  origin: string;
}

export interface ScriptFilter extends PageRequest {
  projectId: string;
  testCaseId?: string;
}

function toScript({ lineage: _lineage, createdAt, ...script }: ScriptRow): Script {
  return { ...script, createdAt: createdAt.toISOString() };
}

/** Scripts are never overwritten: each save adds a version. Saves belong in a transaction. */
export class Scripts {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  add({ origin, testCaseId, ...script }: NewScript): Promise<Script> {
    const lineage = testCaseId ? `case:${testCaseId}` : `text:${createHash('sha256').update(origin).digest('hex')}`;
    return this.append({ ...script, testCaseId: testCaseId ?? null, lineage });
  }

  async addVersionOf(id: string, version: NewVersion): Promise<Script> {
    const { projectId, name, testCaseId, lineage } = await this.db.script.findUniqueOrThrow({ where: { id } });
    return this.append({ projectId, name, testCaseId, lineage, ...version });
  }

  /** The newest version of a script. In a transaction it stays the newest until the end. */
  async newestOf(id: string): Promise<Script> {
    const { projectId, lineage } = await this.db.script.findUniqueOrThrow({ where: { id } });
    await lockProject(this.db, projectId);
    const where = { projectId, lineage };
    return toScript(await this.db.script.findFirstOrThrow({ where, orderBy: { version: 'desc' } }));
  }

  async get(id: string): Promise<Script | undefined> {
    const row = await this.db.script.findUnique({ where: { id } });
    return row ? toScript(row) : undefined;
  }

  async list({ limit, offset, ...where }: ScriptFilter): Promise<Page<Script>> {
    const rows = await this.db.script.findMany({
      where,
      orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
      take: limit,
      skip: offset,
    });
    return { data: rows.map(toScript), total: await this.db.script.count({ where }) };
  }

  private async append(
    data: NewVersion & Pick<ScriptRow, 'projectId' | 'name' | 'testCaseId' | 'lineage'>,
  ): Promise<Script> {
    const { projectId, lineage } = data;
    await lockProject(this.db, projectId);
    const { _max } = await this.db.script.aggregate({ where: { projectId, lineage }, _max: { version: true } });
    return toScript(await this.db.script.create({ data: { ...data, version: (_max.version ?? 0) + 1 } }));
  }
}
