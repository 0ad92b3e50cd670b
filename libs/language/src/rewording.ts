// Whether the new wording of one element says what its old one did. Every word has to be accounted for.
import { compareNames, isSameName } from './compare-names.ts';
import { asksForCorrection, isHedged, tellsOfFailure } from './failure-wording.ts';
import {
  areContrasted,
  areKindred,
  isCommonWord,
  isDerived,
  isGoingOn,
  isKnownWording,
  isUsualUnit,
  isVagueWord,
  isValueWord,
  LONGEST_KINDRED,
  standsForVerb,
  submitsAlike,
} from './kindred.ts';
import { type Name, readName, type Term } from './name.ts';
import { hasPrefixedForm, isNegation, isTurningWord, isWord, turnsAlone } from './turning.ts';
import { effectOf, isCommittingWord, isDestructiveWord, PLAIN_VERBS } from './verbs.ts';
import { baseForm } from './word-forms.ts';
import { wordSet } from './word-set.ts';
import { STOP_WORDS } from './words.ts';

/** `other`: it surely means something else. `unknown`: nothing shows that it does, or that it does not. */
export type Rewording = 'same' | 'unknown' | 'other';

export interface RewordingContext {
  /** A `label` names a control or a screen. A `message` states something, so it may not gain or lose a thing. */
  sort: 'label' | 'field' | 'message';
  /** What the screen, or the control's effect, is about anyway, as `nameWords` gives it. */
  topic?: ReadonlySet<string>;
  /** The control only opens a screen, so its verb says no more than its thing. */
  isWay?: boolean;
  /** The words of what its tap brought up. Only for a control whose place and neighbours are as they were. */
  outcome?: ReadonlySet<string>;
}

/** These change the tone, and not what is said. */
const TONE_WORDS = wordSet(
  'please now here yet just so far there it its you we us me i let lets are was were be been has have do',
);
/** These say only what any control or screen is for. */
const FRAME_WORDS =
  wordSet(`get go view see show open browse select choose pick enter type tap click press page screen list
  detail information overview field`);
/** On a button, these all mean the user. */
const OWNERS = wordSet('my your');
/** These give the things around them a direction. */
const DIRECTIONS = wordSet('to from into per than before after over vs');
/** A picture that states something. Any other, and an arrow or a plus at the edge, is decoration. */
const STATE_MARKS = /[✅✔☑❌✖❎⚠⛔🚫🔴🟢🟡🔒🔓👍👎⬆⬇📈📉⭐➕➖]/u;
/** A field that asks, as in "What did you eat?", names no other thing. */
const QUESTION = /^(?:what|how|who|which|where|when|tell)\b/i;
const CAPTIONED = /^([^:\d]+): (.+)$/s;
const MAX_TERMS = 60;

function undecorated(text: string): string {
  if (!/\p{L}{2}/u.test(text)) return text;
  return text
    .replace(/\p{Extended_Pictographic}|\u200d|\ufe0f/gu, (mark) => (STATE_MARKS.test(mark) ? mark : ' '))
    .replace(/^\s*[+←‹<](?=\s*\p{L}{2})|[→›>»]\s*$/gu, '')
    .trim();
}

/** One wording of a comparison. */
interface Side {
  name: Name;
  /** The terms that nothing in the other stands for. */
  own: Term[];
}

interface Matching {
  was: Side;
  now: Side;
  /** The last term of each pair of kindred wordings. */
  pairs: [Term, Term][];
}

function sideOf(text: string): Side {
  const read = readName(text);
  const name = read.literal ?? read;
  return { name, own: name.terms };
}

function spansOf({ name, own }: Side, length: number): Term[][] {
  return name.terms
    .map((_term, at) => name.terms.slice(at, at + length))
    .filter((span) => span.length === length && span.every((term) => own.includes(term)))
    .filter((span) => length === 1 || isKnownWording(wordingOf(span)));
}

const wordingOf = (span: Term[]): string => span.map(({ written }) => written).join(' ');

