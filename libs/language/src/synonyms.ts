interface Synonyms {
  /** Short forms and other names that are never anything else, so that even a search may replace them. */
  always?: string;
  /** Wordings that mean the same in a name, and may not in a sentence. Without articles, and in the singular. */
  inNames?: string;
}

/** Words that merely lie close (cancel, close) stay apart: apps have both. */
const SYNONYMS: Record<string, Synonyms> = {
  account: { always: 'acct' },
  add: { inNames: 'create, new, add new, create new' },
  address: { always: 'addr' },
  amount: { always: 'amt' },
  button: { always: 'btn' },
  buy: { inNames: 'purchase' },
  cart: { inNames: 'basket, bag, shopping cart, shopping basket, shopping bag' },
  checkout: { inNames: 'proceed to checkout, continue to checkout, go to checkout' },
  close: { inNames: 'dismiss' },
  confirm: { always: 'reenter, retype' },
  confirmation: { inNames: 'confirmed' },
  continue: { inNames: 'next, next step, proceed' },
  coupon: { inNames: 'promo, voucher, coupon code, promo code, voucher code, discount code' },
  delete: { inNames: 'remove' },
  deleted: { inNames: 'removed' },
  description: { always: 'desc' },
  edit: { inNames: 'modify' },
  email: { always: 'mail', inNames: 'email address, email id' },
  failed: { inNames: 'fail, failure, unsuccessful' },
  favorite: { always: 'favourite, fav' },
  finish: { inNames: 'done' },
  forgot: { always: 'forgotten', inNames: 'forgot my, forgot your' },
  'get otp': { inNames: 'send otp, request otp, get code, send code, request code' },
  help: { inNames: 'support' },
  image: { always: 'img' },
  information: { always: 'info' },
  invalid: { inNames: 'incorrect, wrong' },
  label: { always: 'lbl' },
  login: { always: 'signin, logon' },
  logout: { always: 'signout, logoff' },
  message: { always: 'msg' },
  my: { inNames: 'your' },
  number: { always: 'num' },
  ok: { always: 'okay' },
  otp: { inNames: 'verification code, one time code, one time password' },
  password: { always: 'pwd, passwd' },
  pay: { inNames: 'make payment, submit payment' },
  phone: { always: 'mobile, telephone, tel, cell, msisdn', inNames: 'phone number' },
  'place order': { inNames: 'submit order, confirm order, complete order, confirm purchase, complete purchase' },
  previous: { always: 'prev' },
  quantity: { always: 'qty', inNames: 'count' },
  retry: { inNames: 'try again' },
  save: { inNames: 'save change' },
  search: { inNames: 'find' },
  setting: { inNames: 'preference' },
  signup: { always: 'register', inNames: 'create account, create my account, create your account' },
  start: { inNames: 'begin, get started' },
  submit: { inNames: 'send' },
  success: { inNames: 'successful, successfully, succeeded' },
  text: { always: 'txt' },
  title: { inNames: 'header, heading, headline' },
};

function indexBy(column: keyof Synonyms): ReadonlyMap<string, string> {
  return new Map(
    Object.entries(SYNONYMS).flatMap(([usual, others]) =>
      (others[column]?.split(', ') ?? []).map((other) => [other, usual] as const),
    ),
  );
}

const ALWAYS = indexBy('always');
const IN_NAMES = indexBy('inNames');

/** In words. */
export const LONGEST_WORDING = Math.max(...[...IN_NAMES.keys()].map((wording) => wording.split(' ').length));

/** "qty" gives "quantity". A word with no other form stays as it is. */
export function usualWord(word: string): string {
  return ALWAYS.get(word) ?? word;
}

/** "try again" gives "retry". */
export function usualWording(wording: string): string | undefined {
  return IN_NAMES.get(wording);
}
