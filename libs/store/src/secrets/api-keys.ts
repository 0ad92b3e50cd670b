import { createHash, randomBytes } from 'node:crypto';
import type { ApiKey, KeyRequest, NewApiKey, Page, PageRequest } from '@maestrosmith/contracts';
import type { Database } from '../database.ts';
import type { ApiKey as KeyRow } from '../generated/client.ts';

/** Lets secret scanners find a key, and sign-in tell one from a JWT with no query. */
const PREFIX = 'msk_';
const HINT_CHARS = 10;
const USE_NOTED_EVERY_MS = 60_000;
const DAY_MS = 86_400_000;

/** A key is 256 random bits, so it needs neither salt nor stretching. */
function digestOf(key: string): string {
  return createHash('sha256').update(key).digest('hex');
}

function toKey({ id, name, hint, projectId, readOnly, createdAt, expiresAt, lastUsedAt, revokedAt }: KeyRow): ApiKey {
  return {
    id,
    name,
    hint,
    projectId: projectId ?? undefined,
    readOnly,
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString(),
    lastUsedAt: lastUsedAt?.toISOString(),
    revokedAt: revokedAt?.toISOString(),
  };
}

export class ApiKeys {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async create({ expiresInDays, ...limits }: KeyRequest, now: Date): Promise<NewApiKey> {
    const key = PREFIX + randomBytes(32).toString('base64url');
    const expiresAt = expiresInDays === undefined ? undefined : new Date(now.getTime() + expiresInDays * DAY_MS);
    const data = { ...limits, digest: digestOf(key), hint: key.slice(0, HINT_CHARS), createdAt: now, expiresAt };
    return { ...toKey(await this.db.apiKey.create({ data })), key };
  }

  async list({ limit, offset }: PageRequest): Promise<Page<ApiKey>> {
    const rows = await this.db.apiKey.findMany({ orderBy: { id: 'desc' }, take: limit, skip: offset });
    return { data: rows.map(toKey), total: await this.db.apiKey.count() };
  }

  /** A key that was revoked before stays as it is. */
  async revoke(id: string, now: Date): Promise<ApiKey | undefined> {
    await this.db.apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: now } });
    const row = await this.db.apiKey.findUnique({ where: { id } });
    return row ? toKey(row) : undefined;
  }

  /** The key that a credential is, if it is still good. Read each time, so that revoking works at once everywhere. */
  async use(credential: string, now: Date): Promise<ApiKey | undefined> {
    if (!credential.startsWith(PREFIX)) return undefined;
    const row = await this.db.apiKey.findUnique({ where: { digest: digestOf(credential) } });
    if (!row || row.revokedAt || (row.expiresAt && row.expiresAt <= now)) return undefined;
    if (now.getTime() - (row.lastUsedAt?.getTime() ?? 0) >= USE_NOTED_EVERY_MS)
      await this.db.apiKey.updateMany({ where: { id: row.id }, data: { lastUsedAt: now } });
    return toKey(row);
  }

  /** Those that were revoked or have expired. */
  async lapsedAmong(ids: string[], now: Date): Promise<string[]> {
    const where = { id: { in: ids }, OR: [{ revokedAt: { not: null } }, { expiresAt: { lte: now } }] };
    return (await this.db.apiKey.findMany({ where, select: { id: true } })).map(({ id }) => id);
  }

  async projectOf(kind: 'job' | 'script', id: string): Promise<string | undefined> {
    const query = { where: { id }, select: { projectId: true } } as const;
    return (await (kind === 'job' ? this.db.job.findUnique(query) : this.db.script.findUnique(query)))?.projectId;
  }
}