/** Phrases first, as "Welcome back" is no way back. Then equal words, so that no kindred one takes their place. */
function match(oldText: string, newText: string, { sort }: RewordingContext): Matching {
  const matching: Matching = { was: sideOf(oldText), now: sideOf(newText), pairs: [] };
  const { was, now, pairs } = matching;
  const take = (oldLength: number, newLength: number, fits: (a: string, b: string) => boolean): void => {
    const others = spansOf(now, newLength);
    for (const span of others.length > 0 ? spansOf(was, oldLength) : []) {
      if (!span.every((term) => was.own.includes(term))) continue;
      const other = others.find(
        (each) => each.every((term) => now.own.includes(term)) && fits(wordingOf(span), wordingOf(each)),
      );
      if (!other) continue;
      was.own = was.own.filter((term) => !span.includes(term));
      now.own = now.own.filter((term) => !other.includes(term));
      pairs.push([span.at(-1), other.at(-1)] as [Term, Term]);
    }
  };
  const isNewPhrase = (a: string, b: string): boolean =>
    areKindred(a, b) && !(wordingOf(was.name.terms).includes(b) && wordingOf(now.name.terms).includes(a));
  for (let oldLength = LONGEST_KINDRED; oldLength > 0; oldLength--)
    for (let newLength = LONGEST_KINDRED; newLength > (oldLength === 1 ? 1 : 0); newLength--)
      take(oldLength, newLength, isNewPhrase);
  take(1, 1, (a, b) => a === b);
  take(1, 1, areKindred);
  // "Check balance" is no "Check".
  const isBare = now.own.slice(1).every((term) => isLight(term) || isVagueWord(term.written));
  const leads = ({ name }: Side, word: string): boolean => name.terms[0]?.written === word;
  if (sort === 'label')
    take(
      1,
      1,
      (a, b) => isDerived(a, b) || isDerived(b, a) || (leads(was, a) && leads(now, b) && submitsAlike(a, b, isBare)),
    );
  return matching;
}

function isLight({ word, written }: Term): boolean {
  return STOP_WORDS.has(word) || TONE_WORDS.has(written) || FRAME_WORDS.has(word);
}

/** Its own terms that stand in brackets, as a unit does. The "in" of "Height (in)" is no filler. */
function asidesOf({ name, own }: Side): Term[] {
  const words = (name.text.match(/\([^()]*\)/g) ?? []).flatMap((aside) =>
    readName(aside).terms.map(({ written }) => written),
  );
  return own.filter(({ written }) => words.includes(written));
}

function isParticiple({ written }: Term): boolean {
  return /\p{L}{2}(?:ed|ing)$|^sent$|^complete$/u.test(written);
}

/** The "order" of "Cancel order" is a thing. */
function actsIn({ terms }: Name, term: Term): boolean {
  const before = terms[terms.indexOf(term) - 1];
  const leads = !before || before.word === 'and' || before.word === 'please';
  return !term.plural && isCommittingWord(term.word) && (leads || PLAIN_VERBS.has(term.word));
}

/** "USD to INR" is not "INR to USD", where "Name of recipe" is "Recipe name". */
function isReversed({ was, now, pairs }: Matching): boolean {
  const has = ({ name }: Side, test: (word: string) => boolean): boolean => name.terms.some(({ word }) => test(word));
  const isDirected = [was, now].some((side) => has(side, (word) => DIRECTIONS.has(word)));
  const things = pairs.filter(
    ([term, other]) =>
      DIRECTIONS.has(term.word) ||
      !(isLight(term) || turnsAlone(was.name, term) || turnsAlone(now.name, other) || isParticiple(term)),
  );
  const places = things
    .toSorted(([a], [b]) => was.name.terms.indexOf(a) - was.name.terms.indexOf(b))
    .map(([, term]) => now.name.terms.indexOf(term));
  const isRebuilt = [...was.own, ...now.own].some(({ word }) => ['of', 'for', 'is'].includes(word));
  const hasNumbers = pairs.filter(([term]) => !isWord(term)).length > 1;
  return places.some((place, at) => place < (places[at - 1] ?? 0)) && (isDirected || hasNumbers || !isRebuilt);
}

/** "Delete photo" and "Delete photos". The "Transaction" of "Transaction history" has no number. */
function differsInNumber({ was, now, pairs }: Matching): boolean {
  const removes = was.name.terms.some((term) => actsIn(was.name, term) && isDestructiveWord(term.word));
  return pairs.some(([a, b]) => {
    const isHead = a === was.name.terms.at(-1) && b === now.name.terms.at(-1);
    return a.plural !== b.plural && (removes || (a.key === b.key && isHead));
  });
}

function turns({ name, own }: Side, { pairs }: Matching): boolean {
  const commits = name.terms.some((term) => actsIn(name, term));
  const adds = pairs.some(([term]) => effectOf(term.word) === 'adds');
  // "All orders" are the orders, and what is added is new anyway.
  const saysNothing = ({ word, written }: Term): boolean =>
    word === 'success' || (word === 'all' && !commits) || (written === 'new' && adds);
  return own.some((term) => turnsAlone(name, term) && !saysNothing(term));
}

