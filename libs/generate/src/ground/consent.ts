// A control that pays, sends or deletes is pressed only where the step asks for that.
import {
  baseForm,
  compareNames,
  contentWords,
  dialogAnswerOf,
  effectOf,
  iconWords,
  isActionWord,
  isDestructiveWord,
  isSameName,
  toWords,
} from '@maestrosmith/language';
import { readPassages } from '@maestrosmith/steps';

/** What a step forbids, or only checks, it does not ask for. */
const DENIAL = /\b(?:do not|don['’]t|never|without|instead of|(?:check|verify|ensure|sure) that)\b[^,.;\n]*/gi;

const commitsOf = (name: string): string[] => toWords(name).filter(isDestructiveWord);

/** Whether a step's own words are those of a control. "Delete the note" is no leave to press "Delete account". */
function isAskedFor(name: string, orders: string): boolean {
  const said = toWords(orders.replace(DENIAL, '')).map(baseForm);
  const isSaid = (word: string): boolean =>
    word === 'now' || said.some((each) => isSameName(compareNames(each, baseForm(word)).relation));
  return contentWords(name).every((word) => isSaid(word) || /^\d/.test(word));
}

/** Code cannot weigh the words of a step in another language, so there the model's reading stands. */
function isBeyondRules(orders: string): boolean {
  const isRead = readPassages(orders, 'action').some(({ readings }) => readings.length > 0);
  return !isRead && !toWords(orders).some((word) => isActionWord(word) || word === 'the');
}

/** A control that a model has chosen. */
export interface Choice {
  /** Its label, its icon's words and its id. */
  names: string[];
  /** For a control of a dialog: the names of the one that opened it. */
  opener?: string[];
  /** The words of the step that the model cites for it. */
  askedBy?: string;
}

export function hasConsent({ names, opener, askedBy }: Choice, orders: string): boolean {
  const harmful = names.filter((name) => commitsOf(name).length > 0);
  const backsOut = (name: string): boolean => dialogAnswerOf(name) === 'close' || /^cancel$/i.test(name);
  if (harmful.length === 0 || (opener && harmful.every(backsOut))) return true;
  if (harmful.some((name) => isAskedFor(name, orders))) return true;
  if (!askedBy || !orders.replace(DENIAL, '').toLowerCase().includes(askedBy.toLowerCase())) return false;
  const effects = new Set(toWords(askedBy).map((word) => effectOf(baseForm(word))));
  const isWhatStepDoes = (name: string): boolean => {
    const [effect, ...others] = contentWords(name).map(effectOf);
    // Any form's button may be called "Submit". What else a control removes, the step has to say.
    return effect === 'removes' ? effects.has(effect) && others.length === 0 : effects.has('sends') || /^submit$/i.test(name);
  };
  // A dialog asks again about what the step has already pressed.
  const confirms = opener?.some((name) => commitsOf(name).length > 0) ?? false;
  return confirms || harmful.every(isWhatStepDoes) || isBeyondRules(orders);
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
