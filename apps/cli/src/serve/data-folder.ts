import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { keepOutOfGit, withFileErrors } from '@maestrosmith/project';

const ENTRIES = ['token', 'encryption-key', 'db', 'db.new', 'lock', 'lock.d', 'example'];

export function makeDataFolder(dataDir: string): void {
  keepOutOfGit(dataDir, ENTRIES, 0o700);
}

/** The secret that a file of the data folder holds, which is made on first use and readable by its owner alone. */
export function keptSecret(file: string): string {
  makeDataFolder(path.dirname(file));
  return withFileErrors('write', file, () => {
    if (!existsSync(file))
      writeFileSync(file, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flag: 'wx', flush: true });
    const secret = readFileSync(file, 'utf8').trim();
    if (secret === '')
      throw new MaestroSmithError('INVALID_SETTING', `${file} is empty. Restore it, or delete it to get a new secret.`);
    return secret;
  });
}
