export { statementWords } from './claims.ts';
export { caseFromDescription } from './description.ts';
export { readPassages, type Voice } from './passage.ts';
export * from './plan.ts';
export { type Preconditions, readPreconditions, signedInAs } from './preconditions.ts';
export { findQuotations } from './quotations.ts';
export { looksLikeLabel, ORDINALS, readTargets } from './targets.ts';
export { splitTestData, TestData } from './test-data.ts';
export { FUNCTION_WORDS, sentencesOf, tokenize } from './tokens.ts';
