// Shapes that real Flutter builds give their screens.
import { expect, it } from 'vitest';
import { elementsOf, listScreen, matchesOf, popupElements, sameElementOn, selectorFor } from '../src/index.ts';
import { flutterScreen, type Shape } from './screens.ts';

const choices: Shape[] = [
  { text: 'Theme', at: [120, 320, 160, 30] },
  { role: 'button', text: 'Dark', at: [120, 360, 160, 40] },
];

it.each<[string, Shape, string[]]>([
  [
    'an alert',
    {
      role: 'dialog',
      at: [0, 0, 400, 800],
      children: [{ label: 'Alerte', at: [100, 300, 200, 200], children: choices }],
    },
    ['Theme', 'Dark'],
  ],
  ['a bottom sheet', { label: 'Dialog', at: [0, 0, 400, 800], children: choices }, ['Theme', 'Dark']],
  ['a page', { role: 'dialog', at: [0, 0, 400, 800], children: choices }, []],
])('knows whether %s with no role of its own is a dialog', (_name, shape, names) => {
  expect(popupElements(flutterScreen(shape)).map((element) => element.names[0])).toEqual(names);
});

it('names the controls of a card by its merged captions, only where all are in view', () => {
  const namesOf = (shown?: number) => {
    const children: Shape[] = [
      { role: 'field', text: '', at: [20, 160, 300, 48] },
      { role: 'button', text: 'UP', expanded: false, at: [20, 250, 300, 48] },
    ];
    const screen = flutterScreen({ text: 'Basics\nTrain No *\nDirection', shown, at: [0, 80, 400, 240], children });
    return listScreen(screen, 'web')
      .slice(1)
      .map(({ name }) => name);
  };
  expect(namesOf()).toEqual(['Train No *', 'Direction']);
  expect(namesOf(0.5)).not.toContain('Direction');
});

it('finds a button while its tooltip shows, and a tab by its label behind a badge', () => {
  const screen = flutterScreen(
    { role: 'button', text: 'Clear', at: [350, 8, 40, 40], children: [{ text: 'Clear', at: [330, 52, 60, 25] }] },
    { role: 'button', text: '2\nCart\nTab 4 of 4', at: [300, 740, 100, 56] },
  );
  const [clear, , cart] = elementsOf(screen);
  expect(matchesOf(screen, selectorFor(screen, clear!)!)).toEqual([clear!.node]);
  expect(cart!.names).toContain('Cart');
  expect(selectorFor(screen, cart!)!.text).not.toContain('2');
});

it('knows a field again once it has gained its label', () => {
  const row = (label?: string) =>
    flutterScreen(
      { role: 'field', label, text: 'a', at: [0, 60, 180, 40] },
      { role: 'field', text: '5', at: [200, 60, 180, 40] },
    );
  const [name] = elementsOf(row());
  expect(sameElementOn(row('Name'), name!)?.node.text).toBe('a');
});
