import { expect, it } from 'vitest';
import { iconWords, isSameIcon, namesIcon, usualIcon } from '../src/index.ts';

it.each([
  ['shopping cart', 'shopping_cart'],
  ['the Cart icon', 'shopping_cart'],
  ['basket', 'shopping_cart'],
  ['cart', 'shopping_bag'],
  ['+', 'add'],
  ['"+" button', 'add_circle_outline'],
  ['plus sign', 'add'],
  ['−', 'remove'],
  ['trash can', 'delete_outline'],
  ['trash bin', 'delete'],
  ['remove', 'delete'],
  ['pencil', 'edit'],
  ['gear', 'settings'],
  ['magnifying glass', 'search'],
  ['hamburger menu', 'menu'],
  ['three-dot menu', 'more_vert'],
  ['3 dots', 'more_horiz'],
  ['X', 'close'],
  ['×', 'clear'],
  ['heart', 'favorite_border'],
  ['favourites', 'favorite'],
  ['bell', 'notifications_none'],
  ['eye', 'visibility'],
  ['profile', 'account_circle'],
  ['back arrow', 'arrow_back_ios_new'],
  ['sign out', 'logout'],
  ['plus', 'plus_circle_fill'],
  ['bin', 'delete_solid'],
  ['hamburger', 'line_horizontal_3'],
  ['three dots', 'ellipsis_vertical'],
  ['magnifier', 'search'],
  ['x', 'xmark_circle_fill'],
  ['eye', 'remove_red_eye'],
  ['add to cart', 'add_shopping_cart'],
  ['QR code scanner', 'qr_code_scanner'],
])('"%s" means %s', (said, icon) => {
  expect(namesIcon(said, icon)).toBe('exact');
});

it.each([
  ['cart', 'add_shopping_cart'],
  ['add', 'add_shopping_cart'],
  ['shopping cart', 'add_shopping_cart'],
  ['add', 'person_add'],
  ['back arrow', 'chevron_back'],
  ['cart', 'cart_badge_plus'],
  ['visibility', 'visibility_off'],
  ['eye', 'visibility_off'],
  ['trash', 'delete_forever'],
  ['menu', 'more_vert'],
  ['delete', 'remove'],
  ['arrow', 'arrow_back'],
])('"%s" is only a part of %s', (said, icon) => {
  expect(namesIcon(said, icon)).toBe('part');
});

it.each([
  ['add', 'remove'],
  ['+', 'remove'],
  ['-', 'add'],
  ['trash', 'remove'],
  ['minus', 'delete'],
  ['back arrow', 'arrow_forward'],
  ['hamburger', 'restaurant_menu'],
  ['visibility off', 'visibility'],
  ['off', 'visibility_off'],
  ['red trash', 'delete'],
  ['delete all', 'delete'],
  ['add to cart', 'add'],
  ['login', 'logout'],
  ['cart', 'remove_shopping_cart'],
  ['cart', 'cart_badge_minus'],
  ['remove', 'remove_red_eye'],
  ['keyboard', 'keyboard_arrow_down'],
  ['icon', 'add'],
])('"%s" does not mean %s', (said, icon) => {
  expect(namesIcon(said, icon)).toBeUndefined();
});

it('reads a glyph without its variant', () => {
  expect(['shopping_cart', 'favorite_border', 'border_color', 'arrow_back_ios_new'].map(iconWords)).toEqual([
    'shopping cart',
    'favorite',
    'border color',
    'arrow back',
  ]);
});

it('knows the names of one picture, and the usual one', () => {
  expect(usualIcon(['create', 'mode', 'edit', 'mode_edit'])).toBe('edit');
  expect(usualIcon(['local_grocery_store', 'shopping_cart'])).toBe('shopping_cart');
  expect(isSameIcon('arrow_back_ios', 'chevron_left')).toBe(true);
  expect(isSameIcon('arrow_back', 'chevron_left')).toBe(false);
  expect(isSameIcon('clear', 'close')).toBe(true);
  expect(isSameIcon('visibility', 'visibility_off')).toBe(false);
});
