import type { TestCase } from '@maestrosmith/contracts';
import { v7 as timeOrderedId } from 'uuid';
import { type Database, ensureProject, lockProject } from '../database.ts';
import { Prisma } from '../generated/client.ts';
import { type Making, readMaking } from './making.ts';

const ROWS_AT_A_TIME = 1000;
/** A migration marks the flows whose case has yet to be read out of their script. */
const UNREAD = 'unread';
/** More flows than this under one mark say nothing about which is meant. */
const MAX_PER_MARK = 100;

export interface NewVersion {
  code: string;
  engine: string;
  jobId: string;
}

/** All of a version but its number and name, which are its flow's. */
export interface Version extends NewVersion {
  testCaseId: string | null;
  edited: boolean;
  healed: boolean;
  made?: Making;
}

export interface NewestVersion extends Version {
  id: string;
  version: number;
  /** The text as it was generated, if it was. */
  generated?: string;
}

/** The case by which a flow is known. */
export interface Identity {
  key: string;
  testCase?: TestCase;
  source?: string;
}

export interface FlowState extends Identity {
  projectId: string;
  name: string;
  removed: boolean;
  revision: number;
  askedAt?: Date;
  offer?: Making;
  /** Absent until its case has been made. */
  newest?: NewestVersion;
}

export interface NewFlow extends Identity {
  name: string;
  marks: string[];
  askedAt: Date;
  scriptId: string;
  version: Version;
}

export function newScriptId(): string {
  return timeOrderedId();
}

/** What is left out stays as it is. */
export interface FlowChange {
  version?: Version;
  askedAt?: Date;
  offer?: Making | null;
}

type Row = Omit<FlowState, 'testCase' | 'source' | 'askedAt' | 'offer' | 'newest'> &
  Omit<NewestVersion, 'id' | 'made' | 'generated'> &
  Record<'id' | 'made' | 'generated' | 'testCase' | 'source' | 'offer', string | null> & { askedAt: Date | null };

function identityOf({ key, testCase, source }: Pick<Row, 'key' | 'testCase' | 'source'>): Identity {
  return { key, testCase: testCase ? (JSON.parse(testCase) as TestCase) : undefined, source: source ?? undefined };
}

function stateOf(row: Row): FlowState {
  const { projectId, name, removed, revision, id, version, code, engine, jobId, testCaseId, edited, healed } = row;
  const made = row.made === null ? undefined : readMaking(row.made);
  const generated = made && (edited ? (made.yaml ?? row.generated ?? undefined) : code);
  return {
    ...identityOf(row),
    projectId,
    name,
    removed,
    revision,
    askedAt: row.askedAt ?? undefined,
    offer: row.offer === null ? undefined : readMaking(row.offer),
    newest: id === null ? undefined : { id, version, code, engine, jobId, testCaseId, edited, healed, made, generated },
  };
}

