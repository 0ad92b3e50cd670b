import { isTurningWord, PLAIN_VERBS, wordSet } from '@maestrosmith/language';
import { anyOf, keywords, type Parser, rule, single } from './grammar.ts';
import type { Kind, Place, Target } from './plan.ts';
import { FUNCTION_WORDS, phraseOf, type Token, tokenize } from './tokens.ts';

const MAX_NAME_WORDS = 24;
export const CARDINALS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
export const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];
/** The function words that labels are made with: "Add to cart", "Sign in", "Log out". */
const LABEL_LINKS = wordSet('a an the my your to for of all up out off as not no is');
const LABEL_PARTICLES = wordSet('in on down');

export const SCREEN_NOUNS = 'screen|page|view|form|tool';
export const DIALOG_NOUNS =
  'dialog|dialogue|dialog box|popup|pop-up|pop up|modal|sheet|bottom sheet|alert|alert dialog|confirmation dialog|confirmation popup';
export const MENU_NOUNS =
  'menu|drawer|side menu|hamburger menu|navigation menu|navigation drawer|nav menu|nav drawer|burger menu|sidebar|side drawer';

const KIND_NOUNS: Record<string, Kind> = {
  'button|btn|cta|action|link|option|chip|filter|key|arrow|menu item|menu option|menu entry': 'button',
  'icon|icon button': 'icon',
  'field|input|box|bar|textbox|textfield|text field|text box|text area|input field|input box': 'field',
  'checkbox|check box|switch|toggle|radio|radio button': 'toggle',
  'dropdown|drop-down|drop down|dropdown list|dropdown menu|picker|selector': 'dropdown',
  tab: 'tab',
  'row|line|card|tile|item|entry|slot|list item': 'row',
  'message|text|label|note|counter|badge|hint|placeholder|validation|notification|confirmation|subtitle|caption|empty state|empty-state|toast|snackbar|snack bar|banner|error|warning|error message|validation error|validation message|toast message|snackbar message|success message':
    'message',
  'title|heading|header|section~': 'title',
};

/** No assertion can see these. */
const LOOKS = wordSet(`red green blue yellow orange purple pink grey gray black white dark light bright bold italic
  large small big tiny strikethrough wrong active inactive`);

export const count: Parser<number> = single(({ word }) =>
  /^\d{1,3}$/.test(word) ? Number(word) : CARDINALS.indexOf(word) + 1 || undefined,
);

export const ordinal: Parser<number> = single(({ word }) => {
  if (word === 'last') return -1;
  return Number(/^(\d{1,3})(?:st|nd|rd|th)$/.exec(word)?.[1]) || ORDINALS.indexOf(word) + 1 || undefined;
});

/** "My" may open a label, so a possessive is filler only in lower case. */
function withoutArticle(tokens: Token[]): Token[] {
  const [first, ...rest] = tokens;
  const isArticle = /^(?:the|an?)$/.test(first?.word ?? '') || /^(?:your|my|their)$/.test(first?.text ?? '');
  return isArticle && rest.length > 0 && first?.quoted === false ? rest : tokens;
}

export interface Name {
  name: string;
  quoted?: boolean;
}

/** Any words may be a name. Whether they are one is for the screen to say. */
export const name: Parser<Name> = (given) => {
  const tokens = withoutArticle(given);
  const [first] = tokens;
  if (first?.quoted && tokens.length === 1) return first.text.trim() ? [{ name: first.text, quoted: true }] : [];
  const edges = [first?.word, tokens.at(-1)?.word];
  const isBroken = edges.some((word) => word === ',' || word === ':') || tokens.some(({ quoted }) => quoted);
  const isBare = tokens.length === 1 && /^(?:the|it|them)$/.test(first?.word ?? '');
  return isBroken || isBare || tokens.length > MAX_NAME_WORDS ? [] : [{ name: phraseOf(tokens) }];
};

export const kindNoun = keywords(KIND_NOUNS);
const noun: Parser<Target> = (tokens) => kindNoun(tokens).map((kind) => ({ kind, noun: phraseOf(tokens) }));
export const quotation = single((token): Name | undefined => (token.quoted ? name([token])[0] : undefined));

/** The noun that the names of a list share: "Edit and Delete buttons". */
const sharedNoun = single(({ word }): Target | undefined => {
  const kind = /^(?:button|link|icon|field|tab|dropdown|option|chip|card|section)s$/.test(word)
    ? kindNoun(tokenize(word.slice(0, -1)))[0]
    : undefined;
  return kind && { kind, noun: word };
});
const namedSort = rule`${name} ${anyOf(noun, sharedNoun)}`((named, sort): Target => ({ ...named, ...sort }));

