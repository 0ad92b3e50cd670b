// Preconditions that name the result of another case. As in a step, each word has to be accounted for.
import { toWords, wordSet } from '@maestrosmith/language';
import { tokenize } from './tokens.ts';

const wordsOf = (text: string): ReadonlySet<string> => new Set(toWords(text));

const ABOUT_A_RUN = wordsOf(`the test case steps of from is are was has have been must should be already first after
  successfully run ran executed execute done do completed complete passed performed perform finished depends on requires`);
const EXISTS = wordsOf('exist exists existing there present added created saved listed list has have contains');
const AROUND_A_THING = wordSet(
  'a an the is are be been must should already at least one named called titled name title user i',
);
const PLACING = wordSet('in on to');
const ANYWHERE = wordSet('list app');

/** The words by which a precondition may call a case that has to be done first: "TC-3" in "TC-3 is done". */
export function caseNamedIn(precondition: string): string | undefined {
  const rest = tokenize(precondition).filter(
    ({ quoted, text }) => quoted || !toWords(text).every((word) => ABOUT_A_RUN.has(word)),
  );
  return rest.length > 0 ? rest.map(({ text }) => text).join(' ') : undefined;
}

/** Things that have to be in the app. With no names any one will do, and with no sort only its name is known. */
export interface Things {
  sort: string[];
  names: string[];
}

/** Reads `A task "Buy milk" exists`. A place other than the list, as in "in the cart", says more than that. */
export function thingsIn(precondition: string): Things | undefined {
  const tokens = tokenize(precondition);
  const names = tokens.flatMap(({ quoted, text }) => (quoted ? text : []));
  const words = tokens.flatMap(({ quoted, text }) => (quoted ? [] : toWords(text)));
  const placing = words.findIndex((word) => PLACING.has(word));
  const isAnywhere = placing < 0 || words.slice(placing).some((word) => ANYWHERE.has(word));
  const isFiller = (word: string): boolean =>
    [EXISTS, AROUND_A_THING, PLACING, ANYWHERE].some((set) => set.has(word)) || (word === 'and' && names.length > 1);
  const sort = [...new Set(words.filter((word) => !isFiller(word)))];
  const saysSo = words.some((word) => EXISTS.has(word)) && isAnywhere && names.length + sort.length > 0;
  return saysSo && names.every((name) => name.trim() !== '') ? { sort, names } : undefined;
}
