// What a case asks for, and who is to do each part of it: the step book, another case's steps, or the engine.
import type { Amendment, TestCase, TestStep } from '@maestrosmith/contracts';
import { toWords } from '@maestrosmith/language';
import { type Datum, readPreconditions, signedInAs, splitTestData, StepBook, type Taught } from '@maestrosmith/steps';
import type { Loan, OtherCases } from './book/other-cases.ts';
import type { PlanRequest, Task } from './engine.ts';
import { fileStem } from './file-name.ts';
import { amendmentOf, amendmentsOf, type StepKey, stepKeysOf } from './workbench/amendments.ts';
import { type Hand, handOf } from './workbench/hand.ts';

export const SUBFLOW_FOLDER = 'subflows';
const MAX_LENDERS = 10;

/** What is known beside the case itself. */
export interface Knowledge {
  book?: StepBook;
  otherCases?: OtherCases;
}

/** A task, divided. `checks` are the taught parts of its expected result. */
export interface Stage {
  task: Task;
  parts: ({ taught: Taught } | { read: Task })[];
  checks: Taught[];
  /** What a person's amendment of it is kept under. Borrowed steps have none. */
  key?: StepKey;
  hand?: Hand;
  /** For a precondition that another case brings about. */
  loan?: { from: TestCase; data: Datum[]; sort?: string; rounds: { stages: Stage[]; shows?: string }[] };
}

export interface Agenda {
  stages: Stage[];
  /** All that is left to the engine. */
  request: PlanRequest;
  /** What the book gives to any stage. */
  taught: Taught[];
  lenders: TestCase[];
  amendments: Amendment[];
}

const NO_BOOK = new StepBook();

/** The sub-flow of a workspace in which a team writes how to bring about a precondition. */
export function setupFileOf(precondition: string): string {
  const who = signedInAs(precondition);
  return `${SUBFLOW_FOLDER}/${fileStem(who === undefined ? precondition : ['logged in', ...toWords(who)].join(' '))}.yaml`;
}

class Divider {
  readonly tasks: Task[] = [];
  readonly taught: Taught[] = [];
  readonly lenders: TestCase[] = [];
  readonly preconditions: Stage[] = [];
  readonly amendments: Amendment[] = [];
  private readonly book: StepBook;
  private readonly otherCases?: OtherCases;
  private readonly met = new Set<string>();
  private lastNumber = 0;
  /** What the book has done since the engine's last task. */
  private done: string[] = [];

  constructor({ book = NO_BOOK, otherCases }: Knowledge) {
    this.book = book;
    this.otherCases = otherCases;
  }

  /** Those of a lender come before its steps. `chain` holds the cases that wait for this one. */
  addPreconditions(testCase: TestCase, chain: TestCase[] = []): void {
    for (const action of readPreconditions(testCase.preconditions ?? '', this.book).open) {
      const key = signedInAs(action) === undefined ? action.toLowerCase() : setupFileOf(action);
      if (this.met.has(key)) continue;
      this.met.add(key);
      if (this.addRecorded(action, [testCase, ...chain])) continue;
      const taught = this.book.findWhole(action);
      const offered = taught ? undefined : this.otherCases?.loanFor(action, testCase);
      const loan = offered && !chain.includes(offered.from) && chain.length < MAX_LENDERS ? offered : undefined;
      if (loan) this.addPreconditions(loan.from, [...chain, testCase]);
      const task = { number: -1 - this.preconditions.length, order: 0, action, expected: '' };
      const lent = loan && this.borrow(loan);
      const parts = [taught ? this.teach(taught) : this.ask(task)];
      this.preconditions.push({ task, parts, checks: [], loan: lent, key: { step: { action, expected: '' } } });
    }
  }

  /** Says whether a person has recorded the precondition for one of these cases. */
  private addRecorded(action: string, cases: TestCase[]): boolean {
    const key = { step: { action, expected: '' } };
    const amendment = amendmentOf(
      cases.flatMap((each) => amendmentsOf(each, this.book)),
      key,
    );
    if (!amendment?.means) return false;
    this.preconditions.push({
      ...this.amended({ order: 0, ...key.step }, -1 - this.preconditions.length, amendment),
      key,
    });
    return true;
  }

