// How an order points at commands of the flow.
import { anyOf, count, keywords, ordinal, type Parser, rule } from '@maestrosmith/steps';
import { commandName } from './new-steps.ts';
import type { Phrase, Side } from './plan.ts';
import { type Cut, cuts, itemsOf, mentions, phrase, said, side } from './words.ts';

export type Reference =
  /** What the order before was about. */
  | { kind: 'it' }
  | { kind: 'failed' }
  | { kind: 'numbered'; unit: 'step' | 'command' | 'line'; ranges: [number, number][] }
  | { kind: 'except'; all: Phrase; spared: Phrase }
  | { kind: 'inside'; part: Phrase; whole: Phrase }
  | { kind: 'beside'; what: Phrase; side: Side; anchor: Phrase }
  /** `position` is from 1, or from -1 at the end. */
  | { kind: 'counted'; what: Phrase; position: number; size: number }
  | { kind: 'named'; what: Phrase; every?: boolean };

const TAP = /apOn$|PressOn$/;
const CHECK = /^assert|^extendedWaitUntil$/;

/** How people name commands, and the names that they mean. */
const sorts = anyOf<RegExp>(
  keywords({
    'negative assertion~|negative check~|not visible assertion~': /^assertNotVisible$/,
    'assert~|assertion~|check~|verify~|verification~|validation~|expectation~|expected': /^assert/,
    'long press~|long-press~': /^longPressOn$/,
    'double tap~|double-tap~|double click~|double-click~': /^doubleTapOn$/,
    'go~ back|press~ back|back|back press|back navigation|back key': /^back$/,
    'tap~|click~|selects|selecting|is tapped|is clicked': TAP,
    'press~|hitting|is pressed': /apOn$|PressOn$|^pressKey$/,
    'type~|enter~|entry|input~|fill~|fill~ in|fill~ out|is typed|is entered': /^input/,
    'animation~|animation wait~|wait~ for animation|wait~ for the animation': /^waitForAnimationToEnd$/,
    'wait~|delay~|sleep~|pause~': /^extendedWaitUntil$|^waitFor/,
    'scroll~': /^scroll/,
    'swipe~': /^swipe$/,
    'launch~|app starts|app opens|open~ the app|start~ the app': /^launchApp$/,
    'screenshot~|screen shot~|take~ a screenshot|take~ the screenshot': /^takeScreenshot$/,
    'keyboard|hide~ keyboard|hide~ the keyboard|dismiss~ the keyboard|close~ the keyboard': /^hideKeyboard$/,
    'erase~|clearing': /^eraseText$/,
    'deep link|deeplink|link|url': /^openLink$/,
    loop: /^repeat$/,
    'subflow|sub-flow': /^runFlow$/,
  }),
  keywords({ 'assert~|assertion~|check~|is shown|is visible|is displayed|appears|loads|has loaded': CHECK }),
  rule`${commandName} [:]`(({ name }) => new RegExp(`^${name}$`)),
);

/** The words of a phrase that say which sort of command is meant. One with a capital may as well be a label. */
export function sortsIn(tokens: Phrase): (Cut<RegExp> & { mayBeLabel: boolean })[] {
  const endsInNoun = /^(?:button|field|link|icon|tab)$/.test(tokens.at(-1)?.word ?? '');
  return cuts(tokens, sorts)
    .map((cut) => ({ ...cut, mayBeLabel: endsInNoun || /^\p{Lu}/u.test(cut.span[0]?.text ?? '') }))
    .toSorted((a, b) => Number(a.mayBeLabel) - Number(b.mayBeLabel));
}

export function opensWithSort(tokens: Phrase): boolean {
  return sortsIn(tokens).some(({ span }) => span[0] === tokens[0]);
}

export const saysEach = mentions('all|every|each|both|any');
export const saysNumber = (tokens: Phrase): boolean => /\b(?:step|line|command)s? #?\d/i.test(said(tokens));
const saysStep = mentions('step~|command~|line~|it');

