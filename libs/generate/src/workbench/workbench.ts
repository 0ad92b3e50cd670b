// A session on one case. The pipeline walks it, and waits for a person wherever a step is not verified.
import {
  type Amendment,
  type Done,
  type FlowReport,
  type GeneratedFlow,
  MaestroSmithError,
  type TestCase,
  type WorkbenchOrder,
  type WorkbenchPhase,
  type WorkbenchStep,
  type WorkbenchView,
} from '@maestrosmith/contracts';
import { printCommands } from '@maestrosmith/flow';
import { type AppAccess, tellingOfRuns } from '@maestrosmith/runtime';
import { type Destination, looksSame } from '@maestrosmith/screen';
import type { Planner } from '../engine.ts';
import type { Finding } from '../follow.ts';
import { type GenerateContext, generateFlow } from '../generate.ts';
import { destinationOf } from '../live/portable-commands.ts';
import { Stuck } from '../scene.ts';
import type { Stage } from '../tasks.ts';
import { taskText, type Written } from '../walk.ts';
import { isSameKey, type StepKey, withRewording } from './amendments.ts';
import { bugReportOf } from './bug-report.ts';
import { CaseFile, type KeyedStage } from './case-file.ts';
import { isCheck, type LiveTable, repeat } from './deeds.ts';
import { type Hand, handOf, nothingDone, unanswered } from './hand.ts';
import type { Lesson } from './lessons.ts';
import { viewOfScreen } from './screen-view.ts';
import { withoutSecrets } from './secrets.ts';
import { Answering, doPicked, type Questions, questionsIn, Refusal, type StepOrder } from './step-work.ts';
import type { WorkbenchStore } from './store.ts';
import { Rewind, Turns, whyNotAwaited } from './turns.ts';

export interface WorkbenchSetup {
  testCase: TestCase;
  appId: string;
  engine: Planner;
  app: AppAccess;
  store: WorkbenchStore;
  context?: Omit<GenerateContext, 'app' | 'book' | 'otherCases' | 'person' | 'progress'>;
  /** The names of the run's variables. */
  variables?: string[];
  /** The values of the secret ones, by name. One that a person types becomes its variable. */
  secrets?: Record<string, string>;
  /** The number of a step to stop before, whatever the engine makes of it. */
  recordAt?: number;
  /** Where the stored flow says that the engine could not do a step, it stops there without another search. */
  trustsStored?: boolean;
  /** Whether views have a picture of the screen. */
  pictures?: boolean;
  onView?: (view: WorkbenchView) => void;
}

/** A step whose action a person is showing. It outlasts a new start, which plays `means` again. */
interface Recording {
  key: StepKey;
  means: Done[];
  /** Why the step could not be done without them. */
  reason?: string;
  /** The engine has not tried the step: a person asked to record it, or the stored flow gave the reason. */
  isUntried?: boolean;
}

/** Where the walk waits. */
interface Halt {
  phase: WorkbenchPhase;
  stage?: KeyedStage;
  table?: LiveTable;
  questions?: Questions;
  draft?: () => Partial<Amendment>;
}

type Ended = Pick<WorkbenchStep, 'verdict' | 'reason' | 'yaml'>;

export class Workbench {
  private readonly setup: WorkbenchSetup;
  private readonly to: Destination;
  private readonly closing = new AbortController();
  private readonly signal: AbortSignal;
  private readonly turns: Turns;
  private readonly running: Promise<void>;
  private file!: CaseFile;
  /** How the steps of this walk have ended, by number. */
  private readonly ended = new Map<number, Ended>();
  private recording?: Recording;
  /** A lesson is kept only once it has verified the step that it came from. */
  private trial?: { lesson: Lesson; key: StepKey; without: CaseFile };
  /** Set once a person has asked for the flow as it is. The walk then waits for nobody. */
  private saving?: { overwrite: boolean };
  private replay?: FlowReport;
  private refusal?: WorkbenchView['refusal'];

