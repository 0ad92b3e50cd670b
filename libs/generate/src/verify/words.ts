import { toWords, wordSet } from '@maestrosmith/language';

const NUMBER = /((?<![\p{L}\d])[-−](?=[$€£₹¥]?\d)|[$€£₹¥%]|\d+(?:[.,:]\d+)*)/u;
const CARDINALS = 'zero one two three four five six seven eight nine ten'.split(' ');
const BRITISH: [RegExp, string][] = [
  [/^(licen|defen|offen)ce/, '$1se'],
  [/(?<=\p{L}{3})our(?=$|ed|ing|ite)/u, 'or'],
  [/(?<=\p{L}{3}[iy])s(?=e$|ed$|er$|ing$|ation$)/u, 'z'],
  [/(?<=cen|me|li|thea)tre$/, 'ter'],
  [/(?<=dia|cata)logue$/, 'log'],
  [/(?<=cance|labe|trave)ll/, 'l'],
  [/^cheque$/, 'check'],
];
const SAME = new Map(
  Object.entries({
    delete: 'remove',
    deleted: 'removed',
    invalid: 'incorrect wrong',
    not: 'no never cannot cant couldnt isnt arent wasnt dont doesnt didnt wont hasnt none',
    setting: 'preference',
    cart: 'basket',
    documentation: 'doc',
    app: 'application',
    success: 'successful successfully succeeded',
    failed: 'fail failure unsuccessful',
    close: 'dismiss',
  }).flatMap(([word, others]) => others.split(' ').map((other) => [other, word] as const)),
);

/** Words that hold a sentence together and say nothing. */
export const GLUE =
  wordSet(`a an the to for of in on at with my your our their its and please by from is are was were be
  been being this as that which it there has have had do doe i we you me us now`);

function plainNumber(token: string): string {
  return token
    .replace('−', '-')
    .replace(/,(?=\d{2,3}(?:,|\.)|\d{3}$)/g, '')
    .replace(/^(\d+)\.0+$/, '$1');
}

/** Comparable words. A number stays whole, and keeps its sign and its currency as words of their own. */
export function wordsOf(text: string): string[] {
  return text.split(NUMBER).flatMap((part, at) =>
    at % 2 === 1
      ? plainNumber(part)
      : toWords(part).map((word) => {
          if (CARDINALS.includes(word)) return String(CARDINALS.indexOf(word));
          const american = BRITISH.reduce((spelt, [british, other]) => spelt.replace(british, other), word);
          return SAME.get(american) ?? american;
        }),
  );
}

export function tellingWords(text: string, filler?: ReadonlySet<string>): string[] {
  return wordsOf(text).filter((word) => !GLUE.has(word) && !filler?.has(word));
}

/** One form for "save", "saved" and "saving". It loses whether a thing is offered or done, so checks are wary of it. */
export function stemOf(word: string): string {
  return word
    .replace(/(?<=\p{L}{3})(?:ing|ed)$/u, '')
    .replace(/(?<=\p{L}{3})[eiy]$/u, '')
    .replace(/(\p{L})\1$/u, '$1');
}

export function isNumber(word: string): boolean {
  return /^\d/.test(word);
}

export function includesAll(words: string[], wanted: string[]): boolean {
  return wanted.every((word) => words.includes(word));
}

/** A text with no regard to case, spacing or the punctuation at its end. */
export function keyOf(text: string): string {
  const spaced = text.toLowerCase().replaceAll('’', "'").replace(/\s+/g, ' ').trim();
  return spaced.replace(/(?<=[\p{L}\d)]) ?[.…:!?*]{1,3}$/u, '');
}

/** Whether a text holds a phrase as whole words: "45" is not in "450", "45.99" or "-45". */
export function holdsPhrase(text: string, phrase: string): boolean {
  const [whole, part] = [keyOf(text), keyOf(phrase)];
  for (let at = whole.indexOf(part); at >= 0 && part !== ''; at = whole.indexOf(part, at + 1)) {
    const [before, after] = [whole.slice(Math.max(0, at - 2), at), whole.slice(at + part.length, at + part.length + 2)];
    const joinsBefore = /^[\p{L}\d]/u.test(part) && /[\p{L}\d]$/u.test(before);
    const joinsAfter = /[\p{L}\d]$/u.test(part) && /^[\p{L}\d]/u.test(after);
    const cutsNumber =
      (/^[$€£₹¥]?\d/.test(part) && /\d[.,]$|[-−]$/.test(before)) || (/\d$/.test(part) && /^[.,]\d/.test(after));
    if (!joinsBefore && !joinsAfter && !cutsNumber) return true;
  }
  return false;
}
