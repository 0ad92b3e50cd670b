// One case through the pipeline: each task is read, grounded and, with the app in view, proved.
import { setImmediate } from 'node:timers/promises';
import type { Answer, UnprovenCause, Inspection, Verdict } from '@maestrosmith/contracts';
import {
  escapeExpressions,
  markerCommand,
  type PlainCommand,
  type PlainMap,
  SEMANTICS_ARGUMENTS,
} from '@maestrosmith/flow';
import { type Catalog, escapeRegex } from '@maestrosmith/registry';
import {
  type Claim,
  readPreconditions,
  splitTestData,
  type StepBook,
  type StepFile,
  TestData,
} from '@maestrosmith/steps';
import { describeFailure, TaughtPlayer } from './book/play-taught.ts';
import { CaseState } from './case-state.ts';
import { DraftScene } from './draft/scene.ts';
import type { CaseReader, Task } from './engine.ts';
import type { Finding } from './follow.ts';
import { destinationOf } from './live/portable-commands.ts';
import { LiveScene } from './live/scene.ts';
import type { Session } from './live/session.ts';
import { faultOf, isWritten, type Subflows } from './live/subflows.ts';
import type { AppMap } from './map/app-map.ts';
import { play } from './play.ts';
import { isGap, type Scene, Stuck } from './scene.ts';
import { type Agenda, setupFileOf, type Stage } from './tasks.ts';
import type { Person } from './workbench/hand.ts';

/** A task as the flow has it. */
export interface Written {
  task: Task;
  commands: PlainCommand[];
  verdict: Verdict;
  /** What does not hold or could not be checked. */
  findings: Exclude<Finding, { verdict: 'proved' }>[];
  /** Why its actions were not all done. */
  stuck?: string;
  cause?: UnprovenCause;
  /** The files of the step book that it calls. */
  steps: StepFile[];
  /** An earlier task stopped the walk, so this one is only drafted. */
  untried?: boolean;
  warnings: string[];
  beyondMaestro?: boolean;
  /** Where it fell short on the live app. */
  screen?: Inspection;
  /** A person has reworded it, recorded it or given it checks. */
  isAmended: boolean;
  waivers: Answer[];
}

type Played = Pick<Written, 'findings' | 'stuck'>;

export interface Walked {
  launch: PlainMap;
  /** The first step asks for the launch, so it stands there. */
  launchInStep: boolean;
  tasks: Written[];
  warnings: string[];
  recordedIds: ReadonlySet<string>;
}

export interface WalkSetup {
  appId: string;
  catalog?: Catalog;
  book?: StepBook;
  maps: AppMap[];
  today: Date;
  session?: Session;
  subflows?: Subflows;
  person?: Person;
  signal?: AbortSignal;
  progress?: (line: string) => void;
}

export function taskText({ action, expected }: Task): string {
  return action.trim() === '' ? expected : action;
}

function verdictOf({ findings, stuck }: Played, isLive: boolean): Verdict {
  if (findings.some(({ verdict }) => verdict === 'mismatch')) return 'mismatch';
  if (stuck !== undefined || findings.length > 0) return 'unproven';
  return isLive ? 'verified' : 'draft';
}

/** A step that says the project's own word for a control asks for that control. */
function ordersOf({ action, names = {} }: Task): string {
  const { rest } = splitTestData(action);
  return Object.entries(names).reduce(
    (orders, [said, meant]) =>
      orders.replace(
        new RegExp(escapeRegex(said), 'gi'),
        () => `${said} ${typeof meant === 'string' ? meant : meant.id}`,
      ),
    rest,
  );
}

function withOwnNames(reader: CaseReader, { names }: StepBook): CaseReader {
  const { readByRules } = reader;
  return {
    ...reader,
    read: async (...asked) => names.apply(await reader.read(...asked)),
    readByRules: readByRules && ((task) => names.apply(readByRules(task))),
  };
}

async function unlessStuck(work: () => Promise<Finding[]>): Promise<Played> {
  try {
    return { findings: (await work()).filter((finding) => finding.verdict !== 'proved') };
  } catch (error) {
    if (error instanceof Stuck) return { findings: [], stuck: error.message };
    throw error;
  }
}

