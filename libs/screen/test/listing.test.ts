import { describe, expect, it } from 'vitest';
import { elementsOf, isInRowOf, listScreen, popupElements, spansOf } from '../src/index.ts';
import { flutterScreen, type Shape, tile } from './screens.ts';

const listed = (...shapes: Shape[]) => listScreen(flutterScreen(...shapes), 'web');

describe('a control with no label', () => {
  it('takes the caption above a field, and the one beside a checkbox', () => {
    const elements = listed(
      { text: 'Weight', at: [0, 100, 80, 20] },
      { role: 'field', text: '', at: [0, 124, 400, 48] },
      { role: 'toggle', checked: true, at: [0, 200, 32, 32] },
      { text: 'Send news', at: [40, 206, 100, 20] },
    );
    expect(elements.filter(({ role }) => role !== 'text')).toMatchObject([
      { role: 'field', name: 'Weight', selector: { below: { text: 'Weight' } } },
      { role: 'toggle', name: 'Send news', states: ['checked'], selector: { leftOf: { text: 'Send news' } } },
    ]);
  });

  it('takes the name of its icon, and is found inside its row', () => {
    expect(listed(tile('Milk\n2 left', 100), tile('Bread', 160)).at(2)).toMatchObject({
      name: 'delete',
      icon: 'delete',
      row: 'Milk',
      selector: { traits: 'square', childOf: { text: 'Milk\\n.*' }, index: 1 },
    });
  });

  it('takes the text on its line where it has no icon', () => {
    const row = (text: string, y: number): Shape[] => [
      { text, at: [0, y + 10, 100, 20] },
      { role: 'button', at: [300, y, 40, 40] },
    ];
    expect(listed(...row('Milk', 100), ...row('Bread', 160)).at(-1)).toMatchObject({ role: 'button', name: 'Bread' });
  });

  it('is in the row of a card that it only lies over', () => {
    const card = (label: string, y: number): Shape[] => [
      { label, at: [0, y, 400, 130] },
      { role: 'button', icon: 'add', at: [350, y + 8, 44, 44] },
    ];
    expect(listed(...card('Pancakes\n$8', 100), ...card('Toast\n$6', 230)).at(1)).toMatchObject({
      row: 'Pancakes',
      selector: { below: { text: 'Pancakes\\n.*' }, above: { text: 'Toast\\n.*' } },
    });
  });

  it('is not in the row of the next card of a grid', () => {
    const screen = flutterScreen(tile('Milk', 100, 0, 200), tile('Bread', 100, 200, 200));
    const [milk, ...others] = elementsOf(screen);
    const icons = others.filter(({ icon }) => icon);
    expect(icons.map((each) => isInRowOf(screen, each, milk!))).toEqual([true, true, false, false]);
  });
});

it('parts the name of a dropdown from its choice', () => {
  expect(listed({ role: 'button', expanded: false, text: 'Country\nEgypt', at: [0, 0, 400, 48] })).toMatchObject([
    { role: 'dropdown', name: 'Country', value: 'Egypt' },
  ]);
});

it.each(['15, Tuesday, December 15, 2026', '15, martes, 15 de diciembre de 2026'])(
  'calls the day "%s" by its number, in any month',
  (text) => {
    expect(listed({ role: 'button', text, at: [0, 0, 40, 40] })).toMatchObject([
      { name: '15', selector: { text: '15, .*' } },
    ]);
  },
);

it('leaves out a tooltip, and takes a page whose role is "dialog" for a page', () => {
  const screen = flutterScreen({
    role: 'dialog',
    at: [0, 0, 400, 800],
    children: [
      { role: 'button', text: 'Back', at: [0, 0, 40, 40] },
      { text: 'Back', system: true, at: [0, 50, 40, 20] },
    ],
  });
  expect([listScreen(screen, 'web').map(({ role }) => role), popupElements(screen)]).toEqual([['button'], []]);
});

it('reads on from one text to the next, and not across a gap', () => {
  const screen = flutterScreen(
    { text: 'Hello,', at: [0, 0, 50, 20] },
    { text: 'Ada', at: [54, 0, 40, 20] },
    { text: 'Sign out', at: [300, 0, 60, 20] },
  );
  expect(spansOf(screen).map((span) => span.flatMap(({ lines }) => lines))).toEqual([['Hello,', 'Ada']]);
});

it('tells a phone no size in pixels, and says so where it must', () => {
  const screen = flutterScreen(tile('Milk', 100), { role: 'button', at: [0, 300, 90, 30] });
  const [, , bin, wide] = listScreen({ ...screen, source: 'android' }, 'phone');
  expect(bin).toMatchObject({ portable: undefined });
  expect(bin?.selector).toEqual({ traits: 'square', childOf: { text: 'Milk' }, index: 1 });
  expect(wide).toMatchObject({ portable: false });
});
