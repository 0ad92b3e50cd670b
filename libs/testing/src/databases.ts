import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { Redis } from 'ioredis';
import pg from 'pg';
import { ROOT } from './root.ts';
import type { ServerUrls } from './servers.ts';

const TEMPLATE = 'migrated';
const KEPT_TEMPLATES = path.join(ROOT, 'node_modules', '.cache', 'maestrosmith');
/** What decides the content of an embedded database: our migrations, and the versions of PGlite and BullMQ. */
const TEMPLATE_SOURCES = ['prisma/migrations', 'libs/store/src/embedded'];
const TEMPLATE_PACKAGES = ['@electric-sql/pglite', 'bullmq'];

async function createDatabase(serverUrl: string, name: string, template = 'template0'): Promise<string> {
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(`CREATE DATABASE ${name} TEMPLATE ${template}`).finally(() => client.end());
  return serverUrl.replace(/postgres$/, name);
}

/** Migrates one database on the server, of which `ownDatabases` then hands out copies. */
export async function withTemplate({ redisUrl, databaseUrl }: ServerUrls): Promise<ServerUrls> {
  const { openStore } = await import('@maestrosmith/store');
  const store = await openStore(await createDatabase(databaseUrl, TEMPLATE));
  await store.close();
  return { redisUrl, databaseUrl, template: TEMPLATE };
}

/** The settings for a database with no rows on each of the shared servers. It has no tables if there is no template. */
export async function ownDatabases({ redisUrl, databaseUrl, template }: ServerUrls): Promise<Record<string, string>> {
  const redis = new Redis(redisUrl);
  const number = await redis.incr('databases-handed-out');
  redis.disconnect();
  return {
    REDIS_URL: `${redisUrl}/${number}`,
    DATABASE_URL: await createDatabase(databaseUrl, `test_${number}`, template),
  };
}

function templateDigest(): string {
  const sources = TEMPLATE_SOURCES.flatMap((folder) =>
    readdirSync(path.join(ROOT, folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => path.join(entry.parentPath, entry.name)),
  );
  const manifests = TEMPLATE_PACKAGES.map((name) => path.join(ROOT, 'node_modules', name, 'package.json'));
  const hash = createHash('sha256');
  for (const file of [...sources, ...manifests].sort()) hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}

async function migrateEmbedded(dataDir: string): Promise<void> {
  const { readSettings } = await import('@maestrosmith/contracts');
  const { createLogger, openInfrastructure } = await import('@maestrosmith/jobs');
  const { openEmbeddedDatabase } = await import('@maestrosmith/store');
  const database = await openEmbeddedDatabase(dataDir);
  const settings = readSettings({ DATABASE_URL: database.url });
  // The queues have tables of their own.
  const infrastructure = await openInfrastructure(settings, createLogger(settings));
  await infrastructure.close();
  await database.close();
}

/** A data folder with a migrated embedded database. Making one takes many seconds, so it is kept between runs. */
export async function embeddedTemplate(): Promise<string> {
  const folder = path.join(KEPT_TEMPLATES, `embedded-${templateDigest()}`);
  if (existsSync(folder)) return folder;
  mkdirSync(KEPT_TEMPLATES, { recursive: true });
  const draft = mkdtempSync(path.join(KEPT_TEMPLATES, 'draft-'));
  try {
    await migrateEmbedded(draft);
    // Another run may have been quicker.
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

/** Puts a migrated embedded database with no rows into a data folder. */
export async function copyEmbeddedTemplate(dataDir: string): Promise<void> {
  cpSync(await embeddedTemplate(), dataDir, { recursive: true });
}
