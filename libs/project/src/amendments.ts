// What people have said in the workbench, as a file of the workspace.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { type Amendments, amendmentsSchema, decodeText, parseInput, parseJson } from '@maestrosmith/contracts';
import type { FileTree } from '@maestrosmith/flow';
import { withFileErrors, writeOutput } from './files.ts';

const FILE = 'amendments.json';
const MAX_BYTES = 8 * 1024 * 1024;

/** Throws for a damaged file, which is then never written over. */
export function readAmendments(tree: FileTree, workspace: string): Amendments | undefined {
  const file = path.resolve(workspace, FILE);
  if (tree.kindOf(file) !== 'file') return undefined;
  const text = withFileErrors('read', file, () => decodeText(tree.read(file, MAX_BYTES)));
  return parseInput(
    amendmentsSchema,
    parseJson(text, file),
    `${file} cannot be used. Fix it, or take it from version control`,
  );
}

/** By case, so that two people's changes merge. */
export function writeAmendments(workspace: string, amendments: Amendments | undefined): void {
  const file = path.join(workspace, FILE);
  if (!amendments) return withFileErrors('write', file, () => rmSync(file, { force: true }));
  // What could not be read again would stop every later "generate".
  parseInput(amendmentsSchema, amendments, `${file} cannot take it`);
  const sorted = Object.entries(amendments).sort(([a], [b]) => (a < b ? -1 : 1));
  writeOutput(file, `${JSON.stringify(Object.fromEntries(sorted), undefined, 2)}\n`);
}