  /** It starts at once. */
  constructor(setup: WorkbenchSetup) {
    const { testCase, appId, context, variables = [], onView } = setup;
    this.setup = setup;
    this.to = destinationOf(appId);
    this.signal = AbortSignal.any([this.closing.signal, ...(context?.signal ? [context.signal] : [])]);
    const first = { revision: 0, caseId: testCase.id || undefined, title: testCase.title, variables };
    this.turns = new Turns(
      { ...first, phase: 'working', steps: [], questions: [], lessons: [], taught: [] },
      this.signal,
      onView,
    );
    this.running = this.run();
    // Whoever closes it hears of a fault in the code.
    this.running.catch(() => {});
  }

  get view(): WorkbenchView {
    return this.turns.view;
  }

  /** The view, once the session waits for an order or has closed. */
  settled(): Promise<WorkbenchView> {
    return this.turns.settled();
  }

  awaits(revision: number): boolean {
    return !this.signal.aborted && whyNotAwaited(this.view, revision) === undefined;
  }

  /** Throws if it is not waiting, or has moved on since `revision`. What it cannot carry out is the view's `refusal`. */
  send(order: WorkbenchOrder, revision?: number): Promise<WorkbenchView> {
    this.turns.give(withoutSecrets(order, this.setup.secrets ?? {}), revision);
    return this.settled();
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.running;
  }

  private async run(): Promise<void> {
    const { store, testCase, recordAt, trustsStored, engine } = this.setup;
    let error: string | undefined;
    try {
      this.file = new CaseFile(testCase, await store.lessons(), await store.cases());
      const known = trustsStored ? this.file.knownGap(engine.name) : undefined;
      if (known) this.recording = { ...known, means: [], isUntried: true };
      if (recordAt !== undefined) this.recording = { key: this.file.stage(recordAt).key, means: [] };
      for (;;)
        await this.walkAndWait().catch((cause: unknown) =>
          cause instanceof Rewind ? undefined : Promise.reject(cause),
        );
    } catch (cause) {
      if (this.signal.aborted) return;
      error =
        cause instanceof MaestroSmithError
          ? cause.message
          : 'The workbench failed unexpectedly. Its log has the cause.';
      if (!(cause instanceof MaestroSmithError)) throw cause;
    } finally {
      this.turns.show({ phase: 'closed', doing: undefined, error });
    }
  }

  /** It ends only by throwing: for another walk, or as the session closes. */
  private async walkAndWait(): Promise<never> {
    this.signal.throwIfAborted();
    this.ended.clear();
    const nothing = { at: undefined, flow: undefined, saved: undefined, error: undefined, bugReport: undefined };
    this.turns.show({ ...nothing, doing: 'Starting the app', steps: this.steps(), questions: [], lessons: [] });
    try {
      await this.walk();
    } catch (cause) {
      if (!(cause instanceof MaestroSmithError) || this.signal.aborted) throw cause;
      this.file = this.trial?.without ?? this.file;
      this.trial = undefined;
      this.turns.show({ error: cause.message });
    }
    this.saving = undefined;
    for (;;)
      await this.wait({ phase: 'done' }, async (order) => {
        const { flow } = this.view;
        if (order.order !== 'save' || !flow) throw new Refusal('The app is closed. Start again, or record a step.');
        await this.save(flow, order.overwrite === true);
      });
  }

  private async walk(): Promise<void> {
    const { testCase, appId, engine, app, context } = this.setup;
    this.replay = undefined;
    const { flow } = await generateFlow({ source: testCase, appId }, engine, {
      ...context,
      ...this.file.knowledge,
      signal: this.signal,
      app: tellingOfRuns(app, (report) => (this.replay = report)),
      person: { lead: (...asked) => this.lead(...asked) },
    });
    for (const [at, { verdict, reason, yaml }] of flow.steps.entries())
      this.ended.set(at + 1, { yaml, ...this.ended.get(at + 1), verdict, reason });
    this.turns.show({ flow, steps: this.steps(), at: undefined });
    if (flow.verified || this.saving) await this.save(flow, this.saving?.overwrite === true);
  }

