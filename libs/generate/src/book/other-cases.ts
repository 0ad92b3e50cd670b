// Finds the case of a suite whose steps bring a precondition about.
import type { TestCase, TestStep } from '@maestrosmith/contracts';
import { effectOf, isDestructiveWord, isNegation, tellsOfFailure, toWords } from '@maestrosmith/language';
import {
  caseNamedIn,
  findQuotations,
  type Move,
  type Passage,
  readPassages,
  sentencesOf,
  splitTestData,
  type StepBook,
  textOf,
  type Things,
  thingsIn,
  tokenize,
} from '@maestrosmith/steps';

/** Steps of another case, to be done for a precondition. */
export interface Loan {
  from: TestCase;
  /** Once for each thing that is wanted. `shows` is its name, which has to come onto the screen. */
  rounds: { steps: TestStep[]; shows?: string }[];
  /** What the precondition calls such a thing: "task". */
  sort?: string;
}

/** The steps with which a case adds one thing, and the name that they type for it. */
interface Adding {
  testCase: TestCase;
  steps: TestStep[];
  name: string;
}

const QUOTES = [
  ['"', '"'],
  ['“', '”'],
  ['«', '»'],
];

const keyOf = (text: string): string => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');
const isAdding = (word: string): boolean => effectOf(word) === 'adds' || ['new', 'save', 'log'].includes(word);
const mentions = (text: string, name: string): boolean => ` ${keyOf(text)} `.includes(` ${keyOf(name)} `);
const wordsOutsideQuotes = (text: string): string[] => tokenize(text).flatMap(({ word }) => toWords(word));

function likeliestMoves(passage: Passage | undefined): Move[] {
  const [reading] = passage?.readings.toSorted((a, b) => a.text.length - b.text.length) ?? [];
  return reading ? [...reading.moves, ...likeliestMoves(reading.rest)] : [];
}

const movesOf = (action: string): Move[] => readPassages(action, 'action').flatMap(likeliestMoves);

/** What a step types, and whether it goes on to do something with that. */
function effectsOf({ action }: TestStep, book: StepBook): { typed: string[]; commits: boolean } {
  const { rest, data } = splitTestData(action);
  const parts = book.divide(rest);
  const moves = parts.flatMap((part) => (typeof part === 'string' ? movesOf(part) : []));
  const typed = [
    ...parts.flatMap((part) => (typeof part === 'string' ? [] : [...part.values.values()])),
    ...moves.flatMap((move) => (move.kind === 'type' && 'literal' in move.value ? move.value.literal : [])),
    ...data.map(({ value }) => value),
  ];
  const last = moves.findLast(({ kind }) => kind !== 'check')?.kind;
  return { typed, commits: typeof parts.at(-1) === 'object' || last === 'tap' || last === 'pressKey' };
}

function stepsOf({ steps }: TestCase): TestStep[] {
  const ordered = steps.toSorted((a, b) => a.order - b.order);
  // The app is running, and a second launch could lose what an earlier precondition has set up.
  const [only, other] = movesOf(ordered[0]?.action ?? '');
  return only?.kind === 'launch' && !other && ordered.length > 1 ? ordered.slice(1) : ordered;
}

/** A case adds a thing where it types a name and confirms it, and then expects that name, or is called for adding. */
function addingIn(testCase: TestCase, book: StepBook): Adding | undefined {
  const steps = stepsOf(testCase);
  const titleWords = toWords(testCase.title);
  const typed: string[] = [];
  for (const [at, step] of steps.entries()) {
    const effects = effectsOf(step, book);
    typed.push(...effects.typed);
    if (wordsOutsideQuotes(step.action).some(isDestructiveWord)) return undefined;
    if (typed.length === 0 || !effects.commits) continue;
    const { expected } = step;
    if (tellsOfFailure(expected)) return undefined;
    const named = [...new Set(typed)].filter((value) => /\p{L}/u.test(value) && mentions(expected, value));
    const isCalledSo = at === steps.length - 1 && isAdding(titleWords[0] ?? '') && !tellsOfFailure(testCase.title);
    const [name, other] = named.length > 0 || !isCalledSo ? named : typed;
    if (name === undefined) continue;
    const own = steps.slice(0, at + 1);
    const saysAdding = isAdding(titleWords[0] ?? '') || toWords(step.action).some(isAdding);
    const sentences = sentencesOf(expected).map(textOf);
    const about = sentences.find((sentence) => mentions(sentence, name)) ?? sentences[0] ?? '';
    const isDenied = wordsOutsideQuotes(about).some(isNegation);
    return other === undefined && saysAdding && !isDenied ? { testCase, steps: own, name } : undefined;
  }
  return undefined;
}

/** Nothing where the old name is more than one quoted or plain value, as it may then be a label too. */
function withName({ steps, name: old }: Adding, name: string): TestStep[] | undefined {
  if (name === old) return steps;
  const quoted = QUOTES.map(([open, close]) => `${open}${name}${close}`).find(
    (text) => findQuotations(text)[0]?.inner === name,
  );
  const [step, other] = steps.filter(({ action }) => mentions(action, old));
  if (!step || other || quoted === undefined || step.action.split(old).length !== 2) return undefined;
  const at = step.action.indexOf(old);
  const around = findQuotations(step.action).find(({ start, end }) => start <= at && at < end);
  if (around && around.inner !== old) return undefined;
  const { start, end } = around ?? { start: at, end: at + old.length };
  const action = step.action.slice(0, start) + quoted + step.action.slice(end);
  return steps.map((each) => (each === step ? { ...step, action } : each));
}

