import { expect, it } from 'vitest';
import { listedAs } from '../src/index.ts';

const lists = { safeControls: ['Next', 'open_cart', 'Pay later'], neverTouch: ['Pay', 'Log out', '×'] };

it.each([
  [['NEXT'], 'safeControls'],
  [['Basket', 'open_cart'], 'safeControls'],
  [['Next step'], undefined],
  [['Pay $45'], 'neverTouch'],
  [['Pay later'], 'neverTouch'],
  [['Next', 'logoutButton'], 'neverTouch'],
  [['×'], 'neverTouch'],
  [['Paypal help', '+'], undefined],
])('finds %j in %s', (names, list) => {
  expect(listedAs(names, lists)?.list).toBe(list);
});
