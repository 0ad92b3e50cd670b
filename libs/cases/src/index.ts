export { type CaseFile, MAX_CASE_FILE_BYTES, readCases } from './read.ts';
