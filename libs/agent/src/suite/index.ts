export {
  caseKeys,
  digestOf,
  inputsDigest,
  isCurrent,
  type Provenance,
  provenanceOf,
  type Recipe,
} from './provenance.ts';
export { layOutSuite, nameGiver, type SuiteEntry, SUMMARY_FILE, type Workspace } from './workspace.ts';