function contradicts(matching: Matching, { sort }: RewordingContext): boolean {
  const { was, now, pairs } = matching;
  // In a sentence, a word such as "first" or "with" seldom picks another thing.
  // Nor does it in a label that is all in other words: "View details" and "More info".
  const isAlike = pairs.some(([a, b]) => a.word === b.word || isDestructiveWord(a.word));
  const isTurned = sort !== 'message' && isAlike && (turns(was, matching) || turns(now, matching));
  const isMereName =
    sort === 'label' && !was.name.terms.some((term) => actsIn(was.name, term) && was.name.terms.length > 1);
  const left = [...was.own, ...now.own];
  const anyPair = (test: (a: string, b: string) => boolean): boolean =>
    was.own.some((a) => now.own.some((b) => test(a.written, b.written)));
  const verbsOf = ({ name, own }: Side): Term[] => own.filter((term) => !isLight(term) && actsIn(name, term));
  const actsOtherwise =
    verbsOf(now).some(({ word }) => isDestructiveWord(word)) || (verbsOf(was).length > 0 && verbsOf(now).length > 0);
  return (
    left.some((term) => !isWord(term)) ||
    (pairs.length > 0 && (left.some(({ word }) => isNegation(word)) || isTurned)) ||
    hasPrefixedForm(was.own, now.own) ||
    hasPrefixedForm(now.own, was.own) ||
    anyPair(areContrasted) ||
    (asidesOf(was).length > 0 && asidesOf(now).length > 0) ||
    // "Saving" is not "Saved", nor "Follow" "Following".
    anyPair((a, b) => baseForm(a) === baseForm(b)) ||
    isReversed(matching) ||
    (differsInNumber(matching) && !isMereName) ||
    (sort !== 'message' ? actsOtherwise : now.own.some(({ written }) => isHedged(written)))
  );
}

/** The "cart" of "Add to cart" says where to, and the "meal" of "Save meal" says what. */
function isPlace({ terms }: Name, term: Term): boolean {
  return terms.slice(0, terms.indexOf(term)).some(({ word }) => word === 'to' || word === 'in');
}

/** A label may say more or less of its thing. One thing in the place of another makes a look-alike. */
function keepsItsObject(
  { was, now, pairs }: Matching,
  lost: Term[],
  gained: Term[],
  context: RewordingContext,
): boolean {
  const isTopic = ({ word }: Term): boolean => context.topic?.has(word) === true;
  const verb = pairs.find(([a, b]) => standsForVerb(a.word) && b === now.name.terms[0])?.[1].written;
  // "Generate prediction" is "Predict".
  const isOneVerb = pairs.some(([a, b]) => isDerived(a.written, b.written) || isDerived(b.written, a.written));
  const acts = (name: Name, term: Term): boolean =>
    actsIn(name, term) && !(isOneVerb && areKindred(term.written, 'generate'));
  const verbs = [...lost.filter((term) => acts(was.name, term)), ...gained.filter((term) => acts(now.name, term))];
  if (verbs.some(({ word }) => !context.isWay || isDestructiveWord(word))) return false;
  // What is removed matters too much to be left to the context.
  if (gained.length > 0 && effectOf(verb ?? '') === 'removes') return false;
  const isVague = (terms: Term[]): boolean => terms.every(({ written }) => isVagueWord(written));
  if (!gained.every(isTopic) && !isVague(gained) && isDestructiveWord(verb ?? '') && verb !== 'submit') return false;
  // "Save recipe template" is another thing than "Save recipe", where "Save recipe" only says what "Save" saved.
  const hasObject = verb !== undefined && pairs.some(([a, b]) => b.written !== verb && !isLight(a));
  if (hasObject && gained.some((term) => !isTopic(term) && !isVague([term]) && !isPlace(now.name, term))) return false;
  const isExchange = lost.some((a) => gained.some((b) => isPlace(was.name, a) === isPlace(now.name, b)));
  if (isExchange && !isVague(lost) && !isVague(gained) && !(context.sort === 'field' && gained.every(isTopic)))
    return false;
  const isPlain = (term: Term): boolean => isCommonWord(term.written) || isTopic(term) || isValueWord(term.written);
  const isOpen = verb !== undefined || isOneVerb || context.sort === 'field';
  return Math.max(lost.length, gained.length) <= 2 && (isOpen || [...lost, ...gained].every(isPlain));
}

