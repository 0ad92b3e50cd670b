// One case through the pipeline: each task is read, grounded and, with the app in view, proved.
import type { Verdict } from '@maestrosmith/contracts';
import { markerCommand, type PlainCommand, type PlainMap } from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import { elementsOf } from '@maestrosmith/screen';
import { type Move, readPreconditions, splitTestData } from '@maestrosmith/steps';
import { CaseState } from './case-state.ts';
import { DraftScene } from './draft/scene.ts';
import type { CaseReader, PlanRequest, Task } from './engine.ts';
import { type Finding, follow } from './follow.ts';
import { LiveScene } from './live/scene.ts';
import type { Session } from './live/session.ts';
import { inlineSubflow, isWritten, type Subflows } from './live/subflows.ts';
import { type Scene, Stuck } from './scene.ts';
import { setupFileOf, tasksOf } from './tasks.ts';

/** A task as the flow has it. */
export interface Written {
  task: Task;
  commands: PlainCommand[];
  verdict: Verdict;
  /** What does not hold or could not be checked. */
  findings: Exclude<Finding, { verdict: 'proved' }>[];
  /** Why its actions were not all done. */
  stuck?: string;
  /** An earlier task stopped the walk, so this one is only drafted. */
  untried?: boolean;
  warnings: string[];
  beyondMaestro?: boolean;
}

export interface Walked {
  launch: PlainMap;
  /** The first step asks for the launch, so it stands there. */
  launchInStep: boolean;
  tasks: Written[];
  warnings: string[];
}

export interface WalkSetup {
  appId: string;
  catalog?: Catalog;
  session?: Session;
  subflows?: Subflows;
  signal?: AbortSignal;
  progress?: (line: string) => void;
}

export function taskText({ action, expected }: Task): string {
  return action.trim() === '' ? expected : action;
}

/** Has the engine read a task, and follows its plan. On a live app a model may try again, told what went wrong. */
async function play(
  task: Task,
  reader: CaseReader,
  scene: Scene,
  state: CaseState,
  session?: Session,
): Promise<Finding[]> {
  const outcomes: string[] = [];
  const made: Move[] = [];
  const earlier: Finding[] = [];
  let isActingOver = false;
  for (let turn = 1; ; turn++) {
    const isLast = !session || turn >= reader.turns;
    if (session) state.numbered = [...elementsOf(session.screen)];
    const hasActed = made.some(({ kind }) => kind !== 'check');
    const plan = await reader.read(
      task,
      session && { screen: session.screen, before: session.before.at(-1), outcomes, hasActed },
    );
    try {
      // More actions could make a false claim come true.
      for (const passage of isActingOver ? [] : plan.action)
        earlier.push(...(await follow(passage, true, scene, state, made)));
      if (plan.unfinished && isLast) throw new Stuck(`The engine did not finish it in ${reader.turns} turns.`);
    } catch (error) {
      if (!(error instanceof Stuck) || isLast || plan.action.some(({ readings }) => readings.length === 0)) throw error;
      outcomes.push(`Refused: ${error.message}`);
      continue;
    }
    if (plan.unfinished) {
      outcomes.push(`Done: ${plan.action.map(({ text }) => text).join('; ')}`);
      continue;
    }
    const written = state.commands.length;
    const findings: Finding[] = [];
    for (const passage of plan.expected) findings.push(...(await follow(passage, false, scene, state, made)));
    const open = findings.filter((finding) => finding.verdict === 'unproven');
    if (
      isLast ||
      open.length === 0 ||
      state.contradicted ||
      plan.expected.some(({ readings }) => readings.length === 0)
    ) {
      if (made.some(({ kind }) => kind !== 'check')) state.lastMoves = made;
      const isIdle = state.subject && ![...earlier, ...findings].length;
      if (isIdle) throw new Stuck('It does not say what to check there. Add an expected result.');
      return [...earlier, ...findings];
    }
    state.commands.length = written;
    isActingOver = true;
    outcomes.push(
      ...open.map(
        (finding) => `The actions are done. Not proved: ${finding.text}. ${'reason' in finding ? finding.reason : ''}`,
      ),
    );
  }
}