class Walk {
  private readonly state: CaseState;
  private readonly reader: CaseReader;
  private readonly setup: WalkSetup;
  private readonly draft: DraftScene;
  private live?: LiveScene;

  constructor(state: CaseState, reader: CaseReader, setup: WalkSetup) {
    const { appId, book, catalog, session } = setup;
    this.state = state;
    this.reader = book ? withOwnNames(reader, book) : reader;
    this.setup = setup;
    this.draft = new DraftScene(state, appId, catalog);
    this.live = session && new LiveScene(session, state, appId, catalog);
  }

  private sessionOf(scene: Scene): Session | undefined {
    return scene === this.live ? this.setup.session : undefined;
  }

  /** The book is asked before the engine, which gets what is left. */
  private playStep({ task, parts, checks, hand }: Stage, scene: Scene): Promise<Played> {
    const { state } = this;
    const session = this.sessionOf(scene);
    const player = new TaughtPlayer(state, scene, session);
    return unlessStuck(async () => {
      const findings: Finding[] = [];
      if (task.action.trim() !== '') await player.tryFirst(checks);
      if (hand?.act) findings.push(...(await hand.act({ state, scene, session })));
      for (const part of parts) {
        if ('taught' in part) {
          await player.act(part.taught);
          continue;
        }
        state.orders = ordersOf(part.read);
        findings.push(...(await play(part.read, this.reader, scene, state, session)));
      }
      for (const check of checks) findings.push(await player.check(check));
      if (state.untried) findings.push({ text: task.action, verdict: 'unproven', reason: state.untried });
      return hand ? hand.answer(findings, { state, scene, session }) : findings;
    });
  }

  /** Does the steps of another case, and proves that what they are done for has come about. */
  private async playLoan({ rounds, sort }: NonNullable<Stage['loan']>, scene: Scene): Promise<Played> {
    for (const { stages, shows } of rounds) {
      const place = { relation: 'area', area: 'list' } as const;
      const claim: Claim = { kind: 'shows', target: { name: shows, quoted: true, place } };
      scene.beginTask();
      const isThere = shows !== undefined && scene === this.live && 'fit' in scene.judge(claim);
      for (const stage of isThere ? [] : stages) {
        const { rest, data } = splitTestData(stage.task.action);
        this.state.beginStep(rest, data);
        scene.beginTask();
        const played = await this.playStep(stage, scene);
        if (played.stuck !== undefined || played.findings.length > 0) return played;
      }
      const proof = shows === undefined ? undefined : await scene.assert(claim);
      if (proof && !('fit' in proof)) return { findings: [], stuck: isGap(proof) ? proof.reason : proof.evidence };
      if (sort && shows) this.state.things.push({ sort, name: shows });
    }
    return { findings: [] };
  }

  private async playSubflow(file: string, subflows: Subflows, scene: Scene): Promise<Played> {
    const { state } = this;
    state.commands.push({ runFlow: file });
    state.fresh = false;
    const fault = faultOf(file, subflows);
    const session = fault === undefined ? this.sessionOf(scene) : undefined;
    const failure = await session?.tryAction([{ runFlow: file }], Object.fromEntries(subflows));
    const stuck = fault ?? (failure && describeFailure(file, failure));
    if (stuck !== undefined) state.cause = { kind: 'step-file', name: file };
    return { findings: [], stuck };
  }

  /** What the team has written comes before any reading. A precondition that does not hold is no fault of the app. */
  private async playPrecondition(stage: Stage, scene: Scene): Promise<Played> {
    const { state } = this;
    const { subflows } = this.setup;
    const { task, parts, loan } = stage;
    if (stage.hand?.act || parts.some((part) => 'taught' in part)) return this.playStep(stage, scene);
    const file = setupFileOf(task.action);
    if (subflows && isWritten(subflows.get(file))) return this.playSubflow(file, subflows, scene);
    const { data } = state;
    if (loan) state.data = new TestData(loan.data);
    const { stuck, findings } = await (loan ? this.playLoan(loan, scene) : this.playStep(stage, scene));
    state.data = data;
    const reason = stuck ?? findings[0]?.reason;
    if (reason === undefined) {
      // By its label, a workspace finds the same block in several flows.
      if (loan) state.commands = [{ runFlow: { label: escapeExpressions(task.action), commands: state.commands } }];
      return { findings };
    }
    state.commands = [];
    state.steps = [];
    state.contradicted = false;
    const tried = loan ? `The steps of the case "${loan.from.title}" did not bring it about. ` : '';
    return {
      findings: [],
      stuck: `It is not set up. Write its steps in ${file}, or make them steps of the case. ${tried}${reason}`,
    };
  }

