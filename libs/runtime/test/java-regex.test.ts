import { escapeRegex } from '@maestrosmith/registry';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { javaRegex, mayBacktrackBadly } from '../src/selectors/java-regex.ts';

const RUNS = { seed: 5, numRuns: 500 };
const r = String.raw;

describe('javaRegex', () => {
  it.each([
    ['sign in', 'Sign In', 'Sign In now'],
    ['a|b', 'B', 'a\nb'],
    ['Home.*3', 'Home\nTab 1 of 3', 'Home\n'],
    ['GİRİŞ', 'giriş', 'giris'],
    ['[а-я]+', 'ДА', 'DA'],
    ['a$.^b', 'a\nb', 'a b'],
    [r`\Q$5.00 (a)\E.*`, '$5.00 (A)!', '$5x00 (a)'],
    ['(?-i)Save', 'Save', 'save'],
    ['a(?-i:b)c', 'AbC', 'ABC'],
    ['(?-s)a.b', 'a b', 'a\nb'],
    ['(?x) a b # note', 'ab', 'a b'],
    ['C++', 'cc', 'C++'],
    ['a*+a|b', 'b', 'aa'],
    ['(?>a|ab)c', 'ac', 'abc'],
    [r`(?>x)(a)\1`, 'xaA', 'xax'],
    [r`(?:(?<q>')|x)\k<q>`, "''", 'x'],
    [r`\p{Alpha}\p{Punct}`, 'a!', 'é!'],
    [r`\p{Lu}\p{IsGreek}\p{InCyrillic}`, 'éαд', 'éaд'],
    ['[a-z&&[^aeiou]]', 'B', 'E'],
    ['[^a[b]]', 'c', 'b'],
    ['[]a]}]', ']}]', 'b}]'],
    [r`\w`, 'k', 'é'],
    [r`(?U)\w`, 'é', '-'],
    [r`\s`, ' ', '\u00a0'],
    [r`\h\R\v`, '\u00a0\r\n\n', '\n\n\n'],
    [r`\Aa\Z\n?\z`, 'a\n', 'a\n\n'],
    [r`é\b.`, 'é ', 'éa'],
    [r`\0101\x42\u0043\x{1F600}\ \-`, 'abc😀 -', 'abc'],
    ['a{2}{3}', 'aa', 'aaaaaa'],
  ])('%s', (pattern, matching, other) => {
    expect([matching, other].map((value) => javaRegex(pattern)?.test(value))).toEqual([true, false]);
  });

  it.each(r`+ a(b a) {name} a{ a{2,1} a** [] [z-a] \y \E \p{Nope} \k<a> (?P<a>x) (?<a_b>x) (?<=(a|b)*)c`.split(' '))(
    'refuses %s',
    (pattern) => expect(javaRegex(pattern)).toBeUndefined(),
  );

  it('refuses a pattern that would take long to compile, and not a text that spells one', () => {
    const dear = r`a\b`.repeat(33);
    expect([javaRegex(dear), javaRegex(escapeRegex(dear))?.test(dear)]).toEqual([undefined, true]);
  });

  it('matches any quoted or escaped text, again and again, and nothing longer', () => {
    fc.assert(
      fc.property(fc.oneof(fc.string(), fc.string({ unit: 'grapheme' })), (text) => {
        fc.pre(!text.includes('\\E'));
        for (const regex of [javaRegex(`\\Q${text}\\E`), javaRegex(escapeRegex(text))])
          expect([text, text, `${text}\n`].map((value) => regex?.test(value))).toEqual([true, true, false]);
      }),
      RUNS,
    );
  });

  it('agrees with JavaScript on the syntax that they share', () => {
    const atom = fc.constantFrom('a', 'B', '.', r`\d`, '[^a]', '[a-c]', '(a|b1)', '(?:a*)');
    const piece = fc.tuple(atom, fc.constantFrom('', '*', '+?', '?', '{1,2}')).map((parts) => parts.join(''));
    const values = fc.string({ unit: fc.constantFrom(...'aAb1\n'), maxLength: 4 });
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 4 }), values, (pieces, value) => {
        const pattern = pieces.join('');
        expect(javaRegex(pattern)?.test(value)).toBe(new RegExp(`^${pattern}$`, 'is').test(value));
      }),
      RUNS,
    );
  });

  it('never throws, whatever the pattern', () => {
    const soup = fc.string({ unit: fc.constantFrom(...'\\()[]{}?*+|^$&-<>=!:1apQEkx,') });
    const check = (pattern: string) => void expect(() => javaRegex(pattern)?.test('a')).not.toThrow();
    fc.assert(fc.property(soup, check), RUNS);
    for (const huge of ['('.repeat(50_000), 'a'.repeat(100_000), '(a)'.repeat(40_000)]) check(huge);
  });
});

describe('mayBacktrackBadly', () => {
  it.each(['Sign in', 'Foo.*', '.*Foo.*', '.*a.*|.*b.*', r`Item \d+`, '(Yes|No) thanks?'])('trusts %s', (pattern) =>
    expect(mayBacktrackBadly(pattern)).toBe(false),
  );

  it.each(['(a+)+b', '(a|a)*b', '.*a.*b', r`\d+\d+x.*`, r`(.*)\1`, '(?=(a*)*b)', 'a?'.repeat(30), '(?:){999999999}'])(
    'doubts %s',
    (pattern) => expect(mayBacktrackBadly(pattern)).toBe(true),
  );
});
