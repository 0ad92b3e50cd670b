export { compareNames, isSameName, type NameComparison, type Relation } from './compare-names.ts';
export { type ControlFacts, controlSafety, type ControlSafety } from './control-safety.ts';
export { closest, isTypo } from './spelling.ts';
export { isActionWord, isDestructiveWord, PLAIN_VERBS } from './verbs.ts';
export { type Role, roleOfWord, THING_WORDS } from './widget-words.ts';
export { baseForm } from './word-forms.ts';
export { wordSet } from './word-set.ts';
export { captionKey, contentWords, sameWord, STOP_WORDS, toWords } from './words.ts';
