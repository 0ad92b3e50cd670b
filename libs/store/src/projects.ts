import type { GitLabSource, ProjectConfig } from '@maestrosmith/contracts';
import { type Database, ensureProject } from './database.ts';
import type { Vault } from './vault.ts';

export class Projects {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async saveConfig(id: string, { enabled, defaultAppId, gitlab }: ProjectConfig, vault: Vault): Promise<void> {
    const { accessToken, ...source } = gitlab;
    const data = { enabled, defaultAppId, gitlab: JSON.stringify(source), gitlabToken: vault.seal(accessToken, id) };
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
}