/** Whether a phrase is about commands, as opposed to a text or a value in one. */
export function speaksOfCommand(tokens: Phrase): boolean {
  return saysStep(tokens) || sortsIn(tokens).some(({ mayBeLabel }) => !mayBeLabel);
}

const unit = keywords({ 'step~': 'step', 'command~': 'command', 'line~': 'line' });
const ranges: Parser<[number, number][]> = (tokens) => {
  const found = itemsOf(tokens).map((item) => /^#?(\d+)(?: ?(?:[-–]|to|through) ?(\d+))?$/.exec(said(item)));
  if (found.length === 0 || found.includes(null)) return [];
  return [found.map((match) => [Number(match?.[1]), Number(match?.[2] ?? match?.[1])])];
};
const position = anyOf<number>(
  ordinal,
  keywords({ final: -1, 'second last|second to last|second-to-last|second-last': -2 }),
);
const edge = keywords({ 'start|beginning|top': 1, 'end|bottom': -1 });
const ANY = '(step|command|tap|assertion|check|line|one)';

const forms: Parser<Reference>[] = [
  rule`(it|them|this|that) [step|one|command]`(() => ({ kind: 'it' })),
  rule`(tapping|clicking|pressing) [on] [it]`(() => ({ kind: 'it' })),
  rule`[that|this] (failed|failing|broken|flaky) ${ANY}`(() => ({ kind: 'failed' })),
  rule`${ANY} that (fails|failed|is failing)`(() => ({ kind: 'failed' })),
  rule`${phrase} [,] (except for|except|but not|but keep|but|apart from|other than) ${phrase}`((all, spared) => ({
    kind: 'except',
    all,
    spared,
  })),
  rule`${unit} [number|no.] ${ranges}`((what, numbers) => ({ kind: 'numbered', unit: what, ranges: numbers })),
  rule`${phrase} (in|on|at|of|from|inside) ${phrase}`((part, whole) =>
    saysNumber(whole) || /\b(?:step|repeat|retry|runFlow|loop)(?: block| loop)?$/.test(said(whole))
      ? { kind: 'inside', part, whole }
      : undefined,
  ),
  rule`${phrase} at the [very] ${edge}`((what, at) => ({ kind: 'counted', what, position: at, size: 1 })),
  rule`${phrase} [that comes|that is] [right|just|immediately] ${side} ${phrase}`((what, where, anchor) => ({
    kind: 'beside',
    what,
    side: where,
    anchor,
  })),
  rule`${position} ${count} ${phrase}`((at, size, what) => ({ kind: 'counted', what, position: at, size })),
  rule`${position} ${phrase}`((at, what) => ({ kind: 'counted', what, position: at, size: 1 })),
  rule`${position}`((at) => ({ kind: 'counted', what: [], position: at, size: 1 })),
  rule`(all of the|all the|all|every|each|both|any) ${phrase}`((what) => ({ kind: 'named', what, every: true })),
  rule`everything`(() => ({ kind: 'named', what: [], every: true })),
];

const isPlural = (tokens: Phrase): boolean =>
  tokens.some(({ word }) =>
    /^(?:assert(?:ion)?|tap|click|wait|screenshot|check|scroll|swipe|input|step|command)s$/.test(word),
  );
const withoutFrame = anyOf(
  rule`${phrase} (from|in|of) (the|this) (flow|test|file|script)`((rest) => rest),
  rule`[the] (text|value|id|selector|label) (of|in|for) ${phrase}`((rest) => rest),
);

/** The likeliest first. The flow chooses among them. */
export function readReferences(given: Phrase): Reference[] {
  const [whole = given] = withoutFrame(given);
  const tokens = whole[0]?.word === 'the' ? whole.slice(1) : whole;
  const named: Reference = { kind: 'named', what: tokens, every: isPlural(tokens) };
  const others = forms.flatMap((form) => form(tokens).slice(0, 1));
  // "First name" is a label, and not the first of the names.
  const mayBeLabel = /^(?:First|Last|All)\b|^(?:first|last) name\b/.test(said(tokens));
  return mayBeLabel ? [named, ...others] : others.length > 0 ? others : [named];
}
