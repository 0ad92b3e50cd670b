import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareNames, isSameName, type Relation } from '../src/index.ts';

const PAIRS: Record<Relation, string> = {
  identical: `Save ~ SAVE | Email: ~ email | Save  meal ~ Save meal… | + ~ + | Удалить ~ удалить! | 保存 ~ 保存`,
  respelt: `save_btn ~ SaveButton | btnPay ~ pay_button | Save meal ~ saveMeal | Save ~ Save button | Log in ~ Login
    Add a note ~ Add note | EditAdress ~ EditAddress | RecieveMoney ~ Receive money | account_save ~ SaveAccount
    First name ~ firstname | Colour ~ color | Café ~ cafe | Terms & conditions ~ Terms and conditions | $1,000 ~ $1000
    help_link ~ help_button | copy_link ~ Copy link | copy_link ~ copy_link_button | nav_home ~ home_tab | Wi-Fi ~ wifi
    Job title ~ job_title_field | удалить_фото ~ Удалить фото | item-2 ~ item_2`,
  synonym: `Sign in ~ Login | Remove photo ~ Delete photo | Try again ~ Retry | Add to basket ~ add_to_cart
    Preferences ~ Settings | Get OTP ~ Send code | Mobile No. ~ Phone | Save ~ Save changes | New note ~ Add new note`,
  narrower: `Save ~ Save Meal | Weight ~ Weight (lbs) | Cart ~ Basket (2) | Pay ~ Pay $25 | Add ~ Add to cart | Add ~ + Add
    Email ~ Enter your email | Country ~ Select country | Orders ~ View orders | Cancel ~ Cancel order | Copy ~ Copy link
    Terms ~ Terms and conditions | Continue ~ Continue → | Job ~ Job title | Удалить ~ Удалить фото | 5 ~ 5 stars
    Confirm ~ Confirm order | Create ~ Create account | Code ~ Promo code | Cart ~ Cart(2)
    cart_remove ~ cart_remove_item | copy_button ~ copy_link_button`,
  conflicting: `usd_to_inr ~ inr_to_usd | Transfer savings to checking ~ Transfer checking to savings | A to Z ~ Z to A
    Delete photo ~ Delete photos | DeleteItem ~ DeleteItems | Add movie ~ Add movies | zoom+ ~ zoom- | zoom ~ zoom+
    -5 ~ 5 | .5 ~ 5 | Pay $25 ~ Pay $30 | $5 ~ €5 | 5 ~ 5% | otp_1 ~ otp_2 | Address ~ Address 2 | + ~ ++ | C ~ C#
    Delete ~ Delete all | Password ~ New password | Lock ~ Unlock | OTP ~ Resend OTP | Send ~ Resend | Save ~ Don't save
    Password ~ Show password | Account ~ Open account | Save ~ Save and exit | Save account ~ Delete account
    Zoom in ~ Zoom out | Date ~ From date | From date ~ To date | Log in ~ Log in with Google
    Account ~ Create account | checkout_page ~ checkout_button | Products ~ Search products
    email_field ~ email_button | Rate 👍 ~ Rate 👎 | рубли в евро ~ евро в рубли | payment_success ~ payment_error`,
  unrelated: `Save ~ Delete | + ~ = | + ~ - | 5 ~ 6 | 12 ~ 1 2 | Home loan ~ Car loan | Contact ~ Contract | Archive ~ Archived
    Plan A ~ Plan B | 保存 ~ 不保存 | 美元兑换欧元 ~ 美元换兑欧元 | Go to cart ~ Talk to us | Save ~ `,
};

describe.each(Object.entries(PAIRS))('%s names', (relation, table) => {
  it.each(table.split(/ \| |\n +/).map((pair) => pair.split(' ~ ')))('%s, %s', (a, b) => {
    expect(compareNames(a, b).relation).toBe(relation);
    expect(compareNames(b, a).relation).toBe(relation);
  });
});

