import { refuse, type Scanner } from './scanner.ts';

// Each value is the inside of a class.

const CASED = '\\p{Lowercase}\\p{Uppercase}\\p{Lt}';
const GRAPHIC = '[^\\p{Z}\\p{Cc}\\p{Cs}\\p{Cn}]';
const IGNORABLE = '\\0-\\x08\\x0e-\\x1b\\x7f-\\x9f\\p{Cf}';
export const UNICODE_WORD = '\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\\p{Join_Control}';

function table(entries: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(entries));
}

/** Names that are spelt exactly. */
const NAMED = table({
  ASCII: '\\0-\\x7f',
  Alnum: 'A-Za-z0-9',
  Alpha: 'A-Za-z',
  Blank: ' \\t',
  Cntrl: '\\0-\\x1f\\x7f',
  Digit: '0-9',
  Graph: '\\x21-\\x7e',
  Lower: 'a-z',
  Print: '\\x20-\\x7e',
  Punct: '\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e',
  Space: ' \\t-\\r',
  Upper: 'A-Z',
  XDigit: '0-9A-Fa-f',
  L1: '\\0-\\xff',
  LD: '\\p{L}\\p{Nd}',
  all: '\\s\\S',
  javaLowerCase: '\\p{Lowercase}',
  javaUpperCase: '\\p{Uppercase}',
  javaTitleCase: '\\p{Lt}',
  javaAlphabetic: '\\p{Alphabetic}',
  javaIdeographic: '\\p{Ideographic}',
  javaDigit: '\\p{Nd}',
  javaDefined: '\\p{Assigned}',
  javaLetter: '\\p{L}',
  javaLetterOrDigit: '\\p{L}\\p{Nd}',
  javaSpaceChar: '\\p{Z}',
  javaWhitespace: '\\t-\\r\\x1c-\\x1f[\\p{Z}--[\\xa0\\u2007\\u202f]]',
  javaISOControl: '\\p{Cc}',
  javaMirrored: '\\p{Bidi_Mirrored}',
  javaIdentifierIgnorable: IGNORABLE,
  javaJavaIdentifierStart: '\\p{L}\\p{Nl}\\p{Sc}\\p{Pc}',
  javaJavaIdentifierPart: `\\p{L}\\p{Nl}\\p{Sc}\\p{Pc}\\p{Nd}\\p{Mc}\\p{Mn}${IGNORABLE}`,
  javaUnicodeIdentifierStart: '\\p{ID_Start}',
  javaUnicodeIdentifierPart: `\\p{ID_Continue}${IGNORABLE}`,
});

/** What the POSIX names mean after `Is`, or under `(?U)`. */
const UNICODE_POSIX = table({
  ALPHA: '\\p{Alphabetic}',
  LOWER: '\\p{Lowercase}',
  UPPER: '\\p{Uppercase}',
  SPACE: '\\p{White_Space}',
  PUNCT: '\\p{P}',
  XDIGIT: '\\p{Nd}\\p{Hex_Digit}',
  ALNUM: '\\p{Alphabetic}\\p{Nd}',
  CNTRL: '\\p{Cc}',
  DIGIT: '\\p{Nd}',
  BLANK: '\\p{Zs}\\t',
  GRAPH: GRAPHIC,
  PRINT: `${GRAPHIC}\\p{Zs}`,
});

const BINARY = table({
  ALPHABETIC: '\\p{Alphabetic}',
  ASSIGNED: '\\p{Assigned}',
  CONTROL: '\\p{Cc}',
  HEXDIGIT: '\\p{Nd}\\p{Hex_Digit}',
  IDEOGRAPHIC: '\\p{Ideographic}',
  JOINCONTROL: '\\p{Join_Control}',
  LETTER: '\\p{L}',
  LOWERCASE: '\\p{Lowercase}',
  NONCHARACTERCODEPOINT: '\\p{Noncharacter_Code_Point}',
  TITLECASE: '\\p{Lt}',
  PUNCTUATION: '\\p{P}',
  UPPERCASE: '\\p{Uppercase}',
  WHITESPACE: '\\p{White_Space}',
  WORD: UNICODE_WORD,
});

