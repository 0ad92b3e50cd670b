import { createHash } from 'node:crypto';
import path from 'node:path';
import type { FileChange } from '@maestrosmith/contracts';
import { decodeFlow } from '@maestrosmith/flow';
import { type HealFiles, whyNotWritable, type WritableFiles, type WriteScope } from '@maestrosmith/project';
import type { Secrets } from '@maestrosmith/runtime';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { refusal } from './approval.ts';
import { rebased } from './rebase.ts';
import { secretsOf } from './written-secrets.ts';

const MAX_FILE_BYTES = 8 * 1024 * 1024;

/** The unchanged lines around a change, the most first. */
const CONTEXTS = [4, 3, 2, 1];

/** A diff is printed and logged, so it stops short of a line with a password. Masked, it would be no patch. */
function patchOf({ file, before, after }: FileChange, secrets: Secrets): string {
  const patchWith = (context: number): string =>
    createTwoFilesPatch(`a/${file}`, `b/${file}`, before, after, undefined, undefined, {
      context,
      headerOptions: FILE_HEADERS_ONLY,
    });
  const isClean = (patch: string): boolean =>
    !patch.split('\n').some((line) => line.startsWith(' ') && secrets.isIn(line));
  return patchWith(CONTEXTS.find((context) => secrets.isEmpty || isClean(patchWith(context))) ?? 0);
}

export function diffOf(changes: FileChange[]): string {
  const secrets = secretsOf(changes);
  return changes.map((change) => patchOf(change, secrets)).join('');
}

/** A hash of the changes and of the files' present text, so that an approval fits no other diff. */
export function approvalOf(changes: FileChange[]): string {
  const stated = changes.map(({ file, before, after }) => [file, before, after]);
  return createHash('sha256').update(JSON.stringify(stated)).digest('hex').slice(0, 32);
}

function holds({ tree }: HealFiles, file: string, text: string): boolean {
  return tree.kindOf(file) === 'file' && Buffer.from(text).equals(tree.read(file, MAX_FILE_BYTES));
}

/** Rule 1: writes all the changes or none. Gives the function that puts the same bytes back. */
export function writeChanges(files: WritableFiles, scope: WriteScope, changes: FileChange[]): () => void {
  const placed = changes.map((change) => ({ ...change, at: path.resolve(files.root, change.file) }));
  for (const { file, at, before } of placed) {
    const why = whyNotWritable(files, scope, at);
    if (why) throw refusal(`${file} may not be changed, as ${why}`);
    if (!holds(files, at, before)) throw refusal(`${file} has changed since the diff was made. Heal it again`);
  }
  // A file that somebody has changed meanwhile is not put back.
  const rollBack = (): void => {
    for (const { at, before, after } of placed) if (holds(files, at, after)) files.write(at, before);
  };
  try {
    for (const { at, after } of placed) files.write(at, after);
  } catch (error) {
    rollBack();
    throw error;
  }
  return rollBack;
}

export interface Written {
  rollBack(): void;
  /** The flows that had changed since the diff was made. */
  merged: string[];
}

/** As `writeChanges`, but a flow that has changed since keeps that change too, unless the two clash. */
export function writeMerging(files: WritableFiles, scope: WriteScope, changes: FileChange[]): Written {
  const { tree, root } = files;
  const merged: string[] = [];
  const current = changes.map((change) => {
    const at = path.resolve(root, change.file);
    if (whyNotWritable(files, scope, at) || tree.kindOf(at) !== 'file') return change;
    const { source = change.before } = decodeFlow(tree.read(at, MAX_FILE_BYTES));
    if (source !== change.before) merged.push(change.file);
    return rebased(change, source);
  });
  return { rollBack: writeChanges(files, scope, current), merged };
}