/** "A completed task" is not made by the first steps of "Complete a task", so a title vouches for one word only. */
function isOfSort({ testCase, steps }: Adding, sort: string[]): boolean {
  const said = toWords(steps.map(({ action }) => action).join(' '));
  const title = toWords(testCase.title);
  const isTitled = sort.length === 1 || isAdding(title[0] ?? '');
  return [said, isTitled ? title : []].some((words) => ` ${words.join(' ')} `.includes(` ${sort.join(' ')} `));
}

const isSameCase = (a: TestCase, b: TestCase): boolean => a.title === b.title && (a.id ?? '') === (b.id ?? '');

/** The cases of a suite, as lenders of their steps. The choice among them does not depend on their order. */
export class OtherCases {
  private readonly cases: TestCase[];
  private readonly book: StepBook;
  private byName?: Map<string, TestCase[]>;
  private byWord?: Map<string, Set<TestCase>>;
  private readonly addings = new Map<TestCase, Adding | undefined>();
  private readonly loans = new Map<string, Loan[]>();

  constructor(cases: TestCase[], book: StepBook) {
    this.cases = cases;
    this.book = book;
  }

  loanFor(precondition: string, borrower: TestCase): Loan | undefined {
    const loans = this.loans.get(precondition) ?? this.byReference(precondition) ?? this.byResult(precondition);
    this.loans.set(precondition, loans);
    return loans.find(({ from }) => !isSameCase(from, borrower));
  }

  private byReference(precondition: string): Loan[] | undefined {
    if (!this.byName) {
      this.byName = new Map();
      for (const each of this.cases)
        for (const key of [each.id && `id ${keyOf(each.id)}`, `title ${keyOf(each.title)}`])
          if (key && !this.byName.get(key)?.push(each)) this.byName.set(key, [each]);
    }
    const name = keyOf(caseNamedIn(precondition) ?? '');
    const isQuoted = findQuotations(precondition).length === 1;
    const [from, other] = this.byName.get(`id ${name}`) ?? (isQuoted ? this.byName.get(`title ${name}`) : []) ?? [];
    return from && !other ? [{ from, rounds: [{ steps: stepsOf(from) }] }] : undefined;
  }

  /** The cases that have all of some words, those that need least themselves first. */
  private having(words: string[]): TestCase[] {
    if (!this.byWord) {
      this.byWord = new Map();
      const needs = ({ preconditions = '' }: TestCase): number => preconditions.length;
      const nameOf = ({ id, title }: TestCase): string => `${id} ${title}`;
      const ordered = this.cases.toSorted(
        (a, b) => needs(a) - needs(b) || a.steps.length - b.steps.length || (nameOf(a) < nameOf(b) ? -1 : 1),
      );
      for (const each of ordered)
        for (const word of new Set(toWords([each.title, ...each.steps.map(({ action }) => action)].join(' '))))
          this.byWord.set(word, (this.byWord.get(word) ?? new Set<TestCase>()).add(each));
    }
    const [rarest = [], ...others] = words
      .map((word) => this.byWord?.get(word) ?? new Set<TestCase>())
      .sort((a, b) => a.size - b.size);
    return [...rarest].filter((each) => others.every((cases) => cases.has(each)));
  }

  /** Cases are read only until one serves, as a suite may have thousands. */
  private *addingsWith(words: string[]): Generator<Adding> {
    for (const each of this.having(words)) {
      if (!this.addings.has(each)) this.addings.set(each, addingIn(each, this.book));
      const adding = this.addings.get(each);
      if (adding) yield adding;
    }
  }

  /** A case that adds the very thing comes first, as its other values may be counted on too. */
  private *lendersOf({ sort, names }: Things): Generator<Adding> {
    for (const name of names)
      for (const adding of this.addingsWith(toWords(name)))
        if (adding.name === name && (sort.length === 0 || isOfSort(adding, sort))) yield adding;
    for (const adding of this.addingsWith(sort))
      if (!names.includes(adding.name) && isOfSort(adding, sort)) yield adding;
  }

  /** The best two, as one may be the borrower. */
  private byResult(precondition: string): Loan[] {
    const things = thingsIn(precondition);
    if (!things) return [];
    const loans: Loan[] = [];
    for (const adding of this.lendersOf(things)) {
      const loan = this.loanOf(adding, things);
      if (loan && loans.push(loan) === 2) break;
    }
    return loans;
  }

  private loanOf(adding: Adding, { names, sort }: Things): Loan | undefined {
    const rounds: Loan['rounds'] = [];
    for (const shows of names.length > 0 ? names : [adding.name]) {
      const steps = withName(adding, shows);
      if (!steps) return undefined;
      // What the lender expects on the way, such as a count, need not hold beside other things.
      rounds.push({ steps: steps.map((step) => ({ ...step, expected: '' })), shows });
    }
    return { from: adding.testCase, rounds, sort: sort.join(' ') };
  }
}
