import type { Faker } from '@faker-js/faker';

const MAX_CHARS = 1000;
const OPEN_ENDED = 8;
const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
const PIECE = /(\[(?:\\.|[^\\\]])+\]|\([^()]*\)|\\.|[^\\()[|*+?{])(?:([*+?])|\{(\d+)(,\d*)?\})?/gy;

function roundsOf([, , sign, least, most]: RegExpExecArray): { min: number; max: number } {
  if (sign) return { min: sign === '+' ? 1 : 0, max: sign === '?' ? 1 : OPEN_ENDED };
  const min = Number(least ?? 1);
  return { min, max: most === undefined ? min : most === ',' ? min + OPEN_ENDED : Number(most.slice(1)) };
}

function makerOf(faker: Faker, atom: string): () => string {
  if (atom.startsWith('(')) return () => regexify(faker, faker.helpers.arrayElement(atom.slice(1, -1).split('|')));
  if (!/^[[\\.]/.test(atom)) return () => atom;
  const one = new RegExp(atom);
  const candidates = [...new Set([...PRINTABLE, ...atom])].filter((character) => one.test(character));
  return () => faker.helpers.arrayElement(candidates);
}

/** Random text that matches a simple pattern. */
export function regexify(faker: Faker, whole: string): string {
  const pattern = whole.replace(/^\^|(?<!\\)\$$/g, '');
  const pieces = [...pattern.matchAll(PIECE)];
  if (pieces.map(([piece]) => piece).join('') !== pattern)
    throw new Error('Use only characters, classes, counts and groups such as (a|b), with no group inside another.');
  let text = '';
  for (const piece of pieces) {
    const make = makerOf(faker, piece[1] ?? '');
    const rounds = faker.number.int(roundsOf(piece));
    for (let round = 0; round < rounds; round++) {
      text += make();
      if (Math.max(text.length, rounds) > MAX_CHARS) throw new Error(`Ask for at most ${MAX_CHARS} characters.`);
    }
  }
  return text;
}