/** Whether a word says nothing of looks, state, place or number, so that as a noun it can only name a sort of thing. */
export function isPlainWord(word: string): boolean {
  const isClosedClass =
    [FUNCTION_WORDS, LOOKS].some((words) => words.has(word)) || [...CARDINALS, ...ORDINALS].includes(word);
  return /^[a-z]{3,}$/.test(word) && !/(?:[^e]ed|ly)$/.test(word) && !isClosedClass && !isTurningWord(word);
}

/** At the start of a sentence its capital says nothing. */
export const plainNoun = single(({ text, word, start }) =>
  isPlainWord(start === 0 ? word : text) ? word || undefined : undefined,
);
/** A dialog or a screen is a place, and has to be seen as one. */
export const unknownNoun: Parser<string> = (tokens) =>
  area(tokens).length + kindNoun(tokens).length > 0 ? [] : plainNoun(tokens);

/** Its quotes or its capital say where it starts. */
const markedName: Parser<Name> = (tokens) =>
  (tokens[0]?.quoted || /^\P{Ll}/u.test(tokens[0]?.text ?? '')) && namedSort(tokens).length === 0 ? name(tokens) : [];

const ENTERED = 'new|newly added|newly created|added|created|saved|entered|typed|submitted|deleted|removed|same';

/** "The task", "both tasks", "the entered values". */
export const typedThing = anyOf<Target>(
  rule`(the|that) [${ENTERED}] ${plainNoun}`((what) => ({
    typed: true,
    noun: what,
    every: /[^s]s$/.test(what) ? {} : undefined,
  })),
  rule`(${ENTERED}) ${plainNoun}`((what) => ({ typed: true, noun: what, every: /[^s]s$/.test(what) ? {} : undefined })),
  rule`all [the] [${ENTERED}] ${plainNoun}`((what) => ({ typed: true, noun: what, every: {} })),
  rule`both [the] ${plainNoun}`((what) => ({ typed: true, noun: what, every: { count: 2 } })),
  rule`(all|the) ${count} ${plainNoun}`((total, what) => ({ typed: true, noun: what, every: { count: total } })),
);

/** "Tea ($4.50)" is that price in that item. */
const withNumber: Parser<Target> = (tokens) => {
  const [, number] = /^\((\W?\d[\d.,]*)\)$/.exec(tokens.at(-1)?.word ?? '') ?? [];
  const items = number === undefined ? [] : name(tokens.slice(0, -1));
  return items.map((anchor) => ({ name: number, place: { relation: 'within', anchor } }));
};

/** With no word on where it is. */
const thing = anyOf<Target>(
  rule`it`(() => ({ pronoun: true })),
  rule`[the] (${MENU_NOUNS}|hamburger) [button|icon]`(() => ({ kind: 'menu' })),
  rule`[the] (each|every|all) [the] ${keywords({ 'field~|input~|input field~': 'field' })}`((kind) => ({
    kind,
    every: {},
  })),
  rule`all ${count} (fields|inputs)`((total) => ({ kind: 'field', every: { count: total } })),
  rule`[the] (fab|floating action button|floating button)`(() => ({
    kind: 'icon',
    place: { relation: 'corner', vertical: 'bottom', horizontal: 'right' },
  })),
  rule`[the|an] arrow [button|icon]`(() => ({ name: 'arrow', kind: 'icon' })),
  rule`[the|a|an] ${noun}`((sort) => sort),
  (tokens) =>
    // In "No error" the first word counts, and names nothing.
    FUNCTION_WORDS.has(tokens[0]?.word ?? '') && kindNoun(tokens.slice(1)).length > 0 ? [] : namedSort(tokens),
  rule`[the|a|an] ${noun} [:|saying|reading|labelled|labeled|named|called|with|with the text|with the message] ${quotation}`(
    (sort, named) => ({ ...named, ...sort }),
  ),
  rule`[the|a|an] ${noun} (:|labelled|labeled|named|called) ${name}`((sort, named) => ({
    ...named,
    ...sort,
    quoted: true,
  })),
  rule`(the|a|an) ${noun} ${name}`((sort, named) =>
    sort.kind === 'message' && !named.quoted && /^\p{Lu}/u.test(named.name) ? { ...named, ...sort } : undefined,
  ),
  rule`the ${noun} (that|which) ${single(({ base }) => base || undefined)}`((sort, verb) => ({ ...sort, name: verb })),
  name,
  rule`[the] ${sharedNoun} ${markedName}`((sort, named) => ({ ...named, ...sort })),
  rule`(the|a|an) ${markedName} ${unknownNoun}`((named, what) => ({ ...named, noun: what })),
  rule`(the|a|an) ${unknownNoun} (called|named|titled) ${name}`((aside, named) => ({ ...named, aside })),
  rule`the ${unknownNoun} ${markedName}`((aside, named) => ({ ...named, aside })),
  withNumber,
  typedThing,
  rule`its ${anyOf<Target>(namedSort, name)}`((own) => ({
    ...own,
    place: { relation: 'within', anchor: { pronoun: true } },
  })),
);

