export {
  appendCommands,
  applyEdits,
  insertCommands,
  type ListItem,
  OverlappingEditsError,
  removeCommand,
  replaceCommand,
  toPlainCommand,
  toPlainMap,
  updateFields,
} from './edit.ts';
export {
  escapeExpressions,
  expand,
  expressionsIn,
  hasExpression,
  hasUnreadExpression,
  isAlwaysTrue,
  isTruthy,
} from './expressions.ts';
export { type Diagnostic, isError, type TextEdit } from './findings.ts';
export { isSemanticsArgument, SEMANTICS_ARGUMENTS, withoutSemanticsScript } from './flutter-semantics.ts';
export { type ParsedFlow, parseFlow } from './grammar/parse.ts';
export { MAX_RETRIES } from './lint/commands.ts';
export { openVariables } from './lint/open-variables.ts';
export { textSelectorWarning } from './lint/registry.ts';
export { type Rule, RULE_NAMES, type RuleName, RULES } from './lint/rules.ts';
export { isConstantCondition } from './lint/script.ts';
export { type LintSettings, lintSettingsSchema, type Platform, PLATFORMS } from './lint/settings.ts';
export { describeDiagnostic, type Verdict } from './lint/verdict.ts';
export { markedText, markerCommand, MARKER_CONDITION } from './marker.ts';
export { type FlowMerge, mergeFlows } from './merge/flows.ts';
export { mergeTexts } from './merge/pieces.ts';
export { type Command, type Field, Fields, type Flow, type SelectorUse, type StringUse } from './model.ts';
export {
  commandName,
  type PlainCommand,
  type PlainMap,
  type PlainValue,
  printCommands,
  printComment,
  printMap,
  quote,
} from './print.ts';
export { type QuotedStep, quotedSteps, stepOfMarker, waivedSteps } from './quoted-steps.ts';
export { COMMAND_TABLE } from './table/commands.ts';
export { type CommandReference, commandReference, describeKeys } from './table/reference.ts';
export type { CommandSpec } from './table/types.ts';
export { KEY_NAMES, SELECTOR_SHAPE } from './table/values.ts';
export { configJsonSchema, flowJsonSchema } from './table/json-schema.ts';
export {
  calledFiles,
  MISMATCH_TAG,
  type TextOfFile,
  unfinishedFiles,
  UNRESOLVED_TAG,
  withTags,
  withUnresolvedTag,
} from './tags.ts';
export { analyseSelectors, commandNames, type SelectorAnalysis, type Validation, validateFlow } from './validate.ts';
export {
  type Checked,
  type CheckedFile,
  type CheckOptions,
  checkPaths,
  flowsUnder,
  readConfig,
  selectedFlows,
} from './workspace/check.ts';
export {
  filesUnder,
  type FileTree,
  memoryPath,
  memoryTree,
  relativeName,
  resolveBeside,
} from './workspace/file-tree.ts';
export { type FlowFile, FlowLibrary } from './workspace/library.ts';
export { configIn, flowName, planWorkspace, type TagFilter } from './workspace/plan.ts';
export { decodeFlow } from './workspace/text.ts';
export { LineIndex } from './yaml/lines.ts';
