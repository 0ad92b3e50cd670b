import type { GitLabSource, Lessons, ProjectConfig } from '@maestrosmith/contracts';
import { type Database, ensureProject, lockProject } from '../database.ts';
import type { Vault } from '../secrets/vault.ts';

/** What is left out stays, and null removes. */
interface ConfigChange {
  enabled?: boolean;
  defaultAppId?: string | null;
  gitlab?: ProjectConfig['gitlab'] | null;
}

export class Projects {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async saveConfig(id: string, { enabled, defaultAppId, gitlab }: ConfigChange, vault: Vault): Promise<void> {
    const data = {
      enabled,
      defaultAppId,
      gitlab: gitlab && JSON.stringify({ ...gitlab, accessToken: undefined }),
      gitlabToken: gitlab && vault.seal(gitlab.accessToken, id),
    };
    await ensureProject(this.db, id);
    await this.db.project.update({ where: { id }, data });
  }

  async config(id: string, vault: Vault): Promise<ProjectConfig | undefined> {
    const project = await this.db.project.findUnique({ where: { id } });
    if (!project?.gitlab || !project.gitlabToken) return undefined;
    const gitlab = {
      ...(JSON.parse(project.gitlab) as GitLabSource),
      accessToken: vault.open(project.gitlabToken, id),
    };
    return { enabled: project.enabled, defaultAppId: project.defaultAppId ?? '', gitlab };
  }

  /** Where the project's registry comes from, without the token. Nothing if sync is not set up, or is disabled. */
  async enabledSource(id: string): Promise<GitLabSource | undefined> {
    const project = await this.db.project.findUnique({ where: { id, enabled: true }, select: { gitlab: true } });
    return project?.gitlab ? (JSON.parse(project.gitlab) as GitLabSource) : undefined;
  }

  /** In a transaction, nobody else saves a script or the step book until its end. */
  lock(id: string): Promise<void> {
    return lockProject(this.db, id);
  }

  async saveStepBook(id: string, lessons: Lessons): Promise<void> {
    await ensureProject(this.db, id);
    await this.db.project.update({ where: { id }, data: { stepBook: JSON.stringify(lessons) } });
  }

  /** Empty for a project that has none. */
  async stepBook(id: string): Promise<Lessons> {
    const project = await this.db.project.findUnique({ where: { id }, select: { stepBook: true } });
    return JSON.parse(project?.stepBook ?? '{}') as Lessons;
  }

  /** What was pushed beside the flows and the step book, by path. */
  async suiteFiles(id: string): Promise<Record<string, string>> {
    const [row] = await this.db.$queryRaw<
      { files: string | null }[]
    >`SELECT "suiteFiles" AS files FROM "Project" WHERE id = ${id}`;
    return JSON.parse(row?.files ?? '{}') as Record<string, string>;
  }

  async saveSuiteFiles(id: string, files: Record<string, string>): Promise<void> {
    await this.db.$executeRaw`UPDATE "Project" SET "suiteFiles" = ${JSON.stringify(files)} WHERE id = ${id}`;
  }

  async saveWebhookSecret(id: string, secret: string, vault: Vault): Promise<void> {
    await ensureProject(this.db, id);
    await this.db.project.update({ where: { id }, data: { webhookHash: vault.verifier(secret, id) } });
  }

  async dropWebhookSecret(id: string): Promise<void> {
    await this.db.project.updateMany({ where: { id }, data: { webhookHash: null } });
  }

  /** False for a project that has no secret. */
  async isWebhookSecret(id: string, given: string, vault: Vault): Promise<boolean> {
    const project = await this.db.project.findUnique({ where: { id }, select: { webhookHash: true } });
    return vault.matches(project?.webhookHash ?? '', given, id);
  }
}
