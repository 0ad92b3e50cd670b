import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { withFileErrors } from '@maestrosmith/project';

/** The secret that a file holds, which is made on first use and readable by its owner alone. */
export function keptSecret(file: string): string {
  return withFileErrors('write', file, () => {
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    if (!existsSync(file)) writeFileSync(file, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flag: 'wx' });
    const secret = readFileSync(file, 'utf8').trim();
    if (secret === '')
      throw new MaestroSmithError('INVALID_SETTING', `${file} is empty. Restore it, or delete it to get a new secret.`);
    return secret;
  });
}
