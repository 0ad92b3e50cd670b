import type { StoredArtifact } from '@maestrosmith/contracts';
import type { Database } from './database.ts';

/** The screenshots and other files that jobs leave. */
export class Artifacts {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** A second file of the same name replaces the first. */
  async save(jobId: string, name: string, contentType: string, bytes: Uint8Array): Promise<void> {
    const file = { contentType, size: bytes.length, content: bytes as Uint8Array<ArrayBuffer> };
    await this.db.artifact.upsert({
      where: { jobId_name: { jobId, name } },
      create: { jobId, name, ...file },
      update: file,
      select: { name: true },
    });
  }

  list(jobId: string): Promise<StoredArtifact[]> {
    return this.db.artifact.findMany({
      where: { jobId },
      orderBy: { name: 'asc' },
      select: { name: true, contentType: true, size: true },
    });
  }

  async get(jobId: string, name: string): Promise<(StoredArtifact & { content: Uint8Array }) | undefined> {
    const where = { jobId_name: { jobId, name } };
    return (await this.db.artifact.findUnique({ where, omit: { jobId: true } })) ?? undefined;
  }
}
