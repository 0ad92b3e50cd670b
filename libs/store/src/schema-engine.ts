import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import type { MigrationList, SchemaEngine } from '@prisma/schema-engine-wasm';
import type pg from 'pg';
import { installedPath } from './installation.ts';

// Prisma's own migration engine, in its WebAssembly build: the native one has to be downloaded, and that fails offline.

interface Bindings {
  SchemaEngine: typeof SchemaEngine;
  __wbg_set_wasm(exports: unknown): void;
}
declare const WebAssembly: {
  instantiate(bytes: Uint8Array, imports: object): Promise<{ instance: { exports: { __wbindgen_start?(): void } } }>;
};

export const NO_FILTERS = { externalTables: [], externalEnums: [] };

let loading: Promise<Bindings> | undefined;

async function load(): Promise<Bindings> {
  const entry = '@prisma/schema-engine-wasm/schema_engine_bg';
  const bindings = (await import(entry)) as Bindings;
  const file = path.join(path.dirname(createRequire(import.meta.url).resolve(entry)), 'schema_engine_bg.wasm');
  const { instance } = await WebAssembly.instantiate(readFileSync(file), { './schema_engine_bg.js': bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start?.();
  return bindings;
}

export function readSchema(...folders: string[]): string {
  return readFileSync(installedPath('prisma', ...folders, 'schema.prisma'), 'utf8');
}

export function migrationNames(): string[] {
  const entries = readdirSync(installedPath('prisma', 'migrations'), { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isDirectory() ? [entry.name] : [])).sort();
}

export function readMigrations(): MigrationList {
  const read = (...segments: string[]): string =>
    readFileSync(installedPath('prisma', 'migrations', ...segments), 'utf8');
  return {
    baseDir: 'migrations',
    shadowDbInitScript: '',
    lockfile: { path: 'migration_lock.toml', content: read('migration_lock.toml') },
    migrationDirectories: migrationNames().map((name) => ({
      path: name,
      migrationFile: { path: 'migration.sql', content: { tag: 'ok', value: read(name, 'migration.sql') } },
    })),
  };
}

export async function withSchemaEngine<Result>(
  pool: pg.Pool,
  work: (engine: SchemaEngine) => Promise<Result>,
): Promise<Result> {
  const bindings = await (loading ??= load());
  const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool));
  return work(await bindings.SchemaEngine.new({ datamodels: [['schema.prisma', readSchema()]] }, () => {}, adapter));
}
