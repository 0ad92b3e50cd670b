import { baseForm, contentWords, isActionWord, isDestructiveWord, toWords } from '@maestrosmith/language';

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
