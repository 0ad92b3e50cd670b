import { type Name, readName, type Term } from './name.ts';
import { isRespelling } from './spelling.ts';
import { hasPrefixedForm, isNumeral, isVerb, isWord, turnsAlone, turnsMeaning } from './turning.ts';
import { singular, spellingKey } from './word-forms.ts';
import { STOP_WORDS } from './words.ts';

/**
 * - `identical`: the same but for letter case, spacing and closing punctuation.
 * - `respelt`: the same words in another spelling: `save_btn`, "Save".
 * - `synonym`: the same through the table of synonyms: "Sign in", "Login".
 * - `narrower`: either has all the other's words, in order, and more that do not turn its meaning: "Save", "Save meal".
 * - `conflicting`: alike, and surely not the same: in order, number, a numeral, a sign, a turning word or a verb.
 * - `unrelated`: anything else, such as "Home loan" and "Car loan".
 */
export type Relation = 'identical' | 'respelt' | 'synonym' | 'narrower' | 'conflicting' | 'unrelated';

export interface NameComparison {
  relation: Relation;
  /** The words, numerals and signs with no counterpart in the other name, as written but in lower case. */
  onlyInA: string[];
  onlyInB: string[];
}

/** A word that only one of two names has. */
export interface ExtraWord {
  /** As `nameWords` gives it. */
  word: string;
  /** It stands before all the words that they share. */
  leading: boolean;
  inIdentifier: boolean;
}

export interface CompareOptions {
  /** Whether the context says this word anyway, as a screen does its own name. It is not asked of a turning word. */
  mayOmit?: (extra: ExtraWord) => boolean;
}

/** One name of a comparison. */
interface Side {
  name: Name;
  /** The terms that the other name has too, in this one's order. */
  shared: Term[];
  own: Term[];
}

/** Whether it is `identical`, `respelt` or `synonym`. */
export function isSameName(relation: Relation): boolean {
  return relation === 'identical' || relation === 'respelt' || relation === 'synonym';
}

/** Beside `copy_link_button`, the "link" of `copy_link` is a thing and no sort of widget. */
function readBeside(name: Name, other: Name): Name {
  if (!name.doubtfulSort) return name;
  const { term, leading } = name.doubtfulSort;
  if (!other.terms.some(({ key }) => key === term.key)) return name;
  return { ...name, sort: undefined, terms: leading ? [term, ...name.terms] : [...name.terms, term] };
}

function sideOf(name: Name, other: Name): Side {
  const unmatched = new Map<string, number>();
  for (const { key } of other.terms) unmatched.set(key, (unmatched.get(key) ?? 0) + 1);
  const side: Side = { name, shared: [], own: [] };
  for (const term of name.terms) {
    const count = unmatched.get(term.key) ?? 0;
    unmatched.set(term.key, count - 1);
    (count > 0 ? side.shared : side.own).push(term);
  }
  return side;
}

/** Matches the terms of two names, and forgives one slip of the hand if nothing else differs. */
function match(a: Name, b: Name): [Side, Side] {
  const left = sideOf(a, b);
  const right = sideOf(b, a);
  const [slip] = left.own;
  const [meant] = right.own;
  if (!slip || !meant || left.own.length + right.own.length > 2 || !isRespelling(slip.word, meant.word))
    return [left, right];
  const mended = { ...a, terms: a.terms.map((term) => (term === slip ? { ...meant, plural: slip.plural } : term)) };
  return [sideOf(mended, b), sideOf(b, mended)];
}

function withoutOmitted(side: Side, { mayOmit }: CompareOptions): Side {
  if (!mayOmit) return side;
  const { name, shared } = side;
  const leading = new Set(name.terms.slice(0, shared[0] ? name.terms.indexOf(shared[0]) : 0));
  const isOmitted = (term: Term): boolean =>
    isWord(term) &&
    !turnsAlone(name, term) &&
    mayOmit({ word: term.word, leading: leading.has(term), inIdentifier: name.isIdentifier });
  return { ...side, own: side.own.filter((term) => !isOmitted(term)) };
}

/** `account_save` is `SaveAccount`. No other order is free: `usd_to_inr` is not `inr_to_usd`. */
function verbFirst({ name, shared }: Side): Term[] {
  const last = shared.at(-1);
  const isOnlyVerb = name.isIdentifier && last && isVerb(last) && shared.filter(isVerb).length === 1;
  return isOnlyVerb ? [last, ...shared.slice(0, -1)] : shared;
}