  private async attempt(stage: Stage, scene: Scene): Promise<Written> {
    const { state, live } = this;
    const { task } = stage;
    const { rest, data } = splitTestData(task.action);
    state.beginTask(rest, data);
    state.isSettingUp = task.number < 0;
    scene.beginTask();
    const played = await (task.number < 0 ? this.playPrecondition(stage, scene) : this.playStep(stage, scene));
    const verdict = verdictOf(played, scene === live);
    const fellShort = scene === live && verdict !== 'verified';
    return {
      ...played,
      task,
      commands: played.stuck === undefined ? state.commands : [...state.commands, markerCommand(taskText(task))],
      verdict,
      screen: fellShort
        ? await this.setup.session?.inspect(task.number < 0 ? 'precondition' : `step-${task.number}`)
        : undefined,
      cause: state.cause,
      isAmended: stage.hand?.isAmended() ?? false,
      waivers: state.waivers,
      steps: state.steps,
      warnings: state.warnings,
      beyondMaestro: state.beyondMaestro,
    };
  }

  private attemptWithPerson(stage: Stage): Promise<Written> {
    const { state, live } = this;
    const { person, session } = this.setup;
    if (!person || !live || !session) return this.attempt(stage, live ?? this.draft);
    return person.lead(stage, (each) => this.attempt(each, live), { state, scene: live, session });
  }

  async run(stages: Stage[]): Promise<Written[]> {
    const written: Written[] = [];
    let isStopped = false;
    for (const stage of stages) {
      const { task } = stage;
      // A model's plan is for the whole case, so nothing else would give a service's other work its turn.
      if (this.setup.signal && !this.live) await setImmediate();
      this.setup.signal?.throwIfAborted();
      const wasContradicted = this.state.contradicted;
      let result = await this.attemptWithPerson(stage);
      // After a mismatch the app is not where the case means it to be, and a marker would keep a mended app's flow red.
      if (this.live && wasContradicted && result.verdict === 'unproven') {
        this.live = undefined;
        result = await this.attempt(stage, this.draft);
      }
      written.push(isStopped ? { ...result, verdict: 'unproven', untried: true } : result);
      if (this.setup.session)
        this.setup.progress?.(
          `${written.at(-1)?.verdict}: ${task.number < 0 ? 'precondition' : `step ${task.order}`}, ${taskText(task)}`,
        );
      if (this.live && result.stuck !== undefined) {
        this.live = undefined;
        isStopped = true;
      }
    }
    return written;
  }
}

export async function walkCase({ request, stages }: Agenda, reader: CaseReader, setup: WalkSetup): Promise<Walked> {
  const { title, preconditions = '' } = request.testCase;
  const { permissions, data } = readPreconditions(preconditions, setup.book);
  // A given map replaces Maestro's default, which allows everything.
  const launch = {
    clearState: true,
    ...(Object.keys(permissions).length > 0 && { permissions: { all: 'allow', ...permissions } }),
    ...(destinationOf(setup.appId) === 'web' && { arguments: SEMANTICS_ARGUMENTS }),
  };
  await setup.session?.launch({ launchApp: launch });
  const state = new CaseState(title, data, setup.book?.controls);
  state.maps = setup.maps;
  state.today = setup.today;
  const tasks = await new Walk(state, reader, setup).run(stages);
  const unused = state.data.unused.map(({ name }) => name ?? 'a value with no name');
  const isWhole = tasks.every(({ stuck }) => stuck === undefined);
  return {
    launch,
    launchInStep: state.launchAsked && tasks.every(({ task, commands }) => task.number > 0 || commands.length === 0),
    tasks,
    recordedIds: state.recordedIds,
    warnings: unused.length > 0 && isWhole ? [`The flow does not type this test data: ${unused.join(', ')}.`] : [],
  };
}