const counted = rule`[the] ${ordinal} ${thing}`((position, target): Target => ({ ...target, ordinal: position }));

const numbered = anyOf<Target>(thing, (tokens) =>
  // "First Name" is a label.
  tokens.some(({ word, text }, at) => at < 2 && /^(?:first|last)$/.test(word) && text !== word) ? [] : counted(tokens),
);

export const side = keywords({
  'below|under|beneath|underneath': 'below',
  above: 'above',
  'left of|to the left of|on the left of': 'left',
  'right of|to the right of|on the right of': 'right',
  'next to|beside|near': 'beside',
  before: 'before',
  after: 'after',
  'in|on|for|of|inside|within': 'within',
});
const unnamedArea = keywords({
  [MENU_NOUNS]: 'menu',
  'header|app bar|top bar|toolbar|title bar': 'header',
  'footer|bottom bar|bottom navigation|bottom navigation bar|bottom nav|bottom nav bar|bottom tab bar|bottom menu':
    'footer',
});
const namedArea = keywords({
  [DIALOG_NOUNS]: 'dialog',
  'list|grid|table|results|search results': 'list',
  [SCREEN_NOUNS]: 'screen',
});
const vertical = keywords({ 'top|upper': 'top', 'bottom|lower': 'bottom' });
const horizontal = keywords({ left: 'left', right: 'right' });

export const anyArea = anyOf(unnamedArea, namedArea);

export const area: Parser<Place> = anyOf<Place>(
  rule`[the] ${anyArea}`((where) => ({ relation: 'area', area: where })),
  rule`${name} ${namedArea}`((named, where) => ({ relation: 'area', area: where, name: named.name })),
);

export const namesArea = (words: string): boolean => area(tokenize(words.toLowerCase())).length > 0;

export const corner = anyOf<Place & { relation: 'corner' }>(
  rule`(at|in|on) [the] ${vertical} ${horizontal} [corner]`((end, edge) => ({
    relation: 'corner',
    vertical: end,
    horizontal: edge,
  })),
  rule`(at|on) the ${vertical}`((end) => ({ relation: 'corner', vertical: end })),
);

export const place = anyOf<Place>(
  rule`(in|on|from|inside|within) ${area}`((where) => where),
  rule`${side} ${numbered}`((relation, anchor) => ({ relation, anchor })),
  corner,
);

export const target = anyOf<Target>(
  numbered,
  rule`${numbered} ${place}`((found, where) => ({ ...found, place: where })),
);

export function readTargets(phrase: string): Target[] {
  const tokens = tokenize(phrase);
  return tokens.length > 2 * MAX_NAME_WORDS ? [] : target(tokens);
}

/** A target that is no part of the screen, as "the list" and "the dialog" are. */
export const control: Parser<Target> = (tokens) => (area(tokens).length > 0 && tokens.length < 3 ? [] : target(tokens));

/** Whether unquoted words can stand for a label with no screen to confirm it: they relate nothing to anything. */
export function looksLikeLabel(text: string): boolean {
  const words = tokenize(text).map(({ word }) => word);
  const isCapitalised = /^\p{Lu}/u.test(text);
  const belongs = (word: string, at: number): boolean =>
    (isCapitalised && LABEL_LINKS.has(word)) ||
    (LABEL_PARTICLES.has(word) && at > 0 && (at === words.length - 1 || words[at + 1] === 'with')) ||
    (word === 'with' && LABEL_PARTICLES.has(words[at - 1] ?? '')) ||
    (isCapitalised && words.length === 1) ||
    !(FUNCTION_WORDS.has(word) || /^[,:>→&]$/.test(word));
  // In "OK to confirm" the last words say why.
  const givesPurpose = / to \p{Ll}+$/u.test(text) && PLAIN_VERBS.has(words.at(-1) ?? '');
  const saysHow = / (?:\p{Ll}{4,}ly|times)$/u.test(text);
  return (
    !givesPurpose &&
    !saysHow &&
    words.length <= 6 &&
    (words.length === 1 && !/\p{L}/u.test(text) ? true : words.every(belongs))
  );
}