/** Whether the words that only one wording has leave it about the same thing. */
function isRestHarmless(matching: Matching, context: RewordingContext): boolean {
  const { sort, topic } = context;
  const { was, now, pairs } = matching;
  if (sort === 'field' && QUESTION.test(now.name.text))
    return asidesOf(was).length === 0 && ![...was.own, ...now.own].some(({ written }) => isValueWord(written));
  if (turns(was, matching) || turns(now, matching) || differsInNumber(matching)) return false;
  // "Saved successfully" is "Saved", where "Payment successful" is no "Payment".
  const isDone = pairs.some(([term]) => isParticiple(term));
  const saysNothing = (name: Name, term: Term): boolean =>
    term.word === 'success'
      ? isDone
      : turnsAlone(name, term) || (isLight(term) && (sort !== 'message' || !isValueWord(term.written)));
  const restOf = ({ name, own }: Side): Term[] => own.filter((term) => !saysNothing(name, term));
  const lost = restOf(was);
  const gained = restOf(now);
  if (lost.length + gained.length + asidesOf(was).length + asidesOf(now).length === 0) return pairs.length > 0;
  const namesNothing = ({ name }: Side): boolean =>
    name.terms.some(({ written }) => isVagueWord(written)) &&
    name.terms.every((term) => isLight(term) || (isVagueWord(term.written) && !actsIn(name, term)));
  if (sort === 'label' && namesNothing(was) && namesNothing(now)) return true;
  const isTopic = ({ word }: Term): boolean => topic?.has(word) === true;
  const isEmptyState = pairs.some(([term]) => areKindred(term.written, 'no'));
  const saysNoMore = (term: Term): boolean =>
    isTopic(term) || isVagueWord(term.written) || (isEmptyState && areKindred(term.written, 'found'));
  if (sort === 'message') {
    // "Nothing here" need not say what there is none of.
    const isNothing = (side: number): boolean => pairs.some((pair) => pair[side]?.written === 'nothing');
    const [told, untold] = [gained.filter((term) => !saysNoMore(term)), lost.filter((term) => !saysNoMore(term))];
    const isExchange = lost.some(isTopic) && gained.some(isTopic);
    return (
      pairs.length > 0 && !isExchange && told.length <= Number(isNothing(0)) && untold.length <= Number(isNothing(1))
    );
  }
  const states = (term: Term): boolean => (isValueWord(term.written) || isParticiple(term)) && !isTopic(term);
  const goesWithoutSaying = ({ written }: Term): boolean => pairs.some(([term]) => isUsualUnit(term.written, written));
  const doubtful = [...[...lost, ...gained].filter(states), ...asidesOf(was), ...asidesOf(now)];
  if (!doubtful.every(goesWithoutSaying)) return false;
  return pairs.some(([term]) => !STOP_WORDS.has(term.word)) && keepsItsObject(matching, lost, gained, context);
}

/**
 * A button may give up its verb, and say only "go on" or what its tap brings up: "Calculate" and "Show my BMI". The words
 * do not show that it is the same, so they only must not speak against it. An unknown word may name anything, and does.
 */
function tellsItsOutcome(matching: Matching, { sort, outcome }: RewordingContext): boolean {
  const { was, now } = matching;
  const [verb] = was.own;
  const hasLostItsVerb = verb !== undefined && verb === was.name.terms[0] && standsForVerb(verb.word);
  if (sort !== 'label' || !outcome?.size || !hasLostItsVerb) return false;
  const speaksAgainst = ({ word, written }: Term): boolean =>
    isDestructiveWord(word) || isValueWord(written) || isTurningWord(word);
  if ([...was.own, ...now.own].some((term) => !FRAME_WORDS.has(term.word) && speaksAgainst(term))) return false;
  const said = now.own.filter((term) => isGoingOn(term.written) || !(isLight(term) || OWNERS.has(term.written)));
  const isTold = (term: Term): boolean =>
    isGoingOn(term.written) ? effectOf(verb.word) !== 'shows' : !actsIn(now.name, term) && outcome.has(term.word);
  return (said.length > 0 || matching.pairs.some(([term]) => outcome.has(term.word))) && said.every(isTold);
}

/** For one element that is known by its place. Of two elements, ask `compareNames`. */
export function judgeRewording(oldText: string, newText: string, context: RewordingContext): Rewording {
  const was = undecorated(oldText);
  const now = undecorated(newText);
  const { relation, onlyInA, onlyInB } = compareNames(was, now);
  if (isSameName(relation)) return 'same';
  const gainsCount = relation === 'narrower' && onlyInA.length === 0 && !/\p{L}/u.test(onlyInB.join(''));
  if (gainsCount && context.sort !== 'message') return 'same';
  const [, oldCaption = '', value] = CAPTIONED.exec(was) ?? [];
  const [, newCaption = '', newValue] = CAPTIONED.exec(now) ?? [];
  const isNewFailure = tellsOfFailure(now) && !tellsOfFailure(was) && !asksForCorrection(was);
  if (isNewFailure && !areKindred(now.toLowerCase(), 'retry')) return 'other';
  if (value !== undefined && value === newValue)
    return judgeRewording(oldCaption, newCaption, { ...context, sort: 'label' });
  if (Math.max(readName(was).terms.length, readName(now).terms.length) > MAX_TERMS) return 'unknown';
  const matching = match(was, now, context);
  if (contradicts(matching, context)) return 'other';
  return isRestHarmless(matching, context) || tellsItsOutcome(matching, context) ? 'same' : 'unknown';
}
