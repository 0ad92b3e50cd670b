// An agent at the workbench. The session is the one that people use, but an agent cannot waive or change what is expected.
import type {
  PickedDeed,
  WorkbenchElement,
  WorkbenchOrder,
  WorkbenchPhase,
  WorkbenchView,
} from '@maestrosmith/contracts';
import { checksWordedIn } from '@maestrosmith/generate';
import { saysItStays } from '@maestrosmith/steps';
import { wrongCall } from './call.ts';
import { checkOf, elementAt, focusedIn, gestureOf, pressed, typed } from './deeds.ts';
import { type Acted, afterTyping, type Hands } from './open-app.ts';
import { describeScreen, differ } from './screen-text.ts';
import type { Arguments } from './table.ts';

/** A workbench session that waits, in this process or behind a gateway. */
export interface Bench {
  readonly view: WorkbenchView;
  send(order: WorkbenchOrder): Promise<WorkbenchView>;
}

const NEXT: Record<WorkbenchPhase, string> = {
  action:
    'Do what the step says with press, type_text or gesture, then call go_on. Or give go_on a plainer "action" for it.',
  checks:
    'Prove each question with check, then call go_on. If no check says what it says, call save_flow and tell the user.',
  mismatch: 'The app contradicts the case. Show the user the bugReport. save_flow keeps the flow as a failing test.',
  done: 'Tell the user the verdict. go_on with a "step" opens the app there again.',
  working: 'Call inspect_screen.',
  closed: 'Call verify_case again.',
};

function nextAfter({ phase, refusal, flow, saved }: WorkbenchView, open: number): string {
  if (refusal?.mayStay)
    return 'That held before the step too. Check what the step has changed. Add "stays" only if the case says that it stays.';
  if (phase === 'checks' && open === 0) return 'Call go_on, or add another check.';
  if (phase === 'done' && saved?.isKept)
    return 'Somebody has edited the stored flow, so it is left as it is. Tell the user.';
  if (phase === 'done' && !saved)
    return flow ? `Nothing is saved. save_flow keeps it as it is. ${NEXT.done}` : NEXT.closed;
  return NEXT[phase];
}

const unlessEmpty = <Item>(items: Item[] | undefined): Item[] | undefined => (items?.length ? items : undefined);

function openQuestions({ questions, steps, at }: WorkbenchView): WorkbenchView['questions'] {
  const answers = steps.find(({ number }) => number === at)?.answers ?? [];
  return questions.filter(({ text }) => !answers.some((answer) => answer.text === text));
}

/** These would waive a check in all but name, which only a person may do. */
function whyNotByAgent(order: WorkbenchOrder, view: WorkbenchView): string | undefined {
  if (order.order === 'reword') {
    const { action = '' } = view.steps.find(({ number }) => number === order.step) ?? {};
    const dropped = checksWordedIn(action).find((check) => !order.action.includes(check));
    return dropped && `The action has to keep its check word for word: ${dropped}`;
  }
  if (order.order !== 'do' || !('stays' in order.deed && order.deed.stays)) return undefined;
  const about = order.about ?? (openQuestions(view)[0] ?? view.questions.at(-1))?.text ?? '';
  const isAsked = view.questions.some(({ text }) => text === about && saysItStays(text));
  return isAsked ? undefined : `"${about}" does not say that anything stays. Check what the step has changed.`;
}

/** The session would refuse these too, but with advice that only a person may follow. */
function whyNot({ order }: WorkbenchOrder, view: WorkbenchView): string | undefined {
  const { phase, steps, at } = view;
  if (phase === 'mismatch' && ['do', 'goOn', 'undo'].includes(order)) return 'The app contradicts this step.';
  if (order !== 'goOn') return undefined;
  if (phase === 'checks' && openQuestions(view).length > 0) return 'A question is not answered yet.';
  const isShown = steps.find(({ number }) => number === at)?.means?.length;
  return phase === 'action' && !isShown ? 'Nothing is done for this step yet.' : undefined;
}

