import {
  baseForm,
  compareNames,
  contentWords,
  iconWords,
  isActionWord,
  isDestructiveWord,
  isSameName,
  toWords,
} from '@maestrosmith/language';

/** What a step forbids, or only checks, it does not ask for. */
const DENIAL = /\b(?:do not|don['’]t|never|without|instead of|(?:check|verify|ensure|sure) that)\b[^,.;\n]*/gi;

/** Whether a step's own words ask for a control that may commit something, which a model has chosen. */
export function isAskedFor(names: string[], orders: string): boolean {
  const said = new Set(toWords(orders.replace(DENIAL, '')).map(baseForm));
  return names.some((name) => {
    const words = contentWords(name);
    if (words.length === 0) return orders.includes(name);
    const unsaid = words.filter((word) => !said.has(baseForm(word)));
    // "Delete the note" is no leave to press "Delete account".
    if (words.some(isDestructiveWord)) return unsaid.every((word) => word === 'now');
    return unsaid.length < words.length && !unsaid.some(isActionWord);
  });
}

/** Whether a control that a step calls by its icon commits more than that says. A bin is known to delete, and a cross is not. */
export function hidesCommit(
  { names, icon = '' }: { names: string[]; icon?: string },
  isExact: boolean,
  orders: string,
): boolean {
  const commitsOf = (name: string): string[] => toWords(name).filter(isDestructiveWord);
  const picture = iconWords(icon);
  const said = isExact ? commitsOf(picture) : [];
  const isUnsaid = (word: string): boolean => !said.some((each) => isSameName(compareNames(each, word).relation));
  return [picture, ...names].some((name) => commitsOf(name).some(isUnsaid) && !isAskedFor([name], orders));
}