it('lists the words that only one name has', () => {
  expect(compareNames('Weight', 'Weight (lbs)')).toMatchObject({ onlyInA: [], onlyInB: ['lbs'] });
  expect(compareNames('Remove photo', 'Delete photos')).toMatchObject({ onlyInA: ['photo'], onlyInB: ['photos'] });
  expect(compareNames('zoom+', 'zoom-')).toMatchObject({ onlyInA: ['+'], onlyInB: ['-'] });
});

it('leaves out the words that the context says anyway, but never one that turns the meaning', () => {
  const relation = (a: string, b: string) => compareNames(a, b, { mayOmit: () => true }).relation;
  expect(relation('pay_button', 'checkout_pay')).toBe('respelt');
  expect(relation('Delete', 'Delete all')).toBe('conflicting');
  expect(relation('read_items', 'unread_items')).toBe('conflicting');
  expect(relation('otp', 'otp_2')).toBe('conflicting');
});

// Quadratic work would take minutes, and so run into the test's time limit.
it.each(['save note ', 'a', '1', '+ ', 'aB', ' ', '1,'])('copes with 30,000 times "%s"', (piece) => {
  expect(compareNames(`${piece.repeat(30_000)}x`, 'Open the door').relation).toBe('unrelated');
  expect(compareNames(`${piece.repeat(30_000)} x`, `${piece.repeat(30_000)} y`).relation).not.toBe('identical');
});

describe('for any names', () => {
  const SEEDED = { seed: 20261229, numRuns: 500 };
  const noun = fc.constantFrom('photo', 'wallet', 'note', 'meal', 'city', 'invoice', 'branch', 'euro');
  const nouns = fc.uniqueArray(noun, { minLength: 2, maxLength: 4 });
  const verb = fc.constantFrom('save', 'delete', 'share', 'follow', 'block');
  const style = fc.constantFrom<(words: string[]) => string>(
    (words) => words.join(' '),
    (words) => words.join('_'),
    (words) => `${words.join('-').toUpperCase()}-BTN`,
    (words) => words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(''),
  );
  const odd = fc.constantFrom(...'the all to link button text new next 2 -2 + photos remove adress address'.split(' '));
  const anyName = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.tuple(style, fc.array(fc.oneof(noun, verb, odd), { maxLength: 3 })).map(([f, w]) => f(w)),
    },
    { weight: 1, arbitrary: fc.string({ unit: 'grapheme', maxLength: 6 }) },
  );

  it('gives the same answer whichever comes first', () => {
    const property = fc.property(anyName, anyName, (a, b) => {
      const { relation, onlyInA, onlyInB } = compareNames(a, b);
      expect(compareNames(b, a)).toEqual({ relation, onlyInA: onlyInB, onlyInB: onlyInA });
    });
    fc.assert(property, { ...SEEDED, numRuns: 5000 });
  });

  it('sees through the style of writing', () => {
    const property = fc.property(verb, nouns, style, style, (action, things, one, other) => {
      expect(isSameName(compareNames(one([action, ...things]), other([action, ...things])).relation)).toBe(true);
    });
    fc.assert(property, SEEDED);
  });

  it.each<[string, (words: string[]) => string[]]>([
    ['order', ([action, ...things]) => [action, ...things.toReversed()]],
    ['number', (words) => [...words.slice(0, -1), `${words.at(-1)}s`.replace(/ys$/, 'ies').replace(/chs$/, 'ches')]],
    ['a negation', (words) => ['do', 'not', ...words]],
    ['a negating prefix', ([action, ...things]) => [`un${action}`, ...things]],
  ])('finds a conflict in %s', (_what, change) => {
    const property = fc.property(verb, nouns, style, style, (action, things, one, other) => {
      const words = [action, ...things];
      expect(compareNames(one(words), other(change(words))).relation).toBe('conflicting');
    });
    fc.assert(property, SEEDED);
  });
});