/** JavaScript knows no blocks. These are the ones that people write. */
const BLOCKS = table({
  BASICLATIN: '\\0-\\x7f',
  LATIN1SUPPLEMENT: '\\x80-\\xff',
  LATINEXTENDEDA: '\\u0100-\\u017f',
  LATINEXTENDEDB: '\\u0180-\\u024f',
  COMBININGDIACRITICALMARKS: '\\u0300-\\u036f',
  GREEK: '\\u0370-\\u03ff',
  CYRILLIC: '\\u0400-\\u04ff',
  HEBREW: '\\u0590-\\u05ff',
  ARABIC: '\\u0600-\\u06ff',
  DEVANAGARI: '\\u0900-\\u097f',
  BENGALI: '\\u0980-\\u09ff',
  TAMIL: '\\u0b80-\\u0bff',
  THAI: '\\u0e00-\\u0e7f',
  GENERALPUNCTUATION: '\\u2000-\\u206f',
  CURRENCYSYMBOLS: '\\u20a0-\\u20cf',
  ARROWS: '\\u2190-\\u21ff',
  HIRAGANA: '\\u3040-\\u309f',
  KATAKANA: '\\u30a0-\\u30ff',
  CJKUNIFIEDIDEOGRAPHS: '\\u4e00-\\u9fff',
  HANGULSYLLABLES: '\\uac00-\\ud7af',
  EMOTICONS: '\\u{1f600}-\\u{1f64f}',
});

const CATEGORY = /^(?:L[ultmoC]?|M[nec]?|N[dlo]?|Z[slp]?|C[cfosn]?|P[dsecoif]?|S[mcko]?)$/;

function named(name: string): string | undefined {
  return CATEGORY.test(name) ? `\\p{${name}}` : NAMED.get(name);
}

function block(name: string): string | undefined {
  return BLOCKS.get(name.replace(/[ _-]/g, '').toUpperCase());
}

/** An unknown script is refused when the regex is made. */
function script(name: string): string | undefined {
  const spelt = name.toLowerCase().replace(/(?<=^|_)[a-z]/g, (letter) => letter.toUpperCase());
  return /^\w+$/.test(name) ? `\\p{Script=${spelt}}` : undefined;
}

function lookUp(name: string, unicode: boolean): string | undefined {
  const [, key, value = ''] = /^(.*?)=(.*)$/s.exec(name) ?? [];
  if (key !== undefined) {
    if (/^(?:sc|script)$/i.test(key)) return script(value);
    if (/^(?:blk|block)$/i.test(key)) return block(value);
    return /^(?:gc|general_category)$/i.test(key) ? named(value) : undefined;
  }
  if (name.startsWith('In')) return block(name.slice(2));
  if (!name.startsWith('Is')) return (unicode ? UNICODE_POSIX.get(name.toUpperCase()) : undefined) ?? named(name);
  const rest = name.slice(2);
  const capitals = rest.toUpperCase();
  return BINARY.get(capitals.replaceAll('_', '')) ?? UNICODE_POSIX.get(capitals) ?? named(rest) ?? script(rest);
}

/** Ignoring case, a property of one case stands for all three. */
function caseless(name: string, members: string): string {
  if (members === 'a-z' || members === 'A-Z') return 'A-Za-z';
  if (/(?:^|=|Is)L[ult]$/.test(name)) return '\\p{LC}';
  return /^\\p\{(?:Lowercase|Uppercase|Lt)\}$/.test(members) ? CASED : members;
}

/** Reads the name after `\p`. */
export function readProperty(scanner: Scanner): string {
  const name = scanner.take('{') ? (scanner.match(/([^}]+)\}/y)?.[1] ?? '') : scanner.next();
  const members = lookUp(name, scanner.has('U')) ?? refuse(`unknown property ${name}`);
  return scanner.has('i') ? caseless(name, members) : members;
}
