// Reads a sentence in every way that accounts for all its words. Where one clause ends is for the screen to say.
import { wordSet } from '@maestrosmith/language';
import { actions, goal } from './actions.ts';
import { bareClaims, checks, claims, contentsAt, statement, topicOf, withAdverbs } from './claims.ts';
import { appIsOpen } from './device.ts';
import { type Parser, rule } from './grammar.ts';
import { listClaims } from './lists.ts';
import type { Claim, Move, Passage, Place, Reading } from './plan.ts';
import { FUNCTION_WORDS, sentencesOf, textOf, type Token, tokenize } from './tokens.ts';

/** These bound the work for one sentence, which grows with the square of its clauses. */
const MAX_CLAUSES = 50;
const MAX_CLAUSE_WORDS = 40;
const MAX_JOINED_CLAUSES = 4;
const MAX_HEAD_WORDS = 10;
/** The sum of the squares of the lengths of all the clauses that are tried. */
const MAX_WORK = 30_000;

const SEPARATORS = wordSet(', and & then but → -> >');
const OPENING_FILLER = wordSet('then now please finally also');
/** The last word of what the items of a list share: "Menu shows" A, B and C. */
const LIST_OPENERS = wordSet('shows show displays contains includes lists offers has with for that see sees');
const DETERMINERS = wordSet('the a an no it its all each every both your my their');
const PARTICLES = wordSet('on off in to');
/** The first word of what the subjects of a list share: A, B and C "are shown". */
const PLURAL_VERBS = wordSet(
  'are appear disappear remain should sections buttons fields tabs options icons links dropdowns cards chips',
);

/** The subject of a clause that has none: "Tea is listed, and is ticked". */
const IT = tokenize('it');

/** What kind of text a sentence stands in. */
export type Voice = 'action' | 'expected' | 'precondition';

/** What a clause is read after, where that rules out some of its readings. */
type After = 'denial' | 'given value' | 'anything';

function afterOf(moves: Move[]): After {
  if (moves.some(({ kind }) => kind === 'doNotTap')) return 'denial';
  return moves.some((move) => move.kind === 'type' && 'literal' in move.value) ? 'given value' : 'anything';
}

const asMoves =
  (parser: Parser<Claim[]>): Parser<Move[]> =>
  (tokens) =>
    parser(tokens).map((found) => found.map((claim): Move => ({ kind: 'check', claim })));
const claimMoves = asMoves(claims);
const listMoves = asMoves(withAdverbs(listClaims));
const checkMoves = asMoves(checks);
const withoutSubject = rule`[the] (user|tester|i) ${(tokens: Token[]): Token[][] => [tokens]}`((tokens) => tokens);

function clauseMeanings(tokens: Token[], voice: Voice): Move[][] {
  if (voice === 'expected') return [...claimMoves(tokens), ...checkMoves(tokens)];
  const orders = [tokens, ...withoutSubject(tokens)].flatMap((each) => [...actions(each), ...checkMoves(each)]);
  // An order that is not understood must not pass for a claim: "Tap the button that is shown".
  // Nor must a field and its value in a list: "Fill in Item = Flour, Qty = 200".
  return orders.length > 0 || tokens.some(({ word }) => word === '=') ? orders : claimMoves(tokens);
}

