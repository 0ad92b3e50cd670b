import { type Role, roleOfWord, toWords } from '@maestrosmith/language';
import { baseVerb, CONTROL_NOUN, dropArticle, ORDINALS, SCREEN_NOUN } from './vocabulary.ts';
import { isQuoted, pattern, QUOTED, quotedParts, type Wording } from './wording.ts';

export type Relation = 'below' | 'above' | 'leftOf' | 'rightOf';

/** An element as a step names it. */
export interface Target {
  /** The most likely label. */
  label: string;
  quoted: boolean;
  /** Longer readings that only the registry can confirm: "Add to cart" before "Add". */
  alternatives: string[];
  role?: Role;
  /** The sort of control as written: "icon", "dropdown". */
  noun?: string;
  /** The step taps it. */
  tapped?: boolean;
  /** The step says that it is in a dialog. */
  inDialog?: boolean;
  /** From 0; -1 is the last. */
  index?: number;
  /** The screen that the step says it is on. */
  screen?: string;
  anchor?: { relation: Relation; target: Target };
  /** Words that narrow it down in a way that no selector expresses. */
  qualifier?: string;
  /** Why the label cannot serve as a text selector. */
  notALabel?: string;
}

const NOUN_AFTER = pattern`^(.+?) (${CONTROL_NOUN})(?: ((?:on|in|at|from|to|for|of|under|below|above|next|beside|near|that|which|with|inside|within|so|by)\b.*|\(.*\)))?$`;
const NOUN_BEFORE = pattern`^(${CONTROL_NOUN})(?: (?:labell?ed|named|called|titled|marked|that (?:says|reads)|with (?:the )?(?:text|label|title))|:| (?=${QUOTED}|\p{Lu}))\s*(.+)$`;
const AFTER_QUOTE = pattern`^ ?(?:(?:(?!(?:in|on|from|of|for) )\p{L}+ )??(${CONTROL_NOUN})\b)? ?(.*)$`;
const ONLY_NOUN = pattern`^(?:${CONTROL_NOUN}|it|them|this|that|one|there|here|${SCREEN_NOUN})$`;
const PLACE_TAIL = pattern`^(.+?) ((?:on|in|at|from|under|below|above|inside|within|near|beside|next to|for|of|to the (?:left|right) of) (?:the |${QUOTED}).*|(?:next to|below|above|beside) .+|at (?:top|bottom).*|(?:on|in|from) .+ (?:${SCREEN_NOUN}|menu|bar|list))$`;
const SCREEN_QUALIFIER = pattern`^(?:on|in|from|of|inside|within) (?:the )?(.*?) ?(?:${SCREEN_NOUN})$`;
const HARMLESS_QUALIFIER = pattern`^(?:(?:at|on|in|from|near) (?:the )?(?:(?:top|bottom|upper|lower|left|right|main|side|navigation|nav|app|tab|tool|action|overflow|corner|cent(?:er|re)|hand|menu|bar|toolbar|list|options?|header|footer|results?|suggestions|keyboard|alert|prompt|confirmation|end|of|the|that|opens|appears|${SCREEN_NOUN})[ -]?)+|(?:to|so) (?!the (?:left|right)).*)$`;
const RELATION = /^(?:to the |on the )?(below|under|underneath|above|left of|right of) (.+)$/i;
const RELATIONS: Record<string, Relation> = { above: 'above', 'left of': 'leftOf', 'right of': 'rightOf' };
const VAGUE =
  /^(?:any|some|all|each|every|another|either|one of|a few|random|anywhere|somewhere|outside|desired|required|relevant|appropriate|different|other)\b|\b(?:of your choice|etc)\b/i;
const LOOKS =
  /\b(?:round|circular|square|red|green|blue|yellow|grey|gray|orange|big|small|little|floating|three[- ]dots?|hamburger|top[- ](?:left|right)|bottom[- ](?:left|right)|same|newly|previously|just)\b/;
const DIALOG =
  /^(?:on|in|from|inside|to confirm)\b.*\b(?:dialog|dialogue|pop-? ?up|modal|alert|prompt|confirmation)\b|^to confirm\b/i;
/** What identifiers call the symbols that testers write. */
const SYMBOLS: [RegExp, string[]][] = [
  [/^(?:\+|plus(?: sign)?)$/i, ['plus', 'add']],
  [/^[-−]$/, ['minus']],
  [/^(?:[×✕x]|cross)$/i, ['close']],
  [/^(?:back|left) arrow$/i, ['back']],
  [/^(?:trash(?: can)?|bin)$/i, ['delete']],
  [/^pencil$/i, ['edit']],
  [/^(?:gear|cog)$/i, ['settings']],
  [/^bell$/i, ['notifications']],
  [/^heart$/i, ['favorite']],
  [/^(?:magnifier|magnifying glass)$/i, ['search']],
  [/^(?:three|3)[- ]dots?(?: menu)?$/i, ['more options', 'overflow menu', 'more']],
  [/^hamburger(?: menu)?$/i, ['drawer', 'menu']],
];
const MAX_LABEL_WORDS = 7;

function namesOfSymbol(label: string): string[] {
  return SYMBOLS.find(([symbol]) => symbol.test(label))?.[1] ?? [];
}

function cutPurpose(text: string): [label: string, purpose?: string] {
  // Lower case after "to" tells "Save to keep it" from the label "Tap to Pay".
  const match = /^(.+?) ((?:in order |so as )?to (\p{Ll}+)( .+)?|so that .+)$/u.exec(text);
  const [, label = text, purpose, verb, rest] = match ?? [];
  const isPurpose =
    verb === undefined ||
    /^ (?:the|an?|it|them|your)\b/.test(rest ?? '') ||
    /^(?:proceed|continue|confirm|finish|submit|login|log|sign|go|open|see|view)$/.test(verb);
  return purpose !== undefined && (isPurpose || (baseVerb(verb ?? '') && rest)) ? [label, purpose] : [text];
}

