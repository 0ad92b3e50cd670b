import { isLoading, listedElements } from '@maestrosmith/screen';
import type { Move, Passage, StepPlan } from '@maestrosmith/steps';
import type { CaseState } from './case-state.ts';
import type { CaseReader, Task } from './engine.ts';
import { type Finding, follow, objectionTo, sureReading } from './follow.ts';
import type { Session } from './live/session.ts';
import { HELD_BEFORE, type Scene, Stuck } from './scene.ts';

const givesUp = (passages: Passage[]): boolean => passages.some(({ readings }) => readings.length === 0);
const reasonsOf = (findings: Finding[]): string[] =>
  findings.flatMap((finding) => (finding.verdict === 'proved' ? [] : `"${finding.text}": ${finding.reason}`));

/** What held before the step counts only beside something that did not. */
function withoutIdleClaims(findings: Finding[]): Finding[] {
  const isNews = (finding: Finding): boolean =>
    finding.verdict === 'proved' ? finding.novelty === 'new' : finding.verdict === 'mismatch';
  if (findings.some(isNews)) return findings;
  return findings.map((finding) =>
    finding.verdict === 'proved' && finding.novelty === 'old'
      ? { text: finding.text, verdict: 'unproven', reason: HELD_BEFORE }
      : finding,
  );
}

/** One task, from its first plan to its findings. */
class Play {
  private readonly task: Task;
  private readonly scene: Scene;
  private readonly state: CaseState;
  private readonly made: Move[] = [];
  private readonly ofActions: Finding[] = [];
  /** What a model is told of its earlier plans. */
  private readonly outcomes: string[] = [];
  /** Once the step's actions are done, more of them could make a false claim come true. */
  private mayAct = true;

  constructor(task: Task, scene: Scene, state: CaseState) {
    this.task = task;
    this.scene = scene;
    this.state = state;
  }

  private get hasActed(): boolean {
    return this.made.some(({ kind }) => kind !== 'check');
  }

  private async followAll(passages: Passage[], isAction: boolean, mayReread = false): Promise<Finding[]> {
    const found: Finding[] = [];
    for (const passage of passages)
      found.push(...(await follow(passage, isAction, this.scene, this.state, this.made, mayReread)));
    return found;
  }

  private finish(findings: Finding[]): Finding[] {
    const all = [...this.ofActions, ...findings];
    if (this.state.subject && all.length === 0)
      throw new Stuck('It does not say what to check there. Add an expected result.');
    if (this.hasActed) this.state.lastMoves = this.made;
    return all;
  }

  async once({ action, expected }: StepPlan): Promise<Finding[]> {
    this.ofActions.push(...withoutIdleClaims(await this.followAll(action, true, true)));
    return this.finish(withoutIdleClaims(await this.followAll(expected, false, true)));
  }

  /** Follows passages clause by clause, for as long as the screen leaves no doubt. Says whether that was to their end. */
  private async whileSure(passages: Passage[], isAction: boolean, findings: Finding[]): Promise<boolean> {
    for (const start of passages)
      for (let passage: Passage | undefined = start; passage;) {
        const reading = sureReading(passage, this.scene, this.state);
        if (!reading) return false;
        const { text, moves, rest } = reading;
        findings.push(...(await this.followAll([{ text, readings: [{ text, moves }] }], isAction)));
        if (reasonsOf(findings).length > 0) return false;
        passage = rest;
      }
    return reasonsOf(withoutIdleClaims(findings)).length === 0;
  }

  /** Does without the model what needs none. It gives the findings if that is the whole task. */
  private async withoutModel({ action, expected }: StepPlan): Promise<Finding[] | undefined> {
    const { state, made } = this;
    const [ofActions, findings]: [Finding[], Finding[]] = [[], []];
    const isDone = await this.whileSure(action, true, ofActions).catch((error: unknown) => {
      if (!(error instanceof Stuck)) throw error;
      this.outcomes.push(`Code began the step, and could not go on: ${error.message}`);
      return false;
    });
    const written = state.commands.length;
    const hasClaims = expected.length + ofActions.length > 0 || !state.subject;
    if (isDone && hasClaims && (await this.whileSure(expected, false, findings)))
      return this.finish([...ofActions, ...findings]);
    state.takeBackAssertions(written);
    // A model says itself what its claims are about.
    state.subject = undefined;
    // A goal may need more than the one control that names it, such as a confirmation.
    const isOpenEnded = made.some((move) => (move.kind === 'tap' && move.goal) || move.kind === 'lookAt');
    this.mayAct = !isDone || isOpenEnded;
    if (isDone) this.ofActions.push(...ofActions);
    return undefined;
  }