function nameKeyOf(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/**
 * The steps of a statement that changes a flow, if nobody has since `state` was read. They follow a step named `open`
 * that gives the project's id, and `changed` has a row if they did.
 */
export function changeSteps(state: FlowState, { version, askedAt, offer }: FlowChange): Prisma.Sql {
  const id = version ? newScriptId() : null;
  const changed = Prisma.sql`changed AS (
    UPDATE "Flow" SET revision = revision + 1, "newestId" = coalesce(${id}::text, "newestId"),
      "askedAt" = greatest("askedAt", ${askedAt ?? null}::timestamptz),
      offer = CASE WHEN ${offer === undefined}::boolean THEN offer ELSE ${offer ? JSON.stringify(offer) : null}::text END
    WHERE "projectId" = (SELECT id FROM open) AND lineage = ${state.key} AND revision = ${state.revision}
    RETURNING "projectId", lineage, name, "newestId"
  )`;
  return version ? Prisma.sql`${changed}, ${addition(version, (state.newest?.version ?? 0) + 1)}` : changed;
}

/** As `changeSteps`, for a new flow with its first version. There is no row if its name is taken. */
export function openingSteps({ key, name, testCase, source, marks, scriptId, askedAt, version }: NewFlow): Prisma.Sql {
  return Prisma.sql`changed AS (
    INSERT INTO "Flow" ("projectId", lineage, name, "nameKey", "testCase", source, marks, "newestId", "askedAt", revision)
    SELECT id, ${key}, ${name}, ${nameKeyOf(name)}, ${JSON.stringify(testCase)}, ${source ?? null}::text, ${marks}::text[], ${scriptId}, ${askedAt}, 1
    FROM open ON CONFLICT DO NOTHING RETURNING "projectId", lineage, name, "newestId"
  ), ${addition(version, 1)}`;
}

function addition(version: Version, number: number): Prisma.Sql {
  const { code, testCaseId, engine, jobId, edited, healed, made } = version;
  return Prisma.sql`added AS (
    INSERT INTO "Script" (id, "projectId", lineage, name, version, code, "testCaseId", engine, "jobId", edited, healed, made, "createdAt")
    SELECT "newestId", "projectId", lineage, name, ${number}::int, ${code}, ${testCaseId}::text, ${engine},
      ${jobId}, ${edited}, ${healed}, ${made ? JSON.stringify(made) : null}::text, ${new Date()}
    FROM changed
  )`;
}

/** A project's flows. Whoever opens, names or removes one holds the project's lock. */
export class Flows {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** In a transaction, nobody else changes a flow of the project until its end. */
  async lock(projectId: string): Promise<void> {
    await ensureProject(this.db, projectId);
    await lockProject(this.db, projectId);
  }

  async get(projectId: string, key: string): Promise<FlowState | undefined> {
    return (await this.read(Prisma.sql`flow."projectId" = ${projectId} AND flow.lineage = ${key}`))[0];
  }

  async among(projectId: string, keys: string[]): Promise<Map<string, FlowState>> {
    const found = await this.read(Prisma.sql`flow."projectId" = ${projectId} AND flow.lineage = ANY(${keys}::text[])`);
    return new Map(found.map((state) => [state.key, state]));
  }

  /** Those that have a script, the removed ones too, by name. */
  all(projectId: string): Promise<FlowState[]> {
    return this.read(
      Prisma.sql`flow."projectId" = ${projectId} AND "newestId" IS NOT NULL ORDER BY flow.name COLLATE "C", flow.lineage`,
    );
  }

  async named(projectId: string, name: string): Promise<FlowState | undefined> {
    return (await this.read(Prisma.sql`flow."projectId" = ${projectId} AND "nameKey" = ${nameKeyOf(name)}`))[0];
  }

  /** Those of these names that have an offer. */
  offered(projectId: string, names: string[]): Promise<FlowState[]> {
    return this.read(
      Prisma.sql`flow."projectId" = ${projectId} AND "nameKey" = ANY(${names.map(nameKeyOf)}::text[]) AND offer IS NOT NULL`,
    );
  }

  /** By the id of any of its versions. */
  async ofScript(id: string): Promise<FlowState | undefined> {
    const where = Prisma.sql`(flow."projectId", flow.lineage) = (SELECT "projectId", lineage FROM "Script" WHERE id = ${id})`;
    return (await this.read(where))[0];
  }

  unread(projectId: string): Promise<FlowState[]> {
    return this.read(Prisma.sql`flow."projectId" = ${projectId} AND marks && ARRAY[${UNREAD}]::text[]`);
  }

  /**
   * Of all flows that have a case or are unread, or of those that are unread or have one of `marks`.
   * One that is removed or has an offer may lag behind the case that was last sent for it.
   */
  async identities(
    projectId: string,
    marks?: string[],
  ): Promise<(Identity & { askedAt?: Date; isUnread: boolean; mayLag: boolean })[]> {
    const among = marks
      ? Prisma.sql`(
          SELECT DISTINCT flow.* FROM unnest(${[UNREAD, ...marks]}::text[]) AS mark, LATERAL (
            -- The OFFSET keeps the planner on the index of marks, where a LIMIT would have it scan the table.
            SELECT * FROM (SELECT * FROM "Flow" WHERE marks && ARRAY[mark] OFFSET 0) AS any_project
            WHERE "projectId" = ${projectId} LIMIT ${MAX_PER_MARK}
          ) AS flow
        ) AS marked`
      : Prisma.sql`"Flow" WHERE "projectId" = ${projectId}`;
    const rows = await this.db.$queryRaw<
      (Pick<Row, 'key' | 'testCase' | 'source' | 'askedAt'> & { isUnread: boolean; mayLag: boolean })[]
    >`
      SELECT lineage AS key, "testCase", source, "askedAt", ${UNREAD} = ANY(marks) AS "isUnread",
        offer IS NOT NULL OR "removedAt" IS NOT NULL AS "mayLag"
      FROM ${among}
      ORDER BY length(name), name, lineage`;
    return rows.map((row) => ({
      ...identityOf(row),
      askedAt: row.askedAt ?? undefined,
      isUnread: row.isUnread,
      mayLag: row.mayLag,
    }));
  }

  /** The names in use that begin with `start`. */
  async names(projectId: string, start = ''): Promise<string[]> {
    const rows = await this.db.$queryRaw<{ name: string }[]>`
      SELECT name FROM "Flow" WHERE "projectId" = ${projectId} AND starts_with("nameKey", ${nameKeyOf(start)})`;
    return rows.map(({ name }) => name);
  }

  /** Records the case of each. One with a `name` is a new flow. */
  async identify(projectId: string, flows: (Identity & { marks: string[]; name?: string })[]): Promise<void> {
    for (let from = 0; from < flows.length; from += ROWS_AT_A_TIME) {
      const rows = flows.slice(from, from + ROWS_AT_A_TIME);
      await this.db.$executeRaw`
        INSERT INTO "Flow" ("projectId", lineage, name, "nameKey", "testCase", source, marks)
        SELECT ${projectId}, key, name, nullif(name_key, ''), nullif(test_case, ''), nullif(source, ''), string_to_array(marks, ' ')
        FROM unnest(
          ${rows.map(({ key }) => key)}::text[], ${rows.map(({ name = '' }) => name)}::text[],
          ${rows.map(({ name = '' }) => nameKeyOf(name))}::text[],
          ${rows.map(({ testCase }) => JSON.stringify(testCase) ?? '')}::text[],
          ${rows.map(({ source = '' }) => source)}::text[], ${rows.map(({ marks }) => marks.join(' '))}::text[]
        ) AS given(key, name, name_key, test_case, source, marks)
        ON CONFLICT ("projectId", lineage)
        DO UPDATE SET "testCase" = excluded."testCase", source = excluded.source, marks = excluded.marks`;
    }
  }

  /** Puts it into the suite under this name. */
  async place({ projectId, key }: FlowState, name: string): Promise<void> {
    await this.db.$executeRaw`
      UPDATE "Flow" SET name = ${name}, "nameKey" = ${nameKeyOf(name)}, "removedAt" = NULL, revision = revision + 1
      WHERE "projectId" = ${projectId} AND lineage = ${key}`;
  }

  async remove({ projectId, key }: FlowState): Promise<void> {
    await this.db.$executeRaw`
      UPDATE "Flow" SET "nameKey" = NULL, "removedAt" = now(), revision = revision + 1
      WHERE "projectId" = ${projectId} AND lineage = ${key}`;
  }

  /** `state` was read under the project's lock. Gives the flow as it is then. */
  async change(state: FlowState, change: FlowChange): Promise<FlowState> {
    const { projectId, key } = state;
    const rows = await this.db.$queryRaw<unknown[]>`
      WITH open AS (SELECT ${projectId}::text AS id), ${changeSteps(state, change)} SELECT 1 FROM changed`;
    const changed = rows.length > 0 && (await this.get(projectId, key));
    if (!changed) throw new Error(`Flow ${key} was read without its project's lock`);
    return changed;
  }

  private async read(where: Prisma.Sql): Promise<FlowState[]> {
    const rows = await this.db.$queryRaw<Row[]>`
      SELECT flow."projectId", flow.lineage AS key, flow.name, "removedAt" IS NOT NULL AS removed, revision, "askedAt", offer,
        "testCase", source, script.id, version, code, engine, "jobId", "testCaseId", edited, healed, made,
        CASE WHEN edited THEN (
          SELECT code FROM "Script" WHERE "projectId" = flow."projectId" AND lineage = flow.lineage AND NOT edited
          ORDER BY version DESC LIMIT 1
        ) END AS generated
      FROM "Flow" flow LEFT JOIN "Script" script ON script.id = "newestId" WHERE ${where}`;
    return rows.map(stateOf);
  }
}