/** Only the step in hand, as the agent has seen the others. */
export function replyOf(view: WorkbenchView): object {
  const { phase, at, steps, screen, flow, saved, refusal, error, bugReport, lessons, taught } = view;
  const step = steps.find(({ number }) => number === at);
  const isLive = step !== undefined && phase !== 'done' && phase !== 'closed';
  const open = openQuestions(view);
  const shortfalls = steps.flatMap(({ number, verdict, reason }) =>
    verdict === 'verified' ? [] : { number, verdict, reason },
  );
  return {
    phase,
    failure: refusal?.reason ?? error,
    ...(isLive && {
      step: { number: at, of: steps.at(-1)?.number, action: step.action, expected: step.expected },
      // Why the engine could not do it is no news once the agent has begun.
      questions: phase === 'action' && step.means?.length ? undefined : open,
      recorded: unlessEmpty([...(step.means ?? []), ...step.answers.flatMap(({ checks }) => checks)]),
      screen: describeScreen(screen?.elements ?? []),
      brought: unlessEmpty(screen?.brought.filter(({ element }) => element === undefined).map(({ text }) => text)),
      bugReport,
    }),
    ...(flow && {
      verdict: flow.verdict,
      file: saved?.name,
      shortfalls: unlessEmpty(shortfalls),
      warnings: flow.warnings,
    }),
    lessons: unlessEmpty(lessons.map(({ wording, frees }) => ({ wording, frees: frees.length }))),
    taught: unlessEmpty(taught.map(({ file }) => file)),
    next: nextAfter(view, open.length),
  };
}

export class CaseWork implements Hands {
  private readonly bench: Bench;

  constructor(bench: Bench) {
    this.bench = bench;
  }

  /** Whether the app is open at a step. */
  get isLive(): boolean {
    return !['done', 'closed'].includes(this.bench.view.phase);
  }

  get elements(): WorkbenchElement[] {
    return this.isLive ? (this.bench.view.screen?.elements ?? []) : [];
  }

  look(): Promise<object> {
    return this.send({ order: 'look' });
  }

  press(args: Partial<Arguments<'press'>>): Promise<object> {
    return this.act((elements) => {
      const element = pressed(args, elements)?.number;
      if (element !== undefined) return { kind: 'tap', element, gesture: args.gesture };
      throw wrongCall('That is not one element of this screen. Give the number of the "element".');
    });
  }

  type(args: Partial<Arguments<'type_text'>>): Promise<Acted> {
    return this.act((elements) => {
      const field = args.element === undefined ? focusedIn(elements) : elementAt(elements, args.element);
      if (field) return { kind: 'type', element: field.number, text: typed(args, this.bench.view.variables) };
      throw wrongCall('No field has the focus. Give the number of its "element".');
    }).then(afterTyping);
  }

  gesture(args: Partial<Arguments<'gesture'>>): Promise<object> {
    return this.act(() => gestureOf(args));
  }

  check(args: Arguments<'check'>): Promise<object> {
    return this.send({ order: 'do', deed: checkOf(args), about: args.about });
  }

  goOn({ step, action }: Arguments<'go_on'>): Promise<object> {
    if (action === undefined) return this.send(step === undefined ? { order: 'goOn' } : { order: 'record', step });
    const { steps, at } = this.bench.view;
    const reworded = steps.find(({ number }) => number === (step ?? at));
    if (!reworded) throw wrongCall('Give the number of the "step" that "action" is for.');
    return this.send({ order: 'reword', step: reworded.number, action, expected: reworded.expected });
  }

  undo(): Promise<object> {
    return this.send({ order: 'undo' });
  }

  teach({ wording }: Arguments<'teach_step'>): Promise<object> {
    return this.send({ order: 'teach', wording });
  }

  save(): Promise<object> {
    return this.send({ order: 'save' });
  }

  private async act(deedOn: (elements: WorkbenchElement[]) => PickedDeed): Promise<Acted> {
    const before = this.elements;
    if (!this.isLive) throw wrongCall('The case is done, and its app is closed. go_on with a "step" opens it there.');
    const reply = await this.send({ order: 'do', deed: deedOn(before) });
    return { ...reply, changed: differ(before, this.elements) };
  }

  private async send(order: WorkbenchOrder): Promise<object> {
    const { view } = this.bench;
    const reason = whyNot(order, view) ?? whyNotByAgent(order, view);
    return replyOf(reason === undefined ? await this.bench.send(order) : { ...view, refusal: { reason } });
  }
}