function whyNotALabel(label: string, written: string): string | undefined {
  if (label.trim() === '') return 'The label is empty';
  if (ONLY_NOUN.test(label) && !/^\p{Lu}/u.test(label)) return 'It does not say which one';
  if (VAGUE.test(label) && !/^\p{Lu}/u.test(label)) return 'It leaves the choice open';
  if (/^an? /.test(written) && !/^\p{Lu}/u.test(label)) return 'It leaves the choice open';
  if (/ or |\S\/\p{Lu}/u.test(label)) return 'It offers a choice';
  if (LOOKS.test(label) || label.split(' ').length > MAX_LABEL_WORDS)
    return 'It describes the element without giving its label';
  return undefined;
}

function withQualifier(target: Target, qualifier: string | undefined, wording: Wording): Target {
  if (!qualifier) return target;
  const [place] = cutPurpose(qualifier);
  if (DIALOG.test(place)) return { ...target, inDialog: true };
  const screen = SCREEN_QUALIFIER.exec(place)?.[1];
  if (screen !== undefined) return screen === '' ? target : { ...target, screen: wording.content(screen) };
  if (HARMLESS_QUALIFIER.test(place)) return target;
  const [, word = '', anchor] = RELATION.exec(place) ?? [];
  if (anchor === undefined || / (?:below|under|underneath|above|left of|right of) /i.test(` ${anchor}`))
    return { ...target, qualifier: wording.original(place) };
  return {
    ...target,
    anchor: { relation: RELATIONS[word.toLowerCase()] ?? 'below', target: parseTarget(anchor, wording) },
  };
}

function roleOfNoun(noun: string | undefined): Role | undefined {
  if (noun === undefined) return undefined;
  if (/^bar$/i.test(noun)) return 'field';
  return /radio|check/i.test(noun) ? 'toggle' : (roleOfWord(toWords(noun).at(-1)) ?? 'button');
}

/** Reads a noun phrase such as `the second "Add" button on the cart screen`. */
export function parseTarget(phrase: string, wording: Wording): Target {
  const written = phrase.trim().replace(/ (?:again|once|once more)$/i, '');
  let text = dropArticle(written);
  const whole = wording.original(text);

  const [, ordinal = '', afterOrdinal] = /^(\p{Ll}+|\d{1,3}(?:st|nd|rd|th)) (?!name\b)(.+)$/u.exec(text) ?? [];
  const position =
    ordinal === 'last' ? -1 : /^\d/.test(ordinal) ? parseInt(ordinal, 10) - 1 : ORDINALS.indexOf(ordinal);
  const index = position >= 0 || ordinal === 'last' ? position : undefined;
  if (index !== undefined && afterOrdinal !== undefined) text = afterOrdinal;

  const before = NOUN_BEFORE.exec(text);
  // The pattern ignores case, so the capital that marks a label is checked here.
  const leading =
    before &&
    /^\p{Ll}/u.test(before[1] ?? '') &&
    (!/^\p{Ll}/u.test(before[2] ?? '') || before[0] !== `${before[1]} ${before[2]}`);
  let noun = leading ? before[1] : undefined;
  if (leading) text = before[2] ?? text;

  const [first] = quotedParts(text);
  const [head = '', tail = ''] = first === undefined ? [] : text.split(first);
  if (first !== undefined && !/\b(?:on|in|at|of|for|to|under|below|above|beside|from) (?:the )?$/i.test(head)) {
    const after = AFTER_QUOTE.exec(tail);
    noun ??= after?.[1];
    const target: Target = {
      label: wording.content(first),
      quoted: true,
      alternatives: namesOfSymbol(wording.content(first)),
      role: roleOfNoun(noun),
      noun,
      index,
    };
    if (/^(?:or\b|\/)/i.test(after?.[2] ?? '')) return { ...target, label: whole, notALabel: 'It offers a choice' };
    if (target.label.trim() === '') return { ...target, notALabel: 'The label is empty' };
    return withQualifier(target, after?.[2], wording);
  }

  const named = noun === undefined ? NOUN_AFTER.exec(text) : null;
  // In "Save in the top row" the noun belongs to the place, and in "Add Item" to the label.
  const nounIsOurs =
    named && !PLACE_TAIL.test(`${named[1]} x`) && !/^(?:Item|Card|Link|Entry|Row|Box)$/.test(named[2] ?? '');
  const placed = nounIsOurs ? null : PLACE_TAIL.exec(text);
  const [label, qualifier] = nounIsOurs
    ? [named[1] ?? text, named[3]]
    : placed
      ? [placed[1] ?? text, placed[2]]
      : cutPurpose(text);
  if (nounIsOurs) noun = named[2];
  const plain = wording.content(label).replace(/^\[(.+)\]$|^<(.+)>$/, '$1$2');
  const target: Target = {
    label: plain,
    quoted: isQuoted(label),
    alternatives: [
      ...new Set([wording.original(written), whole, `${plain} ${noun ?? ''}`.trim(), ...namesOfSymbol(plain)]),
    ].filter((other) => other !== plain),
    role: roleOfNoun(noun),
    noun,
    index,
    notALabel:
      whyNotALabel(plain, written) ??
      (index !== undefined && /^\p{Ll}/u.test(plain)
        ? 'It picks by position among elements that have no id'
        : undefined),
  };
  return withQualifier(target, qualifier, wording);
}
