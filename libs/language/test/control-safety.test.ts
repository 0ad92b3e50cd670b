import { expect, it } from 'vitest';
import { controlSafety } from '../src/index.ts';

const NAMES = {
  safe: `Open settings|View details|Show filters|Back|Go back|Go to orders|See all|Learn more|Settings|Order history|Help|About us
    View order|open_profile_button|nav_cards|Explorer\nTab 1 of 3|Terms and conditions|Open account settings|ViewLoans`,
  unsafe: `Pay now|Submit|Send|Delete|Add to cart|7|+|Save settings|Clear history|Open account|Open a fixed deposit|Show password
    View and pay|Show/hide|Show more|Load more|Log out|Place order|Next|Cancel|Go live|dark_mode_switch|keypad_zero|Reset settings`,
  unknown: `Frobnicate|Go|OK|Nuke settings|Einstellungen|btn_42|🙂`,
};

it.each(Object.entries(NAMES))('judges the names of %s controls', (safety, list) => {
  const names = list.split(/\||\n +/);
  expect(names.filter((name) => controlSafety({ kinds: ['button'], names: [name] }) !== safety)).toEqual([]);
});

it('lets the kind decide first, and then any unsafe name', () => {
  expect(controlSafety({ kinds: ['tab'], names: ['Send'] })).toBe('safe');
  expect(controlSafety({ kinds: ['submit'], names: ['View details'] })).toBe('unsafe');
  expect(controlSafety({ kinds: [], names: ['View details', 'pay_button'] })).toBe('unsafe');
});

it('does not take every "back", "tab" and "open" for a way to somewhere', () => {
  const names = ['Back up now', 'Back this project', 'Call me back', 'Roll back', 'New tab', 'Open an ISA'];
  const judge = (name: string) => controlSafety({ kinds: ['button'], names: [name] });
  expect(names.filter((name) => judge(name) === 'safe')).toEqual([]);
  const ways = ['Back to orders', 'back_arrow', 'appbar_back', 'Navigate back', 'cards_tab', 'cart_back_button'];
  expect(ways.filter((name) => judge(name) !== 'safe')).toEqual([]);
});