  private async save(flow: GeneratedFlow, overwrite: boolean): Promise<void> {
    const saving = { ...this.file.knowledge, overwrite, replay: flow.verified ? this.replay : undefined };
    this.turns.show({ saved: await this.setup.store.saveFlow(flow, saving) });
  }

  private async keep(file: CaseFile, files?: Record<string, string>): Promise<void> {
    await this.setup.store.keep({ ...file.change(), files });
    this.file = file;
  }

  private steps(halt?: Halt): WorkbenchStep[] {
    return this.file.stages.map((stage) => ({
      ...this.file.stepView(stage, stage.task.number === halt?.stage?.task.number ? halt.draft?.() : undefined),
      ...this.ended.get(stage.task.number),
    }));
  }

  private lessons(): Lesson[] {
    const verified = this.file.stages.filter(({ task }) => this.ended.get(task.number)?.verdict === 'verified');
    return verified.flatMap(({ task }) => this.file.lessonsAt(task.number, this.setup.appId));
  }

  private async lead(given: Stage, attempt: (stage: Stage) => Promise<Written>, table: LiveTable): Promise<Written> {
    const stage = given as KeyedStage;
    const { task, key } = stage;
    const { session } = table;
    this.turns.show({ at: task.number, doing: taskText(task), questions: [] });
    let first: Written | undefined;
    for (;;) {
      const { last, screen } = session;
      const recording =
        this.recording && isSameKey(this.recording.key, key) && !this.saving ? this.recording : undefined;
      const written = await attempt(this.attended(stage, table, recording));
      if (written.stuck === undefined || this.saving)
        return this.end(written.stuck === undefined ? written : (first ?? written), key, table);
      this.giveUpTrial(written.stuck);
      first ??= written;
      this.recording = { key, means: [], reason: written.stuck };
      await session.undoSearch();
      // The person has to find the app as the step found it.
      if (session.last !== last || !looksSame(screen, session.screen)) throw new Rewind();
    }
  }

  private async end(written: Written, key: StepKey, { session }: LiveTable): Promise<Written> {
    const { task, verdict, stuck, findings, commands } = written;
    this.ended.set(task.number, {
      verdict,
      reason: stuck ?? findings[0]?.reason,
      yaml: printCommands(commands).join('\n'),
    });
    if (this.trial && isSameKey(this.trial.key, key)) {
      const { step, wording, frees, file, yaml } = this.trial.lesson;
      await this.keep(this.file, { [file]: yaml });
      this.trial = undefined;
      this.turns.show({ taught: [...this.view.taught, { step, wording, frees, file }] });
    }
    const isWhole = this.file.stages.every((stage) => this.ended.get(stage.task.number)?.verdict === 'verified');
    this.turns.show({
      steps: this.steps(),
      ...(this.setup.pictures && { screen: await viewOfScreen(session, this.to, true) }),
      ...(isWhole && { at: undefined, doing: 'Replaying the flow from a clean start' }),
    });
    return written;
  }

  /** Where a lesson is on trial, a step that needs a person ends that. */
  private giveUpTrial(reason: string): void {
    if (!this.trial) return;
    this.file = this.trial.without;
    this.trial = undefined;
    this.refusal = { reason: `Nothing was taught, as the case is not verified with that lesson. ${reason}` };
    throw new Rewind();
  }

