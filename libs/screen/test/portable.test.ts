import { findAsMaestro } from '@maestrosmith/runtime';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { inAnyLine, listScreen, matcher, matchesOf, portableAbsence, portableMatch } from '../src/index.ts';
import { flutterScreen, type Shape } from './screens.ts';

const at: Shape['at'] = [0, 100, 200, 40];
const inWrapper = (id: string, child: Shape): Shape => ({ id, at, children: [child] });

it.each<[string, Shape, object, object]>([
  ['a line break', { text: 'Tea\n2 left', at }, { text: 'Tea\\n2 left' }, { text: 'Tea\\n?2 left' }],
  ['a first line', { text: 'Tea\n2 left', at }, { text: 'Tea\\n.*' }, { text: 'Tea(\\n|\\d+).*' }],
  ['a label', { role: 'toggle', label: 'Say "hi"', at }, { text: 'Say "hi"' }, { text: 'Say "hi"' }],
  [
    'a state with a label',
    { role: 'toggle', label: 'News', at },
    { text: 'News', checked: false },
    { css: '[aria-checked=false]', childOf: { text: 'News' } },
  ],
  ['a width that is the page’s', { role: 'field', at }, { width: 200, tolerance: 2 }, { height: 40, tolerance: 2 }],
  [
    'an id on a parent',
    inWrapper('Send', { role: 'button', text: 'Go', at }),
    { id: 'Send', text: 'Go' },
    { text: 'Go', childOf: { id: 'Send' } },
  ],
  [
    'a state',
    inWrapper('Remember', { role: 'toggle', checked: true, at }),
    { id: 'Remember', checked: true },
    { css: '[aria-checked=true]', childOf: { id: 'Remember' } },
  ],
])('rewords %s for the web driver of Maestro', (_what, shape, selector, worded) => {
  expect(portableMatch({ ...selector }, [flutterScreen(shape)], 'web', true)).toEqual({
    selector: worded,
    isPortable: true,
  });
});

it('gives an id on a wrapper the state of its control', () => {
  const screen = flutterScreen(inWrapper('Remember', { role: 'toggle', checked: true, enabled: false, at }));
  const counts = [{ checked: true }, { checked: false }, { enabled: false }, { enabled: true }].map(
    (state) => matchesOf(screen, { id: 'Remember', ...state }).length,
  );
  expect(counts).toEqual([1, 0, 1, 0]);
});

it('keeps a proof as it is, and says so, where its rewording would have passed before the step', () => {
  const screens = ['Total\n12', 'Total1\n2'].toReversed().map((text) => flutterScreen({ text, at }));
  const selector = { text: 'Total\\n12' };
  expect(portableMatch(selector, screens, 'web', true)).toEqual({ selector, isPortable: false });
});

it('asserts that a text has gone in a way that Maestro can fail', () => {
  const screens = [flutterScreen({ text: 'Milk\n2 left', at }), flutterScreen()];
  expect(portableAbsence({ text: 'Milk\\n2 left' }, screens, 'web').selector).toEqual({ text: 'Milk\\n?2 left' });
});

const foundByEither = (text: string, selector: object) => {
  const screen = flutterScreen({ text, at });
  return [matchesOf(screen, { ...selector }).length, findAsMaestro(screen, selector, matcher, true).length];
};

it.each([
  ['Total: 10\\n.*', 'Total: 10\n0 pending', 'Total: 100\n0 pending'],
  ['Total: 10\\n.*', 'Total: 10\n0\nleft', 'Total: 100\n0\nleft'],
  ['.*\\n5 left', 'Item 1\n5 left', 'Item 1\n15 left'],
  ['.*\\n5 left', '1\n5 left', '1\n15 left'],
])('lets no other number meet %s', (text, right, wrong) => {
  const { selector } = portableMatch({ text }, [flutterScreen({ text: right, at })], 'web', true);
  expect([foundByEither(right, selector), foundByEither(wrong, selector)]).toEqual([
    [1, 1],
    [0, 0],
  ]);
});

it('finds a text that should have gone, whatever line is joined to it', () => {
  const screens = ['Overdue\nSince Monday', 'Settled'].map((text) => flutterScreen({ text, at }));
  const { selector } = portableAbsence({ text: inAnyLine('Overdue') }, screens, 'web');
  expect(foundByEither('Overdue\nPayment failed', selector)).toEqual([1, 1]);
});

it('gives each text a selector that finds it and no other under both readings', () => {
  const word = fc.oneof(
    fc.constantFrom('Tea', 'Tea time', '2', '12', '$1.50', '(a|b)', 'é', '\\n'),
    fc.string({ minLength: 1 }),
  );
  const text = fc.array(word, { minLength: 1, maxLength: 3 }).map((lines) => lines.join('\n'));
  let portable = 0;
  fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 5 }), (texts) => {
      const screen = flutterScreen(...texts.map((each, row): Shape => ({ text: each, at: [0, 60 * row, 200, 40] })));
      for (const { selector, box, portable: flag } of listScreen(screen, 'web')) {
        if (flag === false) continue;
        portable++;
        for (const found of [matchesOf(screen, selector), findAsMaestro(screen, selector, matcher, true)])
          expect(found.map((node) => node.box)).toEqual([box]);
      }
    }),
    { seed: 13, numRuns: 300 },
  );
  expect(portable).toBeGreaterThan(600);
});