/** The starts of a clause that the next one may leave unsaid. */
function headsOf(clause: Token[], isOrder: boolean): Token[][] {
  const ends = clause.flatMap(({ word }, at) => (LIST_OPENERS.has(word) && at < clause.length - 1 ? at + 1 : []));
  const short = ends.filter((end) => end <= MAX_HEAD_WORDS);
  if (!isOrder) return [...new Set([short[0], short.at(-1)])].map((end) => clause.slice(0, end ?? 0));
  const order = withoutSubject(clause)[0] ?? clause;
  const verbWords = /^(?:do|don't|never|double|long)$/.test(order[0]?.word ?? '')
    ? order[0]?.word === 'do'
      ? 3
      : 2
    : 1;
  return [order.slice(0, verbWords + (PARTICLES.has(order[verbWords]?.word ?? '') ? 1 : 0))];
}

interface Part {
  start: number;
  end: number;
}

/** The stretches between separators. A separator with nothing after it is a word like any other: "Tap >". */
function partsOf(tokens: Token[], voice?: Voice): Part[] {
  const parts: Part[] = [];
  for (const [at, { word }] of tokens.entries()) {
    const last = parts.at(-1);
    const opensPart = last?.end !== at;
    const separates = SEPARATORS.has(word) || (voice === 'expected' && word === 'with');
    if (at < tokens.length - 1 && (separates || (opensPart && OPENING_FILLER.has(word)))) continue;
    if (last && !opensPart) last.end++;
    else parts.push({ start: at, end: at + 1 });
  }
  return parts;
}

/** What a clause may take from those before it. */
interface Lead {
  heads: Token[][];
  after: After;
  /** The thing that they have spoken of. `isListing`: they have begun to list what is in it. */
  topic?: Place;
  isListing?: boolean;
}

type Meaning = { moves: Move[]; clause: Token[]; isListing?: boolean };

class SentenceReader {
  private readonly tokens: Token[];
  private readonly voice: Voice;
  private readonly parts: Part[];
  /** It only lists what is to show: "Net $200, tax $14". */
  private readonly isVerbless: boolean;
  private work = 0;
  private readonly known = new Map<string, Passage>();

  constructor(tokens: Token[], voice: Voice) {
    this.tokens = tokens;
    this.voice = voice;
    this.parts = partsOf(tokens, voice);
    const isOfList = ({ word }: Token): boolean =>
      word === 'and' || !(FUNCTION_WORDS.has(word) || PLURAL_VERBS.has(word) || LIST_OPENERS.has(word));
    this.isVerbless = tokens.every(isOfList);
  }

  read(): Passage {
    const passage = this.parts.length <= MAX_CLAUSES ? this.from(0, { heads: [], after: 'anything' }) : undefined;
    if (passage && this.work <= MAX_WORK) return passage;
    return { text: textOf(this.tokens), readings: [], reason: 'The sentence is too long to read. Split it.' };
  }

  private span(first: number, last: number): Token[] {
    return this.tokens.slice(this.parts[first]?.start, this.parts[last]?.end);
  }

  /** The predicate that a later subject of the list has, with all that follows it in its clause. */
  private tailAfter(last: number): Token[] {
    for (let part = last + 1; part < this.parts.length; part++) {
      const tokens = this.span(part, part);
      if (this.tokens[(this.parts[part]?.start ?? 0) - 1]?.word === 'then') break;
      const verb = tokens.findIndex(({ word }, at) => at > 0 && PLURAL_VERBS.has(word));
      if (verb > 0) return tokens.slice(verb);
    }
    return [];
  }

  /** The meanings of some parts as one clause, each with the clause in full. */
  private meanings(first: number, last: number, { heads, after, topic, isListing }: Lead): Meaning[] {
    const span = this.span(first, last);
    if (span.length > MAX_CLAUSE_WORDS || this.work > MAX_WORK) return [];
    const { voice } = this;
    const link = this.tokens[(this.parts[first]?.start ?? 0) - 1]?.word ?? '';
    const followsWith = voice === 'expected' && link === 'with';
    const contents = topic ? asMoves(contentsAt(topic, followsWith || !!isListing))(span) : [];
    const listed = contents.map((moves): Meaning => ({ moves, clause: [], isListing: true }));
    if (followsWith) return listed;
    // "Eggs, then Milk" gives an order of things, unless it has a verb of its own.
    if (voice === 'expected' && link === 'then') return claimMoves(span).map((moves) => ({ moves, clause: span }));
    if (first > 0 && voice === 'expected' && /^(?:is|remains|stays|becomes|costs)$/.test(span[0]?.word ?? ''))
      return claimMoves([...IT, ...span]).map((moves) => ({ moves, clause: [] }));
    // In 'No "A" and "B" are shown' the second would lose its "no".
    const tail = span[0]?.word === 'no' ? [] : this.tailAfter(last);
    // In "Milk, $2.00" the price is that of the milk, and no item of its own.
    const isPrice =
      voice === 'expected' &&
      /^\p{Sc}\d/u.test(span[0]?.text ?? '') &&
      !/\d/.test(textOf(this.span(first - 1, first - 1)));
    const completed = [
      ...(isPrice ? [] : heads).map((head) => [...head, ...span]),
      ...(tail.length > 0 ? [[...span, ...tail]] : []),
    ];
    // In "Enter address 12, Baker Street" the street is no second field, and an arrow only leads on.
    const followsArrow = /^(?:→|-?>)$/.test(link);
    const continuesList = (moves: Move[]): boolean =>
      followsArrow ? moves[0]?.kind !== 'type' : after !== 'given value' || afterOf(moves) === 'given value';
    for (const clause of [span, ...completed]) this.work += clause.length ** 2;
    const own = clauseMeanings(span, voice);
    // In 'Enter "a" in Notes and tap "a"' there is no field called "tap".
    const saysTap = own.some(([move]) => move?.kind === 'tap');
    // "Unless it is the last one" limits the clause before it, and is no claim or item of its own.
    const opening = span[0]?.text ?? '';
    if (first > 0 && span[0]?.quoted === false && FUNCTION_WORDS.has(opening) && !DETERMINERS.has(opening))
      return [
        ...own.flatMap((moves) => (moves[0]?.kind === 'check' ? [] : { moves, clause: span })),
        ...(['has', 'have'].includes(opening) ? listed : []),
      ];
    const isWhole = first === 0 && last === this.parts.length - 1;
    const hasVerb = span.some(({ word }) => ['is', 'are', 'was', 'has', 'should'].includes(word));
    const loose = [
      ...(voice === 'action' && after !== 'denial' ? goal(span) : []),
      ...(voice === 'precondition' ? appIsOpen(span) : []),
      ...(voice === 'expected' && (isWhole || this.isVerbless) ? asMoves(bareClaims)(span) : []),
      ...(voice === 'expected' && (isWhole || hasVerb) ? asMoves(statement)(span) : []),
    ];
    return [
      ...own.map((moves) => ({ moves, clause: span })),
      ...completed.flatMap((clause) =>
        clauseMeanings(clause, voice)
          .filter((moves) => continuesList(moves) && !(saysTap && moves[0]?.kind === 'type'))
          .map((moves) => ({ moves, clause })),
      ),
      ...listed,
      ...loose.map((moves) => ({ moves, clause: [] })),
    ];
  }

  private from(first: number, lead: Lead): Passage {
    const heads = lead.heads.map((head) => `${head[0]?.start}+${head.length}`);
    const key = JSON.stringify([first, { ...lead, heads }]);
    const known = this.known.get(key);
    if (known) return known;
    const final = this.parts.length - 1;
    const whole = this.span(first, final);
    const isList = this.voice === 'expected' && whole.length <= MAX_CLAUSE_WORDS;
    const readings: Reading[] = (isList ? listMoves(whole) : []).map((moves) => ({ text: textOf(whole), moves }));
    for (let last = Math.min(final, first + MAX_JOINED_CLAUSES - 1); last >= first; last--) {
      for (const { moves, clause, isListing } of this.meanings(first, last, lead)) {
        const kinds = moves.map(({ kind }) => kind);
        // What follows a condition may be under it too.
        if (kinds.includes('if') && last < final) continue;
        const [move] = moves;
        // In "Tap Delete next to Milk and Bread", the bread may be another neighbour.
        const hasNeighbour = move?.kind === 'tap' && move.target.place !== undefined && 'anchor' in move.target.place;
        const nextHeads = hasNeighbour ? [] : headsOf(clause, kinds[0] !== 'check').filter(({ length }) => length > 0);
        const topic = isListing ? lead.topic : move?.kind === 'check' ? topicOf(move.claim) : undefined;
        const next = { heads: nextHeads, after: afterOf(moves), topic, isListing };
        const rest = last < final ? this.from(last + 1, next) : undefined;
        if (rest?.readings.length !== 0) readings.push({ text: textOf(this.span(first, last)), moves, rest });
      }
    }
    const passage = { text: textOf(this.span(first, final)), readings };
    this.known.set(key, passage);
    return passage;
  }
}

/** One passage for each sentence of a text. */
export function readPassages(text: string, voice: Voice): Passage[] {
  return sentencesOf(text).map((tokens) => new SentenceReader(tokens, voice).read());
}

/** The stretches of a sentence between its commas and conjunctions. */
export function clausesOf(sentence: Token[]): Token[][] {
  return partsOf(sentence).map(({ start, end }) => sentence.slice(start, end));
}

/** Whether a clause is an order or a check on its own, with nothing taken from its neighbours. */
export function standsAlone(clause: Token[]): boolean {
  return clause.length <= MAX_CLAUSE_WORDS && clauseMeanings(clause, 'action').length > 0;
}