  /** The stage with a person at hand: for its action if that is being recorded, and for what stays unproved. */
  private attended(stage: KeyedStage, table: LiveTable, recording: Recording | undefined): Stage {
    const { key, task } = stage;
    const played = recording
      ? this.file
          .amended(key, { means: [], answers: undefined })
          .stages.find((each) => isSameKey(each.key, key) && each.task.number < 0 === task.number < 0)
      : stage;
    // What the engine cannot prove of a precondition leaves it not set up, and that is then recorded.
    if (task.number < 0 && !played?.hand) return stage;
    const hand: Hand = {
      act: recording ? () => this.record(stage, recording, table) : stage.hand?.act?.bind(stage.hand),
      answer: async (findings) => {
        const amendment = this.file.amendment(key);
        const standing = amendment ? await handOf(amendment, task).answer(findings, table) : findings;
        return this.saving ? standing : this.answer(stage, standing, table);
      },
      isAmended: () => this.file.amendment(key) !== undefined,
    };
    return { ...stage, ...played, task, hand };
  }

  private async record(stage: KeyedStage, recording: Recording, table: LiveTable): Promise<Finding[]> {
    const { key, means, reason } = recording;
    const text = taskText(stage.task);
    const [failed] = (await repeat(means, text, table)).filter((finding) => finding.verdict !== 'proved');
    if (failed) throw new Stuck(failed.reason);
    const questions = [{ text, reason: reason ?? 'Show what it does.' }];
    const halt: Halt = { phase: 'action', stage, table, questions, draft: () => ({ means, answers: [] }) };
    for (;;) {
      const findings = await this.wait(halt, async (order): Promise<Finding[] | undefined> => {
        if (order.order === 'do') return void means.push(await doPicked(order.deed, table, this.to));
        if (order.order === 'undo') return this.undo(means, table);
        if (order.order === 'save') return this.saveUnrecorded(order, recording);
        if (order.order === 'waive' && means.length > 0)
          throw new Refusal('Something is recorded for this step. Go on, or undo that.');
        if (order.order === 'goOn' && means.length === 0)
          throw new Refusal('Show what the step does first, or waive it.');
        const answers =
          order.order === 'waive' ? [{ text, checks: [], waiver: order.reason?.trim() ?? '' }] : undefined;
        await this.keep(this.file.amended(key, { means, answers }));
        this.recording = undefined;
        return answers ? [nothingDone(text)] : [];
      });
      if (findings) return findings;
    }
  }

  private undo(means: Done[], { state }: LiveTable): undefined {
    const last = means.pop();
    if (!last) throw new Refusal('There is nothing to undo in this step.');
    if (!isCheck(last.deed)) throw new Rewind();
    state.takeBackAssertions(state.commands.length - last.commands.length);
  }

  private saveUnrecorded({ overwrite = false }: StepOrder & { order: 'save' }, { means, reason }: Recording): never {
    if (means.length > 0) throw new Refusal('What is recorded for this step is not kept yet. Go on, or undo it.');
    this.saving = { overwrite };
    this.recording = undefined;
    throw reason === undefined ? new Rewind() : new Stuck(reason);
  }

  private async answer(stage: KeyedStage, findings: Finding[], table: LiveTable): Promise<Finding[]> {
    const contradicted = questionsIn(findings, 'mismatch');
    const questions = contradicted.length > 0 ? contradicted : questionsIn(findings, 'unproven');
    if (!questions[0]) return findings;
    this.giveUpTrial(questions[0].reason);
    const answering = new Answering(questions, table, this.to);
    const earlier =
      this.file.amendment(stage.key)?.answers?.filter((old) => !questions.some(({ text }) => text === old.text)) ?? [];
    const draft = (): Partial<Amendment> => ({ answers: [...earlier, ...answering.answers] });
    const halt: Halt = { phase: contradicted.length > 0 ? 'mismatch' : 'checks', stage, table, questions, draft };
    for (let isOver = false; !isOver;)
      await this.wait(halt, async (order) => {
        const [open] = answering.open;
        if (order.order !== 'save' && halt.phase === 'mismatch')
          throw new Refusal('The app contradicts this step. Save the flow as a failing test, or reword the step.');
        if (order.order !== 'goOn' && order.order !== 'save') return answering.take(order);
        if (order.order === 'goOn' && open)
          throw new Refusal(`"${open.text}" is not answered yet. Pick a check for it, or waive it.`);
        if (order.order === 'save') this.saving = { overwrite: order.overwrite === true };
        isOver = true;
      });
    await table.session.undoSearch();
    const { answers } = answering;
    if (answers.length > 0) await this.keep(this.file.amended(stage.key, draft()));
    table.state.waivers = [...earlier, ...answers].filter(({ waiver }) => waiver !== undefined);
    return unanswered(findings, answers);
  }

