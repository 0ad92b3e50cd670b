import { usualWord, usualWording } from './synonyms.ts';
import { singular, spellingKey } from './word-forms.ts';
import { wordSet } from './word-set.ts';

const COMPOUNDS = wordSet(`login logon logout logoff signin signout signup checkout checkin username email setup
  fullscreen dropdown checkbox textfield textbox zipcode postcode pincode passcode wifi topup popup snackbar
  reenter retype resend`);

/** After these, "no" is short for "number". */
const NUMBERED = wordSet('phone mobile telephone contact account acct card policy reference');

export const STOP_WORDS = wordSet('a an the to for of in on at with my your our their and & please by from is this as');

export const WORD_OR_NUMBER = /[\p{L}\p{M}]+|\p{N}+(?:\.\p{N}+)?/gu;

/** In lower case and without accents or apostrophes, with a space between the words of camelCase. */
export function plainLetters(text: string): string {
  return text
    .replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}(?!\b))/gu, '$1$3 $2$4')
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|['’](?=\p{L})/gu, '');
}

/** Makes one word of those that are written both ways: "log in", "e-mail". */
export function joinCompounds(parts: string[]): string[] {
  const words: string[] = [];
  for (const part of parts) {
    const joined = `${words.at(-1)}${part}`;
    if (COMPOUNDS.has(joined)) words[words.length - 1] = joined;
    else if (part === 'no' && NUMBERED.has(words.at(-1) ?? '')) words.push('number');
    else if (joined === 'searchbar') words.push('field');
    else words.push(part.replace(/^(\d+)\.0+$/, '$1'));
  }
  return words;
}

/** Splits prose, camelCase and snake_case alike into comparable words: singular, and with short forms written out. */
export function toWords(text: string): string[] {
  return joinCompounds(plainLetters(text).match(WORD_OR_NUMBER) ?? []).map((word) => usualWord(singular(word)));
}

/** "Ritual timer" ends in "timer". */
export function endsInWords(text: string, end: string): boolean {
  return ` ${toWords(text).join(' ')}`.endsWith(` ${toWords(end).join(' ')}`);
}

export function contentWords(text: string): string[] {
  const words = toWords(text);
  // "On" and "In" carry meaning at the end of a label: "Turn on", "Zoom in".
  const content = words.filter((word, at) => !STOP_WORDS.has(word) || (at === words.length - 1 && word !== 'the'));
  return content.length > 0 ? content : words;
}

/** A caption as Maestro compares it, less the marks that testers leave out. */
export function captionKey(text: string): string {
  const folded = text.toLowerCase().replace(/’/g, "'").replace(/\s+/g, ' ').trim();
  return folded.replace(/[ *:.…!?]{1,8}$/, '') || folded;
}

function meaningKey(written: string): string {
  const word = usualWord(singular(plainLetters(written.toLowerCase())));
  return spellingKey(usualWording(word) ?? word);
}

/** Whether two single words are one, but for letter case, a plural, a British spelling or a synonym. */
export function sameWord(a: string, b: string): boolean {
  return meaningKey(a) === meaningKey(b);
}
