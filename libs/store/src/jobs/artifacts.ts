import type { StoredArtifact } from '@maestrosmith/contracts';
import type { Database } from '../database.ts';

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

  /** With those of the job's parts, each in a folder of the part's name. */
  async list(jobId: string): Promise<StoredArtifact[]> {
    const parts = await this.db.job.findMany({ where: { parentId: jobId }, select: { id: true, part: true } });
    const folders = new Map(parts.map(({ id, part }) => [id, `${part}/`]));
    const rows = await this.db.artifact.findMany({
      where: { jobId: { in: [jobId, ...folders.keys()] } },
      orderBy: [{ jobId: 'asc' }, { name: 'asc' }],
      omit: { content: true },
    });
    return rows.map(({ jobId: owner, name, ...file }) => ({ name: `${folders.get(owner) ?? ''}${name}`, ...file }));
  }

  async get(jobId: string, name: string): Promise<(StoredArtifact & { content: Uint8Array }) | undefined> {
    const [part = '', ...rest] = name.split('/');
    const child = await this.db.job.findFirst({ where: { parentId: jobId, part }, select: { id: true } });
    const where = { jobId_name: child ? { jobId: child.id, name: rest.join('/') } : { jobId, name } };
    const file = await this.db.artifact.findUnique({ where, omit: { jobId: true } });
    return file ? { ...file, name } : undefined;
  }
}
