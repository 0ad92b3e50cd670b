import { createHash } from 'node:crypto';
import { type Database, ensureProject, lockProject } from './database.ts';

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

const SUMMARY = { id: true, version: true, appId: true, widgetCount: true } as const;

export class Registries {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Keeps a version and makes it current, unless a fetch that began later has already landed. Call it in a transaction. */
  async save(projectId: string, registry: StorableRegistry, fetchedAt: Date): Promise<void> {
    const { appId, version, widgets } = registry;
    const digest = createHash('sha256')
      .update(JSON.stringify([appId, version, widgets]))
      .digest('hex');
    await ensureProject(this.db, projectId);
    await lockProject(this.db, projectId);
    const { id } =
      (await this.db.registryVersion.findUnique({
        where: { projectId_digest: { projectId, digest } },
        select: { id: true },
      })) ??
      (await this.db.registryVersion.create({
        data: { projectId, digest, appId, version, widgetCount: widgets.length, content: JSON.stringify(registry) },
        select: { id: true },
      }));
    await this.db.project.updateMany({
      where: { id: projectId, OR: [{ registryFetchedAt: null }, { registryFetchedAt: { lte: fetchedAt } }] },
      data: { currentRegistryId: id, registryFetchedAt: fetchedAt },
    });
  }

  async current(projectId: string): Promise<CurrentRegistry | undefined> {
    const project = await this.db.project.findUnique({
      where: { id: projectId },
      select: { registryFetchedAt: true, currentRegistry: { select: SUMMARY } },
    });
    if (!project?.currentRegistry || !project.registryFetchedAt) return undefined;
    return { ...project.currentRegistry, fetchedAt: project.registryFetchedAt.toISOString() };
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