  /** What a person has recorded takes the place of the action, for the book and the engine too. */
  amended(step: TestStep, number: number, amendment: Amendment | undefined): Stage {
    if (!amendment) return this.divide(step, number);
    this.amendments.push(amendment);
    const task = { ...step, number };
    const hand = handOf(amendment, step);
    if (!amendment.means) return { ...this.divide(step, number), hand };
    this.done.push(step.action);
    const rest = step.expected.trim() === '' ? { parts: [], checks: [] } : this.divide({ ...step, action: '' }, number);
    return { ...rest, task, hand };
  }

  private divide(step: TestStep, number: number): Stage {
    const task = { ...step, number };
    const { rest, passage } = splitTestData(step.action);
    const actions = this.book.divide(rest);
    const expected = this.book.divide(step.expected);
    const isText = (part: Taught | string): part is string => typeof part === 'string';
    if ([...actions, ...expected].every(isText)) return { task, parts: [this.ask(task)], checks: [] };

    const claims = expected.filter(isText).join('\n');
    const parts = actions.map((part, at) => {
      if (!isText(part)) return this.teach(part);
      const action = passage === undefined ? part : `${part}\nTest data: ${passage}`;
      return this.ask({ ...task, action, expected: at === actions.length - 1 ? claims : '' });
    });
    if (claims !== '' && typeof actions.at(-1) !== 'string')
      parts.push(this.ask({ ...task, action: '', expected: claims }));
    const checks = expected.flatMap((part) => (isText(part) ? [] : part));
    this.taught.push(...checks);
    return { task, parts, checks };
  }

  private borrow({ from, rounds, sort }: Loan): Stage['loan'] {
    this.lenders.push(from);
    const recorded = ({ action }: TestStep): Amendment | undefined =>
      amendmentsOf(from, this.book).find(({ step, means }) => means && step.action === action);
    return {
      from,
      sort,
      data: readPreconditions(from.preconditions ?? '', this.book).data,
      rounds: rounds.map(({ steps, shows }) => ({
        stages: steps.map((step) => this.amended(step, 1, recorded(step))),
        shows,
      })),
    };
  }

  private teach(taught: Taught): { taught: Taught } {
    this.taught.push(taught);
    this.done.push(taught.text);
    return { taught };
  }

  /** A step keeps its number, unless an earlier one was divided or steps were borrowed. */
  private ask(task: Task): { read: Task } {
    const number = task.number < 0 ? task.number : (this.lastNumber = Math.max(task.number, this.lastNumber + 1));
    const names = this.book.names.usedIn(`${task.action}\n${task.expected}`);
    const read = {
      ...task,
      number,
      ...(this.done.length > 0 && { done: this.done.join('. ') }),
      ...(Object.keys(names).length > 0 && { names }),
    };
    this.done = [];
    this.tasks.push(read);
    return { read };
  }
}

/** In order: the preconditions that a clean start does not meet, then the steps. */
export function agendaOf({ testCase, includeAssertions }: PlanRequest, knowledge: Knowledge = {}): Agenda {
  const divider = new Divider(knowledge);
  divider.addPreconditions(testCase);
  const own = amendmentsOf(testCase, knowledge.book);
  const steps = stepKeysOf(testCase).map(({ step: given, key }, at) => {
    const amendment = amendmentOf(own, key);
    const step = { ...given, ...amendment?.reworded };
    const asked = { ...step, expected: includeAssertions ? step.expected : '' };
    return { step, stage: { ...divider.amended(asked, at + 1, amendment), key } };
  });
  const { preconditions, tasks, taught, lenders, amendments } = divider;
  const request = { testCase: { ...testCase, steps: steps.map(({ step }) => step) }, includeAssertions, tasks };
  return { stages: [...preconditions, ...steps.map(({ stage }) => stage)], request, taught, lenders, amendments };
}

/** What an engine has to read of a case. */
export function tasksOf(request: PlanRequest): Task[] {
  return request.tasks ?? agendaOf(request).request.tasks ?? [];
}
