import { distance } from 'fastest-levenshtein';

export function wordSet(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

/** Spellings of one thing. Words that merely lie close (cancel, close) stay apart: apps have both. */
const SAME_WORD = new Map(
  Object.entries({
    login: 'signin logon',
    logout: 'signout logoff',
    signup: 'register',
    password: 'pwd passwd',
    phone: 'mobile telephone tel cell msisdn',
    email: 'mail',
    number: 'num',
    button: 'btn',
    message: 'msg',
    image: 'img',
    amount: 'amt',
    quantity: 'qty',
    account: 'acct',
    address: 'addr',
    previous: 'prev',
    description: 'desc',
    information: 'info',
    favorite: 'favourite fav',
    forgot: 'forgotten',
    ok: 'okay',
    confirm: 'reenter retype',
  }).flatMap(([word, others]) => others.split(' ').map((other) => [other, word] as const)),
);

const COMPOUNDS = wordSet(`login logon logout logoff signin signout signup checkout checkin username email setup
  fullscreen dropdown checkbox textfield textbox zipcode postcode pincode passcode wifi topup popup snackbar
  reenter retype resend`);

/** After these, "no" is short for "number". */
const NUMBERED = wordSet('phone mobile telephone contact account acct card policy reference');

export const STOP_WORDS = wordSet('a an the to for of in on at with my your our their and & please by from is this as');

function singular(word: string): string {
  if (word.length < 4 || !word.endsWith('s') || /(ss|us|is|news)$/.test(word)) return word;
  if (word.endsWith('ies')) return `${word.slice(0, -3)}y`;
  return word.slice(0, /(ss|x|ch|sh)es$/.test(word) ? -2 : -1);
}

/** Splits prose, camelCase and snake_case alike into comparable words. */
export function toWords(text: string): string[] {
  const parts =
    text
      .replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}(?!\b))/gu, '$1$3 $2$4')
      .toLowerCase()
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]|['’](?=\p{L})/gu, '')
      .match(/[\p{L}\p{M}]+|\p{N}+(?:\.\p{N}+)?/gu) ?? [];
  const words: string[] = [];
  for (const part of parts) {
    const joined = `${words.at(-1)}${part}`;
    if (COMPOUNDS.has(joined)) words[words.length - 1] = joined;
    else if (part === 'no' && NUMBERED.has(words.at(-1) ?? '')) words.push('number');
    else if (joined === 'searchbar') words.push('field');
    else words.push(part.replace(/^(\d+)\.0+$/, '$1'));
  }
  return words.map(singular).map((word) => SAME_WORD.get(word) ?? word);
}

export function contentWords(text: string): string[] {
  const words = toWords(text);
  // "On" and "In" carry meaning at the end of a label: "Turn on", "Zoom in".
  const content = words.filter((word, at) => !STOP_WORDS.has(word) || (at === words.length - 1 && word !== 'the'));
  return content.length > 0 ? content : words;
}

/** Whether two long words differ by one slip of the hand. The first letter must agree: "select" is not "reselect". */
export function isTypo(a: string, b: string): boolean {
  if (Math.min(a.length, b.length) < 6 || a[0] !== b[0] || Math.abs(a.length - b.length) > 1) return false;
  // Neighbouring numbers, and "unlock" beside "unblock", are different things.
  if (/^\d/.test(a) || a.startsWith('un')) return false;
  // Nor is another form of a word a slip: Archive and Archived are two controls.
  if (['d', 'r'].some((ending) => a === b + ending || b === a + ending)) return false;
  const apart = distance(a, b);
  return apart === 1 || (apart === 2 && a.split('').sort().join('') === b.split('').sort().join(''));
}

/** The candidate that `wrong` is most likely a misspelling of. */
export function closest(wrong: string, candidates: Iterable<string>): string | undefined {
  const wanted = wrong.toLowerCase();
  let best: string | undefined;
  let limit = Math.min(4, Math.max(1, Math.floor(wanted.length / 3))) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - wanted.length) >= limit) continue;
    const apart = distance(wanted, candidate.toLowerCase());
    if (apart < limit) [best, limit] = [candidate, apart];
  }
  return best;
}
