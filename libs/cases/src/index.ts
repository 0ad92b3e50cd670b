export { isCaseFileName } from './file-names.ts';
export { type Field, FIELDS, type ReadOptions, readOptionsSchema } from './options.ts';
export { type CaseFile, MAX_CASE_FILE_BYTES, readCases } from './read.ts';