  /** Shows where the walk stands, and has one order carried out. A refused one gives nothing. */
  private async wait<Result>(halt: Halt, take: (order: StepOrder) => Promise<Result>): Promise<Result | undefined> {
    const { phase, stage, table, questions = [] } = halt;
    const { testCase, appId, pictures = false } = this.setup;
    // What a pick counts by has to be what the picture shows.
    await table?.session.attempt([]);
    const steps = this.steps(halt);
    const soFar = steps.slice(0, steps.findIndex(({ number }) => number === stage?.task.number) + 1);
    const { refusal } = this;
    this.refusal = undefined;
    const order = await this.turns.nextOrder({
      phase,
      steps,
      questions,
      picked: halt
        .draft?.()
        .answers?.flatMap(({ checks }) => checks.flatMap(({ deed }) => ('text' in deed ? deed.text : []))),
      isUntried: phase === 'action' && this.recording?.isUntried,
      refusal,
      lessons: this.lessons().map(({ step, wording, frees }) => ({ step, wording, frees })),
      bugReport: phase === 'mismatch' ? bugReportOf(testCase, appId, soFar, questions) : undefined,
      ...(table && { screen: await viewOfScreen(table.session, this.to, pictures) }),
    });
    try {
      return await this.carryOut(order, take);
    } catch (error) {
      const isOfOrder = error instanceof MaestroSmithError && ['VALIDATION_ERROR', 'CONFLICT'].includes(error.code);
      if (!(error instanceof Refusal) && !isOfOrder) throw error;
      this.refusal = { reason: error.message, ...(error instanceof Refusal && error.mayStay && { mayStay: true }) };
      return undefined;
    }
  }

  /** Those that change an earlier part of the walk begin another. */
  private async carryOut<Result>(
    order: WorkbenchOrder,
    take: (order: StepOrder) => Promise<Result>,
  ): Promise<Result | undefined> {
    const { file } = this;
    switch (order.order) {
      case 'look':
        return undefined;
      case 'teach': {
        const lesson = this.lessons().find(({ wording }) => wording === order.wording);
        if (!lesson) throw new Refusal(`Nothing that is verified here could teach "${order.wording}".`);
        const { key } = file.stage(lesson.step);
        this.trial = { lesson, key, without: file };
        this.file = file.amended(key, lesson.change, { [lesson.file]: lesson.yaml });
        throw new Rewind();
      }
      case 'reword': {
        const { step, action, expected } = order;
        if (step < 0) throw new Refusal('A precondition is reworded in the case itself. Here it can be recorded.');
        if (`${action}${expected}`.trim() === '') throw new Refusal('A step needs an action or an expected result.');
        await this.keep(file.with(withRewording(file.amendments, file.stage(step).key, { action, expected })));
        break;
      }
      case 'forget':
        await this.keep(
          file.amended(file.stage(order.step).key, { reworded: undefined, means: undefined, answers: undefined }),
        );
        break;
      case 'record':
        this.recording = { key: file.stage(order.step).key, means: [], isUntried: true };
        throw new Rewind();
      case 'restart':
        this.file = new CaseFile(this.setup.testCase, await this.setup.store.lessons(), await this.setup.store.cases());
        break;
      default:
        return take(order);
    }
    this.recording = undefined;
    throw new Rewind();
  }
}
