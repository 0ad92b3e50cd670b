import type {
  CallContext,
  ControlSettings,
  EngineName,
  ModelCall,
  Screen,
  TestCase,
  TestStep,
  Usage,
} from '@maestrosmith/contracts';
import type { Catalog } from '@maestrosmith/registry';
import type { Element } from '@maestrosmith/screen';
import type { StepPlan } from '@maestrosmith/steps';

export interface EngineContext extends CallContext {
  catalog?: Catalog;
}

export interface PlanRequest {
  testCase: TestCase;
  includeAssertions: boolean;
  /** What the step book leaves of the case, with the steps that set it up. Read it through `tasksOf`. */
  tasks?: Task[];
}

/** A step, or a precondition that has to be set up. Its `expected` is empty where assertions are off. */
export interface Task extends TestStep {
  /** Steps count from 1 and preconditions from -1 down, whatever their `order`. */
  number: number;
  /** What the step book has done just before it. */
  done?: string;
  /** The project's own words for controls that it uses, with their labels or ids. */
  names?: ControlSettings['names'];
}

/** What an engine is shown of the live app. */
export interface Sight {
  screen: Screen;
  /** Those that `Target.element` counts, from 0. */
  elements: Element[];
  /** A PNG of the screen, with those numbered from 1 and secrets blanked. */
  picture(): Promise<Uint8Array | undefined>;
  /** The screen before the step. */
  before?: Screen;
  /** The earlier screens since the last action, which may have had a snackbar. */
  passing: Screen[];
  /** What the case has done so far, and how its steps ended. */
  trail: string[];
  /** What became of the engine's earlier plans for this step. */
  outcomes: string[];
  /** Whether the step has acted on the app. */
  hasActed: boolean;
  /** False once its actions are done, and only its claims are wanted. */
  mayAct: boolean;
}

/** An engine at work on one case. */
export interface CaseReader {
  /** How many plans it may give for one step of a live app, each knowing what became of the last. */
  readonly turns: number;
  read(task: Task, sight?: Sight): Promise<StepPlan>;
  /** For a model: the plan of the rules, of which code does on a live app what the screen leaves no doubt about. */
  readByRules?: (task: Task) => StepPlan;
  /** What it has cost, and what it has to say of the whole case. */
  finish(): { usage: Usage; warnings: string[] };
}

export interface CostEstimate {
  cases: number;
  inputTokens: number;
  outputTokens: number;
  costUsd: number;
  /** Through Message Batches. */
  halfPriceUsd: number;
}

/** Many cases at once. An answer that is put into `EngineContext.calls` is found there, and not asked for again. */
export interface Bulk {
  /** Without any request to the model. */
  estimate(requests: Iterable<PlanRequest>, catalog?: Catalog): CostEstimate;
  /** Sends one Message Batch, of at most `MAX_BATCH_REQUESTS`. `digests` are those of the answers, in order. */
  submit(requests: PlanRequest[], context: EngineContext): Promise<{ id: string; digests: string[] }>;
  hasEnded(id: string, signal?: AbortSignal): Promise<boolean>;
  /** In no order. A request that failed or expired gives none, so its case is asked about at full price. */
  answers(id: string, signal?: AbortSignal): AsyncIterable<ModelCall>;
  cancel(id: string): Promise<void>;
}

/** Each request repeats the instructions, and a batch may have 256 MB. */
export const MAX_BATCH_REQUESTS = 2000;

/** Part of every signature. Raise it when the same plan would give another flow, so that none counts as cached. */
export const PIPELINE_VERSION = 4;

/** An engine only reads. Code grounds, performs and proves what it has read. */
export interface Planner {
  readonly name: EngineName;
  /** Changes when the same case and registry may give another flow: with the model, the prompt or the rules. */
  readonly signature: string;
  readonly bulk?: Bulk;
  open(request: PlanRequest, context: EngineContext): CaseReader;
}
