// Writes the migration that takes the existing ones to prisma/schema.prisma.
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { installedPath, openEmbeddedDatabase, pendingSchemaChanges } from '@maestrosmith/store';

const name = process.argv[2] ?? '';
if (!/^\w+$/.test(name)) throw new Error('Name the migration: npm run migration -- add_runs');

const scratch = mkdtempSync(path.join(tmpdir(), 'maestrosmith-'));
const database = await openEmbeddedDatabase(scratch);
const sql = await pendingSchemaChanges(database.url).finally(() => database.close());
rmSync(scratch, { recursive: true });

if (sql === '') console.log('The migrations already match the schema.');
else {
  const folder = installedPath(
    'prisma',
    'migrations',
    `${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}_${name}`,
  );
  mkdirSync(folder);
  writeFileSync(path.join(folder, 'migration.sql'), sql);
  copyFileSync(installedPath('prisma', 'schema.prisma'), path.join(folder, 'schema.prisma'));
  console.log(`Wrote ${path.relative('.', folder)}`);
}
