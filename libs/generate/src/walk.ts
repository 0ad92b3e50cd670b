// One case through the pipeline: each task is read, grounded and, with the app in view, proved.
import type { Inspection, Verdict } from '@maestrosmith/contracts';
import { markerCommand, type PlainCommand, type PlainMap, SEMANTICS_ARGUMENTS } from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import { readPreconditions, splitTestData } from '@maestrosmith/steps';
import { CaseState } from './case-state.ts';
import { DraftScene } from './draft/scene.ts';
import type { CaseReader, PlanRequest, Task } from './engine.ts';
import type { Finding } from './follow.ts';
import { destinationOf } from './live/portable-commands.ts';
import { LiveScene } from './live/scene.ts';
import type { Session } from './live/session.ts';
import { inlineSubflow, isWritten, type Subflows } from './live/subflows.ts';
import { play } from './play.ts';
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
  /** Where it fell short on the live app. */
  screen?: Inspection;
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

function verdictOf({ findings, stuck }: Pick<Written, 'findings' | 'stuck'>, isLive: boolean): Verdict {
  if (findings.some(({ verdict }) => verdict === 'mismatch')) return 'mismatch';
  if (stuck !== undefined || findings.length > 0) return 'unproven';
  return isLive ? 'verified' : 'draft';
}

async function unlessStuck(work: () => Promise<Finding[]>): Promise<Pick<Written, 'findings' | 'stuck'>> {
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
    const { appId, catalog, session } = setup;
    this.state = state;
    this.reader = reader;
    this.setup = setup;
    this.draft = new DraftScene(state, appId, catalog);
    this.live = session && new LiveScene(session, state, appId, catalog);
  }

  private async playStep(task: Task, scene: Scene): Promise<Pick<Written, 'findings' | 'stuck'>> {
    const { state } = this;
    const session = scene === this.live ? this.setup.session : undefined;
    const played = await unlessStuck(() => play(task, this.reader, scene, state, session));
    if (state.untried) played.findings.push({ text: task.action, verdict: 'unproven', reason: state.untried });
    return played;
  }

  /** The team's own sub-flow comes before any reading. A precondition that does not hold is no fault of the app. */
  private async playPrecondition(task: Task, scene: Scene): Promise<Pick<Written, 'findings' | 'stuck'>> {
    const { state } = this;
    const { subflows, session } = this.setup;
    const file = setupFileOf(task.action);
    if (subflows && isWritten(subflows.get(file))) {
      state.commands.push({ runFlow: file });
      state.fresh = false;
      const { stuck } = await unlessStuck(async () => {
        if (scene === this.live) await session?.act(inlineSubflow(file, subflows));
        return [];
      });
      return { findings: [], stuck: stuck && `${file} failed. ${stuck}` };
    }
    const { stuck, findings } = await this.playStep(task, scene);
    const reason = stuck ?? findings[0]?.reason;
    if (reason === undefined) return { findings };
    state.commands = [];
    state.contradicted = false;
    return {
      findings: [],
      stuck: `It is not set up. Write its steps in ${file}, or make them steps of the case. ${reason}`,
    };
  }

  private async attempt(task: Task, scene: Scene): Promise<Written> {
    const { state, live } = this;
    const { rest, data } = splitTestData(task.action);
    state.beginTask(rest, data);
    state.isSettingUp = task.number < 0;
    scene.beginTask();
    const played = await (task.number < 0 ? this.playPrecondition(task, scene) : this.playStep(task, scene));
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
      warnings: state.warnings,
      beyondMaestro: state.beyondMaestro,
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
    ...(destinationOf(setup.appId) === 'web' && { arguments: SEMANTICS_ARGUMENTS }),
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
