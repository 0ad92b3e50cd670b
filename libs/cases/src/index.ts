export { isCaseFileName } from './file-names.ts';
export { MAX_CASE_FILE_BYTES } from './limits.ts';
export { type Field, FIELDS, type ReadOptions, readOptionsSchema } from './options.ts';
export { type CaseFile, readCases } from './read.ts';
