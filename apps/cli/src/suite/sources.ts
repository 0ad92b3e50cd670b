import path from 'node:path';
import { isCaseFileName, MAX_CASE_FILE_BYTES, readCases } from '@maestrosmith/cases';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { filesUnder } from '@maestrosmith/flow';
import { diskTree, readInput } from '@maestrosmith/project';
import type { SourcedCase } from '@maestrosmith/suite';
import { type ReadFlags, readOptionsOf } from '../commands/cases.ts';

/** Hidden files, and the lock that Excel keeps beside an open workbook. */
const NOT_THEIRS = /^(?:\.|~\$|node_modules$|maestro_registry\.json$|maestrosmith\.json$|SUMMARY\.md$)/;

/** As much as a gateway takes. */
const MAX_SOURCE_CHARS = 255;

export interface Sheet {
  cases: SourcedCase[];
  warnings: string[];
}

/** The cases of a file, or of all the files below a folder. There, one that cannot be read is a warning. */
export function readSuite(given: string, flags: ReadFlags): Sheet {
  const [tree, options] = [diskTree(), readOptionsOf(flags)];
  const read = (file: string): Sheet => {
    const { cases, warnings } = readCases(readInput(file, MAX_CASE_FILE_BYTES), file, options);
    // It is committed, so it says nothing of where the cases are on this machine.
    const name = path.relative(given, file).replaceAll(path.sep, '/') || path.basename(file);
    const source = (flags.sheet === undefined ? name : `${name}#${flags.sheet}`).slice(-MAX_SOURCE_CHARS);
    return { cases: cases.map((testCase) => ({ testCase, source })), warnings };
  };
  if (tree.kindOf(given) !== 'folder') return read(given);
  const files = [...filesUnder(tree, given, (name) => !NOT_THEIRS.test(name))].filter(
    (file) => !NOT_THEIRS.test(path.basename(file)) && isCaseFileName(file),
  );
  const parts = files.map((file): Sheet => {
    try {
      return read(file);
    } catch (error) {
      if (!(error instanceof MaestroSmithError)) throw error;
      return { cases: [], warnings: [`A file is left out. ${error.message}`] };
    }
  });
  const [cases, warnings] = [parts.flatMap((part) => part.cases), parts.flatMap((part) => part.warnings)];
  if (cases.length > 0) return { cases, warnings };
  throw new MaestroSmithError(
    'VALIDATION_ERROR',
    [`No file in ${given} holds test cases. Check the path.`, ...warnings.slice(0, 5)].join(' '),
  );
}
