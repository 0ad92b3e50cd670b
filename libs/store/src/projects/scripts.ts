import {
  type GeneratedFlow,
  MaestroSmithError,
  type Page,
  type PageRequest,
  type Script,
} from '@maestrosmith/contracts';
import { type Database, lockProject } from '../database.ts';
import { Prisma, type Script as ScriptRow } from '../generated/client.ts';
import { Flows, type NewVersion } from './flows.ts';
import { type Making, readMaking } from './making.ts';

export type NewestScript = Pick<Script, 'id' | 'name' | 'code' | 'testCaseId'>;
type KnownRow = Pick<ScriptRow, 'id' | 'name' | 'code' | 'version' | 'engine' | 'edited' | 'made'>;
export type KnownScript = Omit<KnownRow, 'made'> & { made?: Making };

/** Where a script's text came from. `flow` is what was said of the generated text, which an edited one no longer is. */
export interface Descent {
  edited: boolean;
  healed: boolean;
  made?: Pick<Making, 'flow' | 'testCase'>;
}

export interface ScriptFilter extends PageRequest {
  projectId: string;
  testCaseId?: string;
  current?: boolean;
}

export function toKnown({ id, name, code, version, engine, edited, made }: KnownRow): KnownScript {
  return { id, name, code, version, engine, edited, made: made === null ? undefined : readMaking(made) };
}

function toScript({
  lineage: _lineage,
  edited: _edited,
  healed: _healed,
  made: _made,
  createdAt,
  ...script
}: ScriptRow): Script {
  return { ...script, createdAt: createdAt.toISOString() };
}

/** Scripts are never overwritten: each save adds a version. Saves belong in a transaction. */
export class Scripts {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** An edit, or with `healed` a heal. `files` takes the place of the step files that the script was generated with. */
  async addVersionOf(
    id: string,
    { healed = false, ...text }: NewVersion & { healed?: boolean },
    files?: GeneratedFlow['files'],
  ): Promise<Script> {
    const { projectId, name } = await this.newestOf(id);
    const flows = new Flows(this.db);
    const state = await flows.ofScript(id);
    if (!state?.newest || state.removed)
      throw new MaestroSmithError(
        'CONFLICT',
        `Nothing was saved: ${name} was removed from ${projectId}. Restore it first.`,
      );
    const { testCaseId, made: before } = state.newest;
    const made = before && files ? { ...before, flow: { ...before.flow, files } } : before;
    await flows.change(state, { version: { ...text, testCaseId, made, edited: true, healed }, askedAt: new Date() });
    return this.newestOf(id);
  }

  /** The newest version of a script. In a transaction it stays the newest until the end. */
  async newestOf(id: string): Promise<Script> {
    const { projectId, lineage } = await this.db.script.findUniqueOrThrow({ where: { id } });
    await lockProject(this.db, projectId);
    const where = { projectId, lineage };
    return toScript(await this.db.script.findFirstOrThrow({ where, orderBy: { version: 'desc' } }));
  }

  /** The newest version of each flow in the suite, by name. */
  newest(projectId: string): Promise<NewestScript[]> {
    return this.db.$queryRaw`
      SELECT script.id, script.name, code, "testCaseId" FROM "Flow" flow JOIN "Script" script ON script.id = "newestId"
      WHERE flow."projectId" = ${projectId} AND "removedAt" IS NULL ORDER BY script.name`;
  }

  /** By the id of any version, that of the script's newest. */
  async newestIds(ids: string[]): Promise<Map<string, string>> {
    const rows = await this.db.$queryRaw<{ given: string; id: string }[]>`
      SELECT DISTINCT ON (old.id) old.id AS given, script.id FROM "Script" old JOIN "Script" script USING ("projectId", lineage)
      WHERE old.id = ANY(${ids}::text[]) ORDER BY old.id, script.version DESC`;
    return new Map(rows.map(({ given, id }) => [given, id]));
  }

  async withDescent<Row extends { id: string }>(scripts: Row[]): Promise<(Row & Descent)[]> {
    const rows = await this.db.$queryRaw<{ id: string; edited: boolean; healed: boolean; made: string | null }[]>`
      SELECT id, edited, healed, made FROM "Script" WHERE id = ANY(${scripts.map(({ id }) => id)}::text[])`;
    const byId = new Map(rows.map((row) => [row.id, row]));
    return scripts.map((script) => {
      const { edited = false, healed = false, made } = byId.get(script.id) ?? {};
      return { ...script, edited, healed, ...(made && { made: readMaking(made) }) };
    });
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

  async list({ projectId, testCaseId = '', current = false, limit, offset }: ScriptFilter): Promise<Page<Script>> {
    const matching = Prisma.sql`"Script" WHERE "projectId" = ${projectId}
      ${testCaseId ? Prisma.sql`AND "testCaseId" = ${testCaseId}` : Prisma.empty}
      ${current ? Prisma.sql`AND id IN (SELECT "newestId" FROM "Flow" WHERE "projectId" = ${projectId} AND "removedAt" IS NULL)` : Prisma.empty}`;
    const rows = await this.db.$queryRaw<ScriptRow[]>`
      SELECT * FROM ${matching} ORDER BY "createdAt" DESC, id DESC LIMIT ${limit} OFFSET ${offset}`;
    const [{ total }] = await this.db.$queryRaw<[{ total: number }]>`SELECT count(*)::int AS total FROM ${matching}`;
    return { data: rows.map(toScript), total };
  }
}
