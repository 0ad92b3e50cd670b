import { createHash } from 'node:crypto';
import {
  type GeneratedFlow,
  type Page,
  type PageRequest,
  type Script,
  type TestCase,
  upgradeFlow,
} from '@maestrosmith/contracts';
import { v7 as timeOrderedId } from 'uuid';
import { type Database, lockProject } from '../database.ts';
import { Prisma, type Script as ScriptRow } from '../generated/client.ts';
import { type NewestScript, newestScripts } from './newest-scripts.ts';

export interface NewVersion {
  code: string;
  engine: string;
  jobId: string;
}

/** What a script was generated from, and what was said about it then. An edited version inherits it. */
export interface Making {
  provenance: { inputs: string; widgets: string };
  flow: Omit<GeneratedFlow, 'yaml' | 'name'>;
  /** As it was given. Absent in what was stored before the workbench. */
  testCase?: TestCase;
}

export type KnownRow = Pick<ScriptRow, 'id' | 'name' | 'code' | 'version' | 'engine' | 'edited' | 'made'>;
export type KnownScript = Omit<KnownRow, 'made'> & { made?: Making };

/** Where a script's text came from. `flow` is what was said of the generated text, which an edited one no longer is. */
export interface Descent {
  edited: boolean;
  made?: Pick<Making, 'flow' | 'testCase'>;
}

export interface NewScript extends NewVersion {
  projectId: string;
  name: string;
  testCaseId: string | undefined;
  /** What makes it a version of an earlier script where there is no case id: its title or description. */
  origin: string;
  made?: Making;
}

export interface ScriptFilter extends PageRequest {
  projectId: string;
  testCaseId?: string;
}

export function lineageOf(testCaseId: string | undefined, origin: string): string {
  return testCaseId ? `case:${testCaseId}` : `text:${createHash('sha256').update(origin).digest('hex')}`;
}

function readMaking(stored: string): Making {
  const { provenance, flow, testCase } = JSON.parse(stored) as Making;
  return { provenance, flow: upgradeFlow(flow) as Making['flow'], testCase };
}

export function toKnown({ id, name, code, version, engine, edited, made }: KnownRow): KnownScript {
  return { id, name, code, version, engine, edited, made: made === null ? undefined : readMaking(made) };
}

type Version = NewVersion &
  Pick<ScriptRow, 'projectId' | 'name' | 'testCaseId' | 'lineage'> & { edited?: boolean; made?: string };

export function newScriptId(): string {
  return timeOrderedId();
}

export function versionOf({ origin, testCaseId, made, ...script }: NewScript): Version {
  const lineage = lineageOf(testCaseId, origin);
  return { ...script, testCaseId: testCaseId ?? null, lineage, made: made && JSON.stringify(made) };
}

/** Adds a script's next version. It ends in a SELECT list, so a FROM can make it depend on something. */
export function insertion(id: string, { projectId, lineage, ...version }: Version): Prisma.Sql {
  return Prisma.sql`
    INSERT INTO "Script" (id, "projectId", lineage, name, code, "testCaseId", engine, "jobId", edited, made, "createdAt", version)
    SELECT ${id}, ${projectId}, ${lineage}, ${version.name}, ${version.code}, ${version.testCaseId}, ${version.engine},
      ${version.jobId}, ${version.edited ?? false}, ${version.made}, ${new Date()},
      (SELECT coalesce(max(version), 0) + 1 FROM "Script" WHERE "projectId" = ${projectId} AND lineage = ${lineage})`;
}

function toScript({ lineage: _lineage, edited: _edited, made: _made, createdAt, ...script }: ScriptRow): Script {
  return { ...script, createdAt: createdAt.toISOString() };
}

/** Scripts are never overwritten: each save adds a version. Saves belong in a transaction. */
export class Scripts {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  add(script: NewScript): Promise<Script> {
    return this.append(versionOf(script));
  }

  /** `files` takes the place of the step files that the script was generated with. */
  async addVersionOf(id: string, version: NewVersion, files?: GeneratedFlow['files']): Promise<Script> {
    const { projectId, name, testCaseId, lineage, ...row } = await this.db.script.findUniqueOrThrow({ where: { id } });
    const making = files && row.made !== null ? readMaking(row.made) : undefined;
    const made = making ? JSON.stringify({ ...making, flow: { ...making.flow, files } }) : (row.made ?? undefined);
    return this.append({ projectId, name, testCaseId, lineage, made, ...version, edited: true });
  }

