export { accountOfScript, accountOfText, notCheckedBy, withEditedText } from './account.ts';
export { type Change, RegistryChange } from './impact/change.ts';
export { coverageOf } from './impact/coverage.ts';
export { impactOf } from './impact/impact.ts';
export type { SuiteFiles } from './impact/suite.ts';
export { digestOf, inputsDigest, isCurrent, type Provenance, provenanceOf, type Recipe } from './provenance.ts';
export { chosenName, nameGiver, withEnding } from './file-names.ts';
export { layOutSuite, type SuiteEntry, SUMMARY_FILE, type Workspace } from './workspace.ts';
export { signInSetup } from './shared-setup.ts';
export { caseQuotedIn, queueOf, type StoredCase } from './queue.ts';
export {
  LEDGER_FILE,
  LEDGER_FORMAT,
  type LedgerContent,
  type LedgerFlow,
  type LedgerMade,
  namedFlowSchema,
  parseLedger,
  printLedger,
  printLedgerLine,
  textDigest,
} from './ledger-format.ts';
export {
  type Decision,
  judgeResult,
  keptBeside,
  type Made,
  type Plan,
  planFor,
  type Request,
  standingOfFlow,
  type StoredFlow,
} from './policy/decide.ts';
export { type Match, matchCases, newFlowKey, type SourcedCase } from './policy/identity.ts';
export { reportOfKept } from './policy/kept.ts';
export { relabelled, withLabel } from './policy/labels.ts';
export {
  affordable,
  budgetLeftOf,
  isHopeless,
  isUnpriced,
  OUTSIDE_FAULTS,
  refuseUnpricedBudget,
} from './policy/limits.ts';
