import { PLAIN_VERBS, toWords, wordSet } from '@maestrosmith/language';

/** Wordings of one thing, as `toWords` gives them. The longer ones come first. */
const WORDINGS = Object.entries({
  signup: 'create (?:an |my |your )?account',
  'get otp': '(?:get|send|request) (?:the |me a |a )?(?:otp|(?:verification )?code)',
  'place order': '(?:place|submit|confirm|complete) (?:the |my |your )?(?:order|purchase)',
  pay: '(?:make|submit) (?:a )?payment',
  checkout: '(?:proceed|continue|go) to checkout',
  'forgot password': 'forgot (?:my |your )?password',
  retry: 'try again',
  start: 'get started|begin',
  continue: 'next step|next|proceed',
  submit: 'send',
  delete: 'remove',
  edit: 'modify',
  add: 'create|new',
  buy: 'purchase',
  search: 'find',
  finish: 'done',
  close: 'dismiss',
  cart: '(?:shopping )?(?:cart|basket|bag)',
  setting: 'preference',
  help: 'support',
  coupon: '(?:promo|voucher|discount|coupon)(?: code)?',
  otp: '(?:verification|one time) (?:code|password)',
  email: 'e email|email address',
  phone: 'phone number',
  quantity: 'count',
  title: 'header|heading|headline',
  confirm: 'confirm(?:ation|ed)',
}).map(([word, wordings]) => [new RegExp(`\\b(?:${wordings})\\b`, 'g'), word] as const);

/** Words that say what sort of widget it is, or nothing at all. */
const FILLER =
  wordSet(`a an the to my your our please now here go view see button cta link icon tab nav tile field input textfield
  textbox txt text label lbl widget action tap click attempt primary main element value screen page title test id key e`);
/** With or without one of these, it is another control. */
const DISTINGUISHING =
  wordSet(`all everything later draft not no never don dont un guest anyway only again another other more
  less full partial minimum forever permanently as and with without copy template default on off first last old current
  error fail failed failure success empty invalid warning sub`);
/** What these act on matters too much to be left to the context. */
const DESTRUCTIVE = wordSet('delete cancel clear close reset discard logout archive block unsubscribe deactivate');
const VERBS = new Set([
  ...PLAIN_VERBS,
  ...wordSet('login signup checkout place finish search transfer withdraw deposit'),
]);

/** The words of an id or a label that carry its meaning. */
export function meaningOf(name: string): string[] {
  const plain = toWords(name.replace(/(?:[_.-]|(?<=[a-z])(?=V))v\d+$|[_.-]new$|^new[_.-](?=\w+[_.-])/i, '')).join(' ');
  const words = WORDINGS.reduce((text, [wordings, word]) => text.replace(wordings, word), plain)
    .split(' ')
    .filter(Boolean);
  // "Save changes" saves, and "Change plan" changes.
  const telling = words.filter((word, at) => !FILLER.has(word) && !(word === 'change' && at > 0));
  return [...new Set(telling.length > 0 ? telling : words)];
}

export interface Setting {
  /** What the screen is about, by its headings. A name may say these words or leave them out. */
  topic?: ReadonlySet<string>;
  /** First words that several ids of the screen share. */
  namespaces?: ReadonlySet<string>;
}

/**
 * Whether two ids or labels name the same control. It errs towards no: every word of one has to be in the other,
 * or be what the screen is about anyway.
 */
export function sameMeaning(oldName: string, newName: string, { topic, namespaces }: Setting = {}): boolean {
  const [was, now] = [meaningOf(oldName), meaningOf(newName)];
  const isNumber = (word: string): boolean => /^\d/.test(word);
  const shared = was.filter((word) => now.includes(word));
  // A count or an amount may be added. One that the flow states is an expectation.
  if (shared.length === 0 || was.some((word) => isNumber(word) && !now.includes(word))) return false;
  const destroys = shared.some((word) => DESTRUCTIVE.has(word));
  const isSpare = (word: string, at: number): boolean => {
    if (shared.includes(word) || (isNumber(word) && !was.some(isNumber))) return true;
    if (DISTINGUISHING.has(word)) return false;
    const isPrefix = at === 0 && shared.some((each) => VERBS.has(each) || !VERBS.has(word));
    return (
      (at === 0 && namespaces?.has(word) === true) ||
      (!destroys && topic?.has(word) === true && (!VERBS.has(word) || (isPrefix && !/\s/.test(oldName + newName))))
    );
  };
  return was.every(isSpare) && now.every(isSpare);
}

/** Whether another name of a control shows that it does something else: `save_draft` behind "Save". */
export function contradicts(oldName: string, otherName: string, { topic, namespaces }: Setting = {}): boolean {
  const was = meaningOf(oldName);
  const added = meaningOf(otherName).filter((word, at) => !was.includes(word) && !(at === 0 && namespaces?.has(word)));
  const acts = was.some((word) => VERBS.has(word));
  // Any form's button may be called "submit".
  const isOtherVerb = (word: string): boolean =>
    VERBS.has(word) &&
    word !== 'submit' &&
    !topic?.has(word) &&
    (DESTRUCTIVE.has(word) || (acts && !was.includes('submit')));
  return added.some((word) => (DISTINGUISHING.has(word) && word !== 'and') || isOtherVerb(word));
}