  private async ask(reader: CaseReader, session: Session): Promise<StepPlan> {
    // The model would take a slow app for a wrong one.
    if (isLoading(session.screen) || (session.tapped !== undefined && !session.changed && !session.hasWaited))
      await session.lookFurther([], 0);
    const { state, outcomes, hasActed, mayAct } = this;
    const { screen, before, sinceAction } = session;
    const elements = listedElements(screen);
    state.numbered = [...elements];
    const picture = (): Promise<Uint8Array | undefined> => session.picture(elements.map(({ node }) => node.box));
    const sight = { screen, elements, before: before[0], passing: sinceAction.slice(0, -1), picture };
    return reader.read(this.task, { ...sight, trail: state.trail, outcomes, hasActed, mayAct });
  }

  /** The model chooses its evidence, so its proof does not stand where the case's own words plainly fail on the screen. */
  private withObjection(findings: Finding[], { expected }: StepPlan): Finding[] {
    const passages = reasonsOf(findings).length === 0 ? expected : [];
    return [...findings, ...passages.flatMap((passage) => objectionTo(passage, this.scene, this.state) ?? [])];
  }

  /** The model may try again, told what went wrong. */
  async inTurns(reader: CaseReader, session: Session, byRules: StepPlan): Promise<Finding[]> {
    const { state, outcomes } = this;
    const whole = await this.withoutModel(byRules);
    if (whole) return whole;
    for (let turn = 1; ; turn++) {
      const isLast = turn >= reader.turns;
      const plan = await this.ask(reader, session);
      try {
        if (this.mayAct) this.ofActions.push(...withoutIdleClaims(await this.followAll(plan.action, true)));
      } catch (error) {
        if (!(error instanceof Stuck) || isLast || givesUp(plan.action)) throw error;
        outcomes.push(`An action was refused, and those after it were not done: ${error.message}`);
        continue;
      }
      if (plan.unfinished) {
        if (isLast) throw new Stuck(`The engine did not finish it in ${reader.turns} turns.`);
        if (plan.peek) await session.peek(plan.peek);
        outcomes.push(plan.peek ? `You have looked further ${plan.peek}.` : 'Your actions were done.');
        continue;
      }

      const written = state.commands.length;
      const judged = withoutIdleClaims(await this.followAll(plan.expected, false));
      const findings = this.withObjection(withDispute(judged, plan), byRules);
      const isSettled = findings.some(({ verdict }) => verdict === 'mismatch') || reasonsOf(judged).length === 0;
      if (isLast || isSettled || givesUp(plan.expected)) return this.finish(findings);
      state.takeBackAssertions(written);
      this.mayAct = false;
      for (const finding of findings)
        if (finding.verdict !== 'proved')
          outcomes.push(`Not proved: ${finding.about ?? finding.text}. ${finding.reason}`);
      outcomes.push('Give all the claims again, mended, or say what is unchecked.');
    }
  }
}

/** A model's word proves nothing, but what it has seen to be wrong is never called proved. */
function withDispute(findings: Finding[], { contradiction, expected }: StepPlan): Finding[] {
  if (!contradiction) return findings;
  if (findings.every(({ verdict }) => verdict === 'proved')) {
    const reason = `The model sees the app contradict it, and no assertion shows that: ${contradiction}`;
    return [...findings, { text: expected[0]?.text ?? '', verdict: 'unproven', reason }];
  }
  return findings.map((finding) =>
    finding.verdict === 'mismatch' ? { ...finding, reason: `${contradiction} ${finding.reason}` } : finding,
  );
}

/** Has the engine read a task, and follows its plan. */
export async function play(
  task: Task,
  reader: CaseReader,
  scene: Scene,
  state: CaseState,
  session?: Session,
): Promise<Finding[]> {
  state.expected = task.expected || task.action;
  const played = new Play(task, scene, state);
  const findings = await (session && reader.readByRules
    ? played.inTurns(reader, session, reader.readByRules(task))
    : played.once(await reader.read(task)));
  state.trail.push(
    `${task.number < 0 ? 'A precondition' : `Step ${task.number}`} ended. ${reasonsOf(findings).join(' ')}`.trim(),
  );
  return findings;
}
