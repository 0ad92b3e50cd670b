import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { withFileErrors } from './files.ts';

/** Holds what is not to be committed: secrets, the embedded database, and what runs leave. */
export const PRIVATE_FOLDER = '.maestrosmith';

/**
 * Makes a folder, and has git ignore all of it. One that a user chose, and that holds files already, may be a whole
 * repository, so there only the entries in `ours` are ignored.
 */
export function keepOutOfGit(folder: string, ours: string[] = [], mode?: number): void {
  const file = path.join(folder, '.gitignore');
  withFileErrors('write', file, () => {
    mkdirSync(folder, { recursive: true, mode });
    const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
    const lines = text.split(/\r?\n/);
    if (lines.includes('*')) return;
    const isAllOurs = path.basename(path.resolve(folder)) === PRIVATE_FOLDER || readdirSync(folder).length === 0;
    const missing = isAllOurs ? ['*'] : ours.map((name) => `/${name}`).filter((line) => !lines.includes(line));
    if (missing.length > 0) appendFileSync(file, `${lines.at(-1) ? '\n' : ''}${missing.join('\n')}\n`);
  });
}
