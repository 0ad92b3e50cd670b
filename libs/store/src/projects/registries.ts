import { createHash } from 'node:crypto';
import type { Page, PageRequest, RegistryIntake, RegistryVersion } from '@maestrosmith/contracts';
import { type Database, ensureProject, lockProject } from '../database.ts';
import type { Prisma } from '../generated/client.ts';
import { PREPARED } from '../prepared.ts';

export interface StorableRegistry {
  appId: string;
  version: string;
  widgets: unknown[];
}

export interface CurrentRegistry {
  id: string;
  version: string;
  appId: string;
  widgetCount: number;
  fetchedAt: string;
}

/** A sync or an upload that has begun. */
export interface Arrival {
  projectId: string;
  /** Its place in the project's order. */
  turn: number;
  fetchedAt: Date;
}

const SUMMARY = { id: true, version: true, appId: true, widgetCount: true } as const;
const LISTED = { ...SUMMARY, createdAt: true, currentOf: { select: { id: true } } } as const;
const NEWEST_FIRST: Prisma.RegistryVersionOrderByWithRelationInput[] = [{ createdAt: 'desc' }, { id: 'desc' }];

function toVersion({
  currentOf,
  createdAt,
  ...summary
}: Prisma.RegistryVersionGetPayload<{ select: typeof LISTED }>): RegistryVersion {
  return { ...summary, createdAt: createdAt.toISOString(), current: currentOf !== null };
}

export class Registries {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Call it before reading anything that the registry depends on: of two arrivals, the later turn wins. */
  async begin(projectId: string, fetchedAt: Date): Promise<Arrival> {
    await ensureProject(this.db, projectId);
    const { turnsTaken } = await this.db.project.update({
      where: { id: projectId },
      data: { turnsTaken: { increment: 1 } },
      select: { turnsTaken: true },
    });
    return { projectId, turn: turnsTaken, fetchedAt };
  }

  /** Keeps a version and makes it current, unless a later turn has already landed. Call it in a transaction. */
  async save(
    registry: StorableRegistry,
    { projectId, turn, fetchedAt }: Arrival,
  ): Promise<Omit<RegistryIntake, 'changes'>> {
    const { appId, version, widgets } = registry;
    const digest = createHash('sha256')
      .update(JSON.stringify([appId, version, widgets]))
      .digest('hex');
    await lockProject(this.db, projectId);
    const { currentRegistryId, currentTurn } = await this.db.project.findUniqueOrThrow({
      where: { id: projectId },
      select: { currentRegistryId: true, currentTurn: true },
    });
    const { id } =
      (await this.db.registryVersion.findUnique({
        where: { projectId_digest: { projectId, digest } },
        select: { id: true },
      })) ??
      (await this.db.registryVersion.create({
        data: { projectId, digest, appId, version, widgetCount: widgets.length, content: JSON.stringify(registry) },
        select: { id: true },
      }));
    const superseded = turn < currentTurn;
    if (!superseded) {
      await this.db.project.update({
        where: { id: projectId },
        data: { currentRegistryId: id, registryFetchedAt: fetchedAt, currentTurn: turn },
      });
      await this.db.registryVersion.updateMany({ where: { id }, data: { turn } });
    }
    return { versionId: id, previousVersionId: currentRegistryId, superseded };
  }

  async list({ projectId, limit, offset }: PageRequest & { projectId: string }): Promise<Page<RegistryVersion>> {
    const where = { projectId };
    const rows = await this.db.registryVersion.findMany({
      where,
      select: LISTED,
      orderBy: NEWEST_FIRST,
      take: limit,
      skip: offset,
    });
    return { data: rows.map(toVersion), total: await this.db.registryVersion.count({ where }) };
  }

  /** The ids of all versions, the one that was current last first. A rollback makes this differ from their age. */
  async lastCurrentFirst(projectId: string): Promise<string[]> {
    const orderBy = [{ turn: 'desc' as const }, ...NEWEST_FIRST];
    const rows = await this.db.registryVersion.findMany({ where: { projectId }, select: { id: true }, orderBy });
    return rows.map(({ id }) => id);
  }

  /** `ref` is "current", a version's id, the `version` in its file, which names the newest that has it, or "previous". */
  async find(projectId: string, ref: string): Promise<RegistryVersion | undefined> {
    const named = ref === 'current' ? { currentOf: { id: projectId } } : { OR: [{ id: ref }, { version: ref }] };
    const row = await this.db.registryVersion.findFirst({
      where: { projectId, ...named },
      select: LISTED,
      orderBy: NEWEST_FIRST,
    });
    if (row) return toVersion(row);
    const [, previous] = ref === 'previous' ? await this.lastCurrentFirst(projectId) : [];
    return previous === undefined ? undefined : this.find(projectId, previous);
  }

  async current(projectId: string): Promise<CurrentRegistry | undefined> {
    const [row] = await this.db.$queryRaw<(Omit<CurrentRegistry, 'fetchedAt'> & { fetchedAt: Date })[]>`${PREPARED}
      SELECT registry.id, version, "appId", "widgetCount", "registryFetchedAt" AS "fetchedAt"
      FROM "Project" project JOIN "RegistryVersion" registry ON registry.id = "currentRegistryId"
      WHERE project.id = ${projectId} AND "registryFetchedAt" IS NOT NULL`;
    return row && { ...row, fetchedAt: row.fetchedAt.toISOString() };
  }

  async content(id: string): Promise<string> {
    return (await this.db.registryVersion.findUniqueOrThrow({ where: { id }, select: { content: true } })).content;
  }

  /** Leaves one project, or all, without a current registry. Their versions are kept. */
  async dropCurrent(projectId: string | undefined): Promise<void> {
    await this.db.project.updateMany({
      where: { id: projectId },
      data: { currentRegistryId: null, registryFetchedAt: null },
    });
  }
}
