// A control that pays, sends or deletes is pressed only where the step asks for that.
import {
  baseForm,
  compareNames,
  contentWords,
  dialogAnswerOf,
  effectOf,
  iconWords,
  isCommittingWord,
  isDestructiveWord,
  isSameName,
  toWords,
} from '@maestrosmith/language';
import { findQuotations, isEnglish } from '@maestrosmith/steps';

/** What a step forbids, or only checks, it does not ask for. */
const DENIAL =
  /\b(?:do not|don['’]t|never|without|instead of|before|make sure|(?:check|verify|ensure) that)\b[^,.;\n]*/gi;

/** "Close-up" and "Post-it" are words of their own. */
const commitsOf = (name: string): string[] =>
  toWords(name.replace(/(?<=\p{Lu}\p{Ll}+)-(?=\p{Ll})/gu, '')).filter(isDestructiveWord);

/** Whether a step's own words are those of a control. "Delete the note" is no leave to press "Delete account". */
function isAskedFor(name: string, orders: string): boolean {
  const said = toWords(orders.replace(DENIAL, '')).map(baseForm);
  const isSaid = (word: string): boolean =>
    word === 'now' || said.some((each) => isSameName(compareNames(each, baseForm(word)).relation));
  return contentWords(name).every((word) => isSaid(word) || /^\d/.test(word));
}

/** A control that a model has chosen. */
export interface Choice {
  /** Its label, its icon's words and its id. */
  names: string[];
  /** For a control of a dialog: the names of the one that opened it. */
  opener?: string[];
  /** The words of the step that the model cites for it. */
  askedBy?: string;
  /** All that its row or its card reads. */
  item?: string;
}

/** Whether the cited words say what the control does, in other words than its own. */
function isParaphrase(name: string, askedBy: string, isSettingUp: boolean): boolean {
  const verbs = toWords(askedBy).map(baseForm);
  const [verb = '', ...others] = contentWords(name);
  // What else a control removes, the step has to say.
  if (effectOf(verb) === 'removes') return others.length === 0 && verbs.some((word) => effectOf(word) === 'removes');
  // Any form's button may be called "Submit", and to submit is no leave to pay.
  const isPlainSending = (word: string): boolean => word === 'submit' || word === 'send';
  if (isPlainSending(verb)) return isSettingUp || verbs.some(isCommittingWord);
  return verbs.some((word) => effectOf(word) === 'sends' && !isPlainSending(word));
}

export function hasConsent(
  { names, opener, askedBy = '', item }: Choice,
  orders: string,
  isSettingUp: boolean,
): boolean {
  const harmful = names.filter((name) => commitsOf(name).length > 0);
  const backsOut = (name: string): boolean => dialogAnswerOf(name) === 'close' || /^cancel$/i.test(name);
  if (harmful.length === 0 || (opener && harmful.every(backsOut))) return true;
  const quoted = findQuotations(orders).flatMap(({ inner }) =>
    names.some((name) => isAskedFor(name, inner)) ? [] : inner,
  );
  const isOtherItem =
    item !== undefined && quoted.length > 0 && !quoted.some((text) => item.toLowerCase().includes(text.toLowerCase()));
  if (isOtherItem) return false;
  if (harmful.some((name) => isAskedFor(name, orders))) return true;
  if (askedBy === '' || !orders.replace(DENIAL, '').toLowerCase().includes(askedBy.toLowerCase())) return false;
  // A dialog asks again about what the step has already pressed.
  const confirms = opener?.some((name) => commitsOf(name).length > 0) ?? false;
  // In another language the model's reading stands, for a control that is a bare verb and so acts on what is at hand.
  if (!isEnglish(orders)) return confirms || harmful.every((name) => contentWords(name).length === 1);
  const agrees = toWords(askedBy).some((word) => word === 'yes' || isCommittingWord(baseForm(word)));
  return (confirms && agrees) || harmful.every((name) => isParaphrase(name, askedBy, isSettingUp));
}

/** Whether a control that a step calls by its icon commits more than that says. A bin is known to delete, and a cross is not. */
export function hidesCommit(
  { names, icon = '' }: { names: string[]; icon?: string },
  isExact: boolean,
  orders: string,
): boolean {
  const picture = iconWords(icon);
  const said = isExact ? commitsOf(picture) : [];
  const isUnsaid = (word: string): boolean => !said.some((each) => isSameName(compareNames(each, word).relation));
  return [picture, ...names].some((name) => commitsOf(name).some(isUnsaid) && !isAskedFor(name, orders));
}
