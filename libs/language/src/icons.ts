import { compareNames, isSameName } from './compare-names.ts';
import { ICON_LOOKS, type IconLook } from './icon-looks.ts';
import { isTurningWord } from './turning.ts';
import { wordSet } from './word-set.ts';
import { STOP_WORDS, toWords } from './words.ts';

/** After a glyph's first word, these tell only how it is drawn. */
const VARIANT = /_(?:outlined?|border|rounded|sharp|fill(?:ed)?|solid|thick|alt|ios(?:_new)?)(?=_|$)|^ios_/g;
/** What is drawn around a picture, and leaves it the same. */
const FRAME = /_(?:circled?|square)$|(?<=^add)_box$/;
/** A small mark on a picture: it is still an eye or a bell, and no longer means the same. */
const MARK = /_(?:off|on|slash|add|active|forever|sweep|all|note)$/;

/** A picture that stands for the opposite: `remove_shopping_cart`, `cart_badge_minus`. */
const UNDOING = wordSet('remove restore minus no not');

const SAYS_ICON = wordSet('the a an to icon button symbol sign');
const NUMERALS: Record<string, string | undefined> = { 3: 'three' };
/** Signs that are typed for the picture. */
const SIGNS: [RegExp, string][] = [
  [/[×✕✖]/gu, 'x'],
  [/[−–]/gu, '-'],
  [/[…⋮⋯]/gu, '...'],
  [/←/gu, '<-'],
  [/→/gu, '->'],
  [/[✓✔]/gu, 'tick'],
  [/[☰≡]/gu, 'hamburger'],
  [/["'“”‘’()]/gu, ' '],
];

function withoutVariant(icon: string): string {
  return icon.replace(VARIANT, '');
}

/** The arrows of iOS have no shaft. */
function asDrawn(icon: string): string {
  return icon.replace(/^arrow_(back|forward)_ios(?:_new)?$/, 'chevron_$1');
}

/** A sign counts as a word where it stands alone, so "three-dot" has no minus. */
function wordsOf(text: string): string[] {
  return SIGNS.reduce((plain, [sign, typed]) => plain.replace(sign, typed), text)
    .replace(/[\p{L}\p{N}][\p{L}\p{N} _-]*[\p{L}\p{N}]|[\p{L}\p{N}]/gu, (words) => ` ${toWords(words).join(' ')} `)
    .split(/\s+/)
    .filter((word) => word !== '' && !SAYS_ICON.has(word))
    .map((word) => NUMERALS[word] ?? word);
}

function lookOf(glyph: string): IconLook | undefined {
  return ICON_LOOKS.find(({ glyphs }) => glyphs.includes(glyph));
}

function hasAll(words: string[], wanted: string[]): boolean {
  return wanted.every((word) => words.includes(word));
}

/** Whether the words hold one of the wordings, and besides only what else is said of the picture: "hamburger menu". */
function saysOneOf(said: string[], wordings: string[], look: IconLook, own: string[]): boolean {
  const known = [...own, ...[...look.called, ...look.loosely].flatMap(wordsOf)];
  return hasAll(known, said) && wordings.some((wording) => hasAll(said, wordsOf(wording)));
}

function isTelling(words: string[]): boolean {
  return words.some((word) => !STOP_WORDS.has(word) && !isTurningWord(word));
}

/** A readable name: `shopping_cart` gives "shopping cart", and `favorite_border` "favorite". */
export function iconWords(icon: string): string {
  return withoutVariant(icon).replaceAll('_', ' ').trim();
}

/**
 * Whether a tester's words mean an icon. `part` is for words that fit it and may fit another better: "cart" for
 * `add_shopping_cart`, "eye" for `visibility_off`.
 */
export function namesIcon(said: string, icon: string): 'exact' | 'part' | undefined {
  const words = wordsOf(said);
  if (words.length === 0) return undefined;
  const glyph = withoutVariant(icon);
  const picture = glyph.replace(FRAME, '');
  if ([icon, glyph, picture].map(wordsOf).some((name) => hasAll(name, words) && hasAll(words, name))) return 'exact';

  const own = wordsOf(icon);
  const look = lookOf(picture);
  if (look && saysOneOf(words, look.called, look, own)) return 'exact';
  const phrase = words.join(' ');
  const { relation, onlyInA } = compareNames(phrase, iconWords(picture));
  if (isSameName(relation)) {
    // "Delete" and "remove" are one in a label, and as pictures are a bin and a minus.
    const isTaken = look !== undefined && ICON_LOOKS.some(({ called }) => called.includes(phrase));
    return isTaken ? 'part' : 'exact';
  }

  const near = look ?? lookOf(picture.replace(MARK, ''));
  if (near && saysOneOf(words, [...near.called, ...near.loosely], near, own)) return 'part';
  // What a glyph with a row shows is in its row: `remove_red_eye` is a plain eye.
  if (look)
    return hasAll([...look.glyphs.slice(0, 1), ...look.called].flatMap(wordsOf), words) && isTelling(words)
      ? 'part'
      : undefined;
  if (own.some((word) => UNDOING.has(word)) && !words.some((word) => UNDOING.has(word))) return undefined;
  return isTelling(words) && (hasAll(own, words) || (relation === 'narrower' && onlyInA.length === 0))
    ? 'part'
    : undefined;
}

/** Whether two glyphs are one picture to a tester, as `close` and `clear` or `delete` and `delete_outline` are. */
export function isSameIcon(a: string, b: string): boolean {
  const areSame = (first: string, second: string): boolean =>
    first === second || lookOf(first)?.glyphs.includes(second) === true;
  return [a, asDrawn(a)].some((first) =>
    [b, asDrawn(b)].some((second) => areSame(withoutVariant(first), withoutVariant(second))),
  );
}

/** Of the names that a font has for one outline, the one that testers use: `edit`, and not `create` or `mode`. */
export function usualIcon(icons: string[]): string | undefined {
  const rank = (icon: string): number => {
    const glyph = withoutVariant(icon).replace(FRAME, '');
    return lookOf(glyph)?.glyphs.indexOf(glyph) ?? Number.MAX_SAFE_INTEGER;
  };
  return icons.toSorted((a, b) => rank(a) - rank(b) || a.length - b.length || a.localeCompare(b, 'en'))[0];
}