/** The shared terms in pairs, or nothing if they stand in another order. */
function pairUp(a: Side, b: Side): [Term, Term][] | undefined {
  const zip = (left: Term[], right: Term[]): [Term, Term][] | undefined =>
    left.every(({ key }, at) => key === right[at]?.key) ? left.map((term, at) => [term, right[at] ?? term]) : undefined;
  return zip(a.shared, b.shared) ?? zip(verbFirst(a), verbFirst(b));
}

/** Equal for "First name" and `firstname`. Numerals stay apart, since "1 2" is not "12". */
function letters({ terms }: Name): string {
  return terms.map((term) => (isNumeral(term) ? ` ${term.written} ` : term.written.replaceAll(' ', ''))).join('');
}

function differInSort(a: Name, b: Name): boolean {
  return a.sort !== undefined && b.sort !== undefined && a.sort !== b.sort;
}

function differInPrefix(a: Side, b: Side): boolean {
  return hasPrefixedForm(a.own, b.own) || hasPrefixedForm(b.own, a.own);
}

function differInJoining(a: Side, b: Side): boolean {
  if (a.own.length === 0 || b.own.length === 0 || a.own.length === b.own.length) return false;
  return !differInSort(a.name, b.name) && letters(a.name) === letters(b.name);
}

function isSpeltAlike([a, b]: [Term, Term]): boolean {
  return spellingKey(singular(a.written)) === spellingKey(singular(b.written));
}

function conflicts(a: Side, b: Side): boolean {
  const hasSign = ({ own }: Side): boolean => own.some((term) => !isWord(term));
  return (
    (hasSign(a) && hasSign(b)) ||
    (a.own.some(isVerb) && b.own.some(isVerb)) ||
    turnsMeaning(a.name, new Set(a.own), b.name) ||
    turnsMeaning(b.name, new Set(b.own), a.name)
  );
}

function relationOf(a: Side, b: Side, pairs: [Term, Term][] | undefined): Relation {
  if (differInPrefix(a, b)) return 'conflicting';
  const hasOwn = a.own.length + b.own.length > 0;
  if (a.shared.length === 0 || (hasOwn && a.shared.every(({ word }) => STOP_WORDS.has(word)))) return 'unrelated';
  if (!pairs || pairs.some(([left, right]) => left.plural !== right.plural) || conflicts(a, b)) return 'conflicting';
  if (differInSort(a.name, b.name)) return 'conflicting';
  if (!hasOwn) return pairs.every(isSpeltAlike) ? 'respelt' : 'synonym';
  return a.own.length === 0 || b.own.length === 0 ? 'narrower' : 'unrelated';
}

function compareAsRead(first: Name, second: Name, options: CompareOptions): NameComparison {
  const sides = match(readBeside(first, second), readBeside(second, first));
  if (differInJoining(...sides)) return { relation: 'respelt', onlyInA: [], onlyInB: [] };

  // No context excuses the difference of "read" and "unread".
  const allowed = differInPrefix(...sides) ? {} : options;
  const left = withoutOmitted(sides[0], allowed);
  const right = withoutOmitted(sides[1], allowed);
  const pairs = pairUp(left, right);
  const inOtherNumber = pairs?.filter(([one, other]) => one.plural !== other.plural) ?? [];
  return {
    relation: relationOf(left, right, pairs),
    onlyInA: [...left.own, ...inOtherNumber.map(([term]) => term)].map(({ written }) => written),
    onlyInB: [...right.own, ...inOtherNumber.map(([, term]) => term)].map(({ written }) => written),
  };
}

/** How two labels or identifiers are related. The relation is the same whichever comes first. */
export function compareNames(a: string, b: string, options: CompareOptions = {}): NameComparison {
  const first = readName(a);
  const second = readName(b);
  if (first.caption === second.caption) return { relation: 'identical', onlyInA: [], onlyInB: [] };
  const reworded = compareAsRead(first, second, options);
  if (isSameName(reworded.relation) || !(first.literal ?? second.literal)) return reworded;
  // "Confirm order" is read as "Place order", and is a narrower "Confirm" all the same.
  const literal = compareAsRead(first.literal ?? first, second.literal ?? second, options);
  return literal.relation === 'unrelated' || (literal.relation === 'conflicting' && reworded.relation === 'narrower')
    ? reworded
    : literal;
}

/** Whether two names have the same words in an order that changes their meaning: `usd_to_inr`, "INR to USD". */
export function isReordered(a: string, b: string): boolean {
  const first = readName(a);
  const second = readName(b);
  const [left, right] = match(readBeside(first, second), readBeside(second, first));
  return left.own.length + right.own.length === 0 && pairUp(left, right) === undefined;
}
