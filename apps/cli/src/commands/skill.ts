import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { SKILL_NAME, skillText } from '@maestrosmith/assistant';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { readInput, writeKeepingOld, writeOutput } from '@maestrosmith/project';
import { isUntouched, stamped, withPlainLineEnds } from '../skill/stamp.ts';
import { asLines, type Outcome } from '../terminal.ts';

const MAX_BYTES = 8 * 1024 * 1024;

export interface InstallOptions {
  skillsDir: string;
  force?: boolean;
}

export function show(): Outcome {
  const text = stamped(skillText());
  return { ok: true, json: { name: SKILL_NAME, text }, text };
}

export function install(project: string, { skillsDir, force }: InstallOptions): Outcome {
  if (!statSync(project, { throwIfNoEntry: false })?.isDirectory())
    throw new MaestroSmithError('VALIDATION_ERROR', `${project} is not a folder. Give the project's directory.`);
  const file = path.join(path.isAbsolute(skillsDir) ? '' : project, skillsDir, SKILL_NAME, 'SKILL.md');
  const outcome = (status: string, line: string, backup?: string): Outcome => ({
    ok: status !== 'kept',
    json: { file, status, backup },
    text: asLines([line]),
  });
  const { text } = show();
  const old = existsSync(file) ? readInput(file, MAX_BYTES).toString() : undefined;
  if (old !== undefined && withPlainLineEnds(old) === text) return outcome('current', `${file} is up to date.`);
  if (old === undefined || isUntouched(old)) {
    writeOutput(file, text);
    return old === undefined ? outcome('installed', `Installed ${file}`) : outcome('updated', `Updated ${file}`);
  }
  if (!force)
    return outcome(
      'kept',
      `${file} was changed by hand, so it is left as it is. "skill show" prints the new text, and --force installs that and keeps yours beside it.`,
    );
  const backup = writeKeepingOld(file, text);
  return outcome('replaced', `Replaced ${file}. Your version is kept as ${backup}`, backup);
}
