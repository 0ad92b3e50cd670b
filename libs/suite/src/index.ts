export { accountOfScript, accountOfText, notCheckedBy, withEditedText } from './account.ts';
export { type Change, RegistryChange } from './impact/change.ts';
export { coverageOf } from './impact/coverage.ts';
export { impactOf } from './impact/impact.ts';
export type { SuiteFiles } from './impact/suite.ts';
export {
  caseKeys,
  digestOf,
  inputsDigest,
  isCurrent,
  type Provenance,
  provenanceOf,
  type Recipe,
} from './provenance.ts';
export { nameGiver } from './file-names.ts';
export { layOutSuite, type SuiteEntry, SUMMARY_FILE } from './workspace.ts';
export { signInSetup } from './shared-setup.ts';
export { caseQuotedIn, queueOf, type StoredCase } from './queue.ts';
