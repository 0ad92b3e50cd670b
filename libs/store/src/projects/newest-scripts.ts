import type { Script } from '@maestrosmith/contracts';
import type { Database } from '../database.ts';

export type NewestScript = Pick<Script, 'id' | 'name' | 'code' | 'testCaseId'>;

/** The newest version of each of a project's scripts, by name, and then the latest saved first. */
export function newestScripts(db: Database, projectId: string): Promise<NewestScript[]> {
  return db.$queryRaw<NewestScript[]>`
    SELECT id, name, code, "testCaseId" FROM (
      SELECT DISTINCT ON (lineage) * FROM "Script" WHERE "projectId" = ${projectId} ORDER BY lineage, version DESC
    ) AS newest
    ORDER BY name, "createdAt" DESC, id DESC`;
}
