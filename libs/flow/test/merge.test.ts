import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mergeFlows, mergeTexts, withTags, withUnresolvedTag } from '../src/index.ts';

it('makes the edits of two versions in either order, and one that both have once', () => {
  const line = fc.record({ by: fc.constantFrom('', 'a', 'b', 'ab'), end: fc.constantFrom('\n', '\r\n') });
  fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
      const version = (editors: RegExp) =>
        lines.map(({ by, end }, at) => `${editors.test(by) ? 'new' : 'old'} ${at}${end}`).join('');
      const [base, a, b] = [version(/none/), version(/a/), version(/b/)];
      expect([mergeTexts(base, [a, b]), mergeTexts(base, [b, a])]).toEqual([version(/./), version(/./)]);
    }),
    { seed: 15 },
  );
});

it('gives back any one version byte for byte', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r\n', '\uFEFF') });
  fc.assert(
    fc.property(text, text, (base, after) => {
      expect(mergeTexts(base, [after, base, after])).toBe(after);
    }),
    { seed: 15 },
  );
});

it('refuses two edits of one line, and two insertions at one place', () => {
  expect(mergeTexts('a\nb\n', ['x\nb\n', 'y\nb\n'])).toBeUndefined();
  expect(mergeTexts('a\nb\n', ['a\nx\nb\n', 'a\ny\nb\n'])).toBeUndefined();
  expect(mergeTexts('a\nb\n', ['a\nx\nb\n', 'a\ny\n'])).toBe('a\nx\ny\n');
});

const HEADER = 'appId: a.b\n---\n';
const TAP = '- tapOn:\n    id: Pay\n    index: 0\n';
const BASE = `${HEADER}- launchApp\n${TAP}- assertVisible: Paid\n- back\n`;

describe('mergeFlows', () => {
  const merge = (theirs: string, yours: string) => mergeFlows({ base: BASE, theirs, yours });

  it('keeps what either did to different commands, and clashes on the same one', () => {
    const deed = fc.record({ by: fc.constantFrom('', 'a', 'b'), kind: fc.constantFrom('id', 'index') });
    fc.assert(
      fc.property(fc.array(deed, { minLength: 1, maxLength: 10 }), fc.boolean(), (deeds, collide) => {
        const version = (editors: string[], extra = '') =>
          HEADER +
          deeds
            .map(({ by, kind }, at) => {
              const done = editors.includes(by) && !(collide && at === 0) ? kind : '';
              const label = at === 0 && extra ? `    label: ${extra}\n` : '';
              return `- tapOn:\n    id: ${done === 'id' ? 'new' : 'old'}${at}\n    index: ${done === 'index' ? 1 : 0}\n${label}`;
            })
            .join('');
        const theirs = version(['a'], collide ? 'A' : '');
        const { text, clashes } = mergeFlows({ base: version([]), theirs, yours: version(['b'], collide ? 'B' : '') });
        expect(clashes.map(({ line }) => line)).toEqual(collide ? [3] : []);
        expect(text).toBe(version(['a', 'b'], collide ? 'B' : ''));
      }),
      { seed: 17 },
    );
  });

  it('gives both sides of a clash on different lines of one command, and a text with the rest of theirs', () => {
    const theirs = `${BASE.replace('Pay', 'Buy')}- scroll\n`;
    const yours = BASE.replace('index: 0', 'index: 1');
    expect(merge(theirs, yours)).toEqual({
      text: `${yours}- scroll\n`,
      clashes: [{ line: 4, base: TAP, theirs: TAP.replace('Pay', 'Buy'), yours: TAP.replace('0', '1') }],
    });
  });

  it('takes other line ends for no edit', () => {
    const theirs = BASE.replace('Pay', 'Buy').replaceAll('\n', '\r\n');
    expect(merge(theirs, `${BASE}- scroll`)).toEqual({ text: `${theirs}- scroll\r\n`, clashes: [] });
  });

  const without = BASE.replace(TAP, '');
  it.each([
    ['an edit of a removed command', without, BASE.replace('Pay', 'Buy')],
    ['two additions at one place', `${BASE}- scroll\n`, `${BASE}- hideKeyboard\n`],
    [
      'an addition where the other changes and adds',
      BASE.replace('- back', '- stopApp\n- scroll'),
      `${BASE}- hideKeyboard\n`,
    ],
    ['a move of a removed command', without, without + TAP],
    ['a key that both add', `name: A\n${BASE}`, BASE.replace('---', 'name: B\n---')],
    ['broken YAML', BASE.replace('Pay', 'Buy'), `${BASE}- "open\n`],
    ['a command in a list that the other indented', BASE.replace(/^(?=- | )/gm, '  '), `${BASE}- scroll\n`],
  ])('refuses %s', (_what, theirs, yours) => {
    expect(merge(theirs, yours).clashes).toHaveLength(1);
    expect(merge(yours, theirs).clashes).toHaveLength(1);
  });
});

describe('the unresolved tag', () => {
  const MARKER = '- assertTrue:\n    condition: ${false}\n    label: Scan\n';
  const tagged = (yaml: string) => withTags(yaml, ['unresolved']);

  it('is there while any marker is, beside the tags of the team', () => {
    const smoke = withTags(BASE, ['smoke']);
    expect(withUnresolvedTag(smoke + MARKER)).toMatch(/tags:\n +- "?smoke"?\n +- "?unresolved"?\n---/);
    expect(withUnresolvedTag(tagged(smoke) + MARKER)).toBe(tagged(smoke) + MARKER);
    expect(withUnresolvedTag(tagged(smoke))).toBe(smoke);
    expect(withUnresolvedTag(tagged(BASE))).toBe(BASE);
  });

  it('follows the files that the flow calls, and stays while one cannot be read', () => {
    const caller = `${BASE}- runFlow: subflows/in.yaml\n`;
    expect(withUnresolvedTag(caller, () => HEADER + MARKER)).toBe(tagged(caller));
    expect(withUnresolvedTag(tagged(caller))).toBe(tagged(caller));
    expect(withUnresolvedTag(tagged(caller), () => BASE)).toBe(caller);
  });
});