class Walk {
  private readonly state: CaseState;
  private readonly reader: CaseReader;
  private readonly setup: WalkSetup;
  private readonly draft: DraftScene;
  private live?: LiveScene;

  constructor(state: CaseState, reader: CaseReader, setup: WalkSetup) {
    const { appId, catalog, session } = setup;
    this.state = state;
    this.reader = reader;
    this.setup = setup;
    this.draft = new DraftScene(state, appId, catalog);
    this.live = session && new LiveScene(session, state, appId, catalog);
  }

  private async attempt(task: Task, scene: Scene): Promise<Written> {
    const { state, live } = this;
    const { rest, data } = splitTestData(task.action);
    const isLive = scene === live;
    const isPrecondition = task.number < 0;
    state.beginTask(rest, data);
    scene.beginTask();
    let all: Finding[] = [];
    let stuck: string | undefined;
    // The team's own sub-flow for a precondition comes before any reading of it.
    const { subflows = new Map<string, string>(), session } = this.setup;
    const file = isPrecondition ? setupFileOf(task.action) : '';
    const hasSubflow = isWritten(subflows.get(file));
    try {
      if (!hasSubflow) all = await play(task, this.reader, scene, state, isLive ? session : undefined);
      else if (isLive) await session?.act(inlineSubflow(file, subflows));
    } catch (error) {
      if (!(error instanceof Stuck)) throw error;
      stuck = error.message;
    }
    if (state.untried) all.push({ text: task.action, verdict: 'unproven', reason: state.untried });
    let findings = all.filter((finding) => finding.verdict !== 'proved');
    if (isPrecondition && (stuck ?? findings[0])) {
      // A precondition that does not hold is no fault of the app, and nothing after it can be trusted.
      stuck = hasSubflow
        ? `${file} failed. ${stuck}`
        : `It is not set up. Write its steps in ${file}, or make them steps of the case. ${stuck ?? findings[0]?.reason}`;
      state.commands = [];
      state.contradicted = false;
      findings = [];
    }
    if (hasSubflow) state.commands = [{ runFlow: file }];
    state.fresh &&= !hasSubflow;
    const verdict = findings.some((finding) => finding.verdict === 'mismatch')
      ? 'mismatch'
      : (stuck ?? findings[0])
        ? 'unproven'
        : isLive
          ? 'verified'
          : 'draft';
    const commands = stuck === undefined ? state.commands : [...state.commands, markerCommand(taskText(task))];
    return {
      task,
      commands,
      verdict,
      findings,
      stuck,
      warnings: state.warnings,
      beyondMaestro: isLive && live?.beyondMaestro,
    };
  }

  async run(tasks: Task[]): Promise<Written[]> {
    const written: Written[] = [];
    let isStopped = false;
    for (const task of tasks) {
      this.setup.signal?.throwIfAborted();
      const wasContradicted = this.state.contradicted;
      let result = await this.attempt(task, this.live ?? this.draft);
      // After a mismatch the app is not where the case means it to be, and a marker would keep a mended app's flow red.
      if (this.live && wasContradicted && result.verdict === 'unproven') {
        this.live = undefined;
        result = await this.attempt(task, this.draft);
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

export async function walkCase(request: PlanRequest, reader: CaseReader, setup: WalkSetup): Promise<Walked> {
  const { title, preconditions = '' } = request.testCase;
  const { permissions, data } = readPreconditions(preconditions);
  // A given map replaces Maestro's default, which allows everything.
  const launch = {
    clearState: true,
    ...(Object.keys(permissions).length > 0 && { permissions: { all: 'allow', ...permissions } }),
  };
  await setup.session?.launch({ launchApp: launch });
  const state = new CaseState(title, data);
  const tasks = await new Walk(state, reader, setup).run(tasksOf(request));
  const unused = state.data.unused.map(({ name }) => name ?? 'a value with no name');
  const isWhole = tasks.every(({ stuck }) => stuck === undefined);
  return {
    launch,
    launchInStep: state.launchAsked && tasks.every(({ task, commands }) => task.number > 0 || commands.length === 0),
    tasks,
    warnings: unused.length > 0 && isWhole ? [`The flow does not type this test data: ${unused.join(', ')}.`] : [],
  };
}
