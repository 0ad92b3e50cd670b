// A person at work on one step, while the walk waits.
import type { Answer, Done, PickedDeed, WorkbenchOrder, WorkbenchView } from '@maestrosmith/contracts';
import type { Destination } from '@maestrosmith/screen';
import type { Finding } from '../follow.ts';
import { isGap, type Outcome, Stuck } from '../scene.ts';
import { awaitStart, type Check, claimOf, isCheck, type LiveTable, makeGesture, prove } from './deeds.ts';
import { deedOf } from './screen-view.ts';

export type StepOrder = Extract<WorkbenchOrder, { order: 'do' | 'undo' | 'waive' | 'goOn' | 'save' }>;
export type Questions = WorkbenchView['questions'];

/** An order that is not carried out. The session goes on waiting. */
export class Refusal extends Error {
  readonly mayStay?: boolean;

  constructor(reason: string, mayStay?: boolean) {
    super(reason);
    this.mayStay = mayStay;
  }
}

const faultOf = (outcome: Outcome): string | undefined =>
  isGap(outcome) ? outcome.reason : outcome.outcome === 'contradicted' ? outcome.evidence : undefined;

/** One for each text: the same words may have failed for several of their claims. */
export function questionsIn(findings: Finding[], verdict: 'unproven' | 'mismatch'): Questions {
  const all = findings.flatMap((finding) =>
    finding.verdict === verdict ? { text: finding.text, reason: finding.reason } : [],
  );
  return all.filter(({ text }, at) => all.findIndex((other) => other.text === text) === at);
}

/** What is on the screen now is all that a pick can mean, so it is judged before anything is waited for. */
async function check(deed: Check, table: LiveTable): Promise<void> {
  const { state, scene } = table;
  const claim = await claimOf(deed, table);
  const mayStay = (): boolean => !deed.stays && faultOf(scene.judge({ ...claim, stays: true })) === undefined;
  const fault = faultOf(scene.judge(claim));
  if (fault !== undefined) throw new Refusal(fault, mayStay());
  const { length } = state.commands;
  const { contradicted } = state;
  const [failed] = (await prove(claim, '', table)).filter((finding) => finding.verdict !== 'proved');
  if (!failed) return;
  state.takeBackAssertions(length);
  state.contradicted = contradicted;
  throw new Refusal(failed.reason, mayStay());
}

/** Throws a `Refusal` for what cannot be done, or is not proved. */
export async function doPicked(picked: PickedDeed, table: LiveTable, to: Destination): Promise<Done> {
  const { state, session } = table;
  awaitStart(table);
  const { length } = state.commands;
  try {
    const deed = deedOf(picked, session.screen, to);
    await (isCheck(deed) ? check(deed, table) : makeGesture(deed, table));
    return { deed, commands: state.commands.slice(length) };
  } catch (error) {
    throw error instanceof Stuck ? new Refusal(error.message) : error;
  }
}

/** The answers to what the engine could not prove of a step that is done. */
export class Answering {
  private readonly questions: Questions;
  private readonly table: LiveTable;
  private readonly to: Destination;
  /** `mark` is how many commands the step had before. */
  private readonly given: ({ text: string; mark: number } & ({ check: Done } | { waiver: string }))[] = [];

  constructor(questions: Questions, table: LiveTable, to: Destination) {
    this.questions = questions;
    this.table = table;
    this.to = to;
  }

  get answers(): Answer[] {
    return this.questions.flatMap(({ text }) => {
      const own = this.given.filter((each) => each.text === text);
      const waiver = own.findLast((each) => 'waiver' in each)?.waiver;
      const checks = own.flatMap((each) => ('check' in each ? each.check : []));
      return own.length > 0 ? { text, checks, ...(waiver !== undefined && { waiver }) } : [];
    });
  }

  get open(): Questions {
    return this.questions.filter(({ text }) => !this.given.some((each) => each.text === text));
  }

  private textOf(about: string | undefined): string {
    const question =
      about === undefined ? (this.open[0] ?? this.questions.at(-1)) : this.questions.find(({ text }) => text === about);
    if (!question) throw new Refusal(`The step has no open question "${about}".`);
    return question.text;
  }

  async take(order: Extract<StepOrder, { order: 'do' | 'undo' | 'waive' }>): Promise<void> {
    const { state, session } = this.table;
    if (order.order === 'undo') {
      const last = this.given.pop();
      if (!last) throw new Refusal('There is nothing to undo in this step.');
      return state.takeBackAssertions(last.mark);
    }
    const own = { text: this.textOf(order.about), mark: state.commands.length };
    if (order.order === 'waive') return void this.given.push({ ...own, waiver: order.reason?.trim() ?? '' });
    const { deed } = order;
    // That only looks. The flow scrolls if a check needs it.
    if (deed.kind === 'scroll' && (deed.direction === 'up' || deed.direction === 'down'))
      return session.peek(deed.direction);
    if (!isCheck(deed))
      throw new Refusal(
        'The step is done, and another action could make its check come true. Record the step again to change what it does.',
      );
    const done = await doPicked(deed, this.table, this.to);
    const isTwice = this.given.some(
      (each) =>
        each.text === own.text && 'check' in each && JSON.stringify(each.check.deed) === JSON.stringify(done.deed),
    );
    if (!isTwice) this.given.push({ ...own, check: done });
  }
}
