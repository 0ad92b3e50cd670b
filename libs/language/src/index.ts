export {
  compareNames,
  type CompareOptions,
  type ExtraWord,
  isReordered,
  isSameName,
  type NameComparison,
  type Relation,
} from './compare-names.ts';
export { type ControlFacts, controlSafety, type ControlSafety } from './control-safety.ts';
export { type ControlLists, listedAs } from './control-lists.ts';
export {
  asksForConsent,
  asksForDecision,
  type DialogAnswer,
  dialogAnswerOf,
  onlyGoesOn,
  signalsAssent,
} from './dialog-answers.ts';
export { asksForCorrection, isHedged, tellsOfFailure, tellsOfTrouble } from './failure-wording.ts';
export { iconWords, isSameIcon, namesIcon, usualIcon } from './icons.ts';
export { roleFromName, specificWords } from './name-role.ts';
export { isFillerWord, isTellingWord, meaningWords, nameWords, verbsOf } from './name-words.ts';
export { areKindred, isCommonWord } from './kindred.ts';
export { kindOfMessage } from './message-kinds.ts';
export { judgeRewording, noveltyOf, type Rewording, type RewordingContext } from './rewording.ts';
export { closest, isTypo } from './spelling.ts';
export { isNegation, isTurningWord } from './turning.ts';
export {
  asksForInput,
  type Effect,
  effectOf,
  isActionWord,
  isCommittingWord,
  isDestructiveWord,
  PLAIN_VERBS,
} from './verbs.ts';
export { type Role, roleOfWord, screenWords, type Sort, sortsNamed, THING_WORDS } from './widget-words.ts';
export { baseForm } from './word-forms.ts';
export { wordSet } from './word-set.ts';
export { captionKey, contentWords, endsInWords, plainLetters, sameWord, STOP_WORDS, toWords } from './words.ts';