  /** A version that was generated again, and so is no edit. */
  async addGeneratedVersionOf(id: string, version: NewVersion, made: Making): Promise<Script> {
    const { projectId, name, testCaseId, lineage } = await this.db.script.findUniqueOrThrow({ where: { id } });
    return this.append({ projectId, name, testCaseId, lineage, made: JSON.stringify(made), ...version });
  }

  /** The newest version of a script. In a transaction it stays the newest until the end. */
  async newestOf(id: string): Promise<Script> {
    const { projectId, lineage } = await this.db.script.findUniqueOrThrow({ where: { id } });
    await lockProject(this.db, projectId);
    const where = { projectId, lineage };
    return toScript(await this.db.script.findFirstOrThrow({ where, orderBy: { version: 'desc' } }));
  }

  newest(projectId: string): Promise<NewestScript[]> {
    return newestScripts(this.db, projectId);
  }

  /** By the id of any version, that of the script's newest. */
  async newestIds(ids: string[]): Promise<Map<string, string>> {
    const rows = await this.db.$queryRaw<{ given: string; id: string }[]>`
      SELECT DISTINCT ON (old.id) old.id AS given, script.id FROM "Script" old JOIN "Script" script USING ("projectId", lineage)
      WHERE old.id = ANY(${ids}::text[]) ORDER BY old.id, script.version DESC`;
    return new Map(rows.map(({ given, id }) => [given, id]));
  }

  /** The newest version of each of these lineages. */
  async newestIn(projectId: string, lineages: string[]): Promise<Map<string, KnownScript>> {
    const rows = await this.db.$queryRaw<(KnownRow & { lineage: string })[]>`
      SELECT DISTINCT ON (lineage) lineage, id, name, code, version, engine, edited, made FROM "Script"
      WHERE "projectId" = ${projectId} AND lineage = ANY(${lineages}::text[]) ORDER BY lineage, version DESC`;
    return new Map(rows.map((row) => [row.lineage, toKnown(row)]));
  }

  /** These scripts with their descent. What was said of one from a description is only in the result of its job. */
  async withDescent<Row extends { id: string }>(scripts: Row[]): Promise<(Row & Descent)[]> {
    const rows = await this.db.$queryRaw<{ id: string; edited: boolean; made: string | null; result: string | null }[]>`
      SELECT script.id, edited, made, job.result FROM "Script" script
      LEFT JOIN "Job" job ON made IS NULL AND job.id = script."jobId" AND job.kind = 'generate'
      WHERE script.id = ANY(${scripts.map(({ id }) => id)}::text[])`;
    const byId = new Map(rows.map((row) => [row.id, row]));
    return scripts.map((script) => {
      const { edited = false, made, result } = byId.get(script.id) ?? {};
      if (made) return { ...script, edited, made: readMaking(made) };
      return {
        ...script,
        edited,
        ...(result && { made: { flow: upgradeFlow(JSON.parse(result)) as Making['flow'] } }),
      };
    });
  }

  /** The name that each script began with, in the order in which they were asked for. Job ids sort by time. */
  firstNames(projectId: string): Promise<{ lineage: string; name: string }[]> {
    return this.db.$queryRaw`
      SELECT lineage, name FROM "Script" WHERE "projectId" = ${projectId} AND version = 1
      ORDER BY split_part("jobId", '_', 1) COLLATE "C", length("jobId"), "jobId" COLLATE "C"`;
  }

  async get(id: string): Promise<Script | undefined> {
    const row = await this.db.script.findUnique({ where: { id } });
    return row ? toScript(row) : undefined;
  }

  /** By a script's id, the files of the step book that it was generated with. */
  async filesOf(ids: string[]): Promise<Map<string, GeneratedFlow['files']>> {
    const rows = await this.db.$queryRaw<{ id: string; made: string }[]>`
      SELECT id, made FROM "Script" WHERE id = ANY(${ids}::text[]) AND strpos(made, '"files":{"') > 0`;
    return new Map(rows.map(({ id, made }) => [id, readMaking(made).flow.files]));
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

  private async append(version: Version): Promise<Script> {
    await lockProject(this.db, version.projectId);
    const [row] = await this.db.$queryRaw<[ScriptRow]>`${insertion(newScriptId(), version)} RETURNING *`;
    return toScript(row);
  }
}
