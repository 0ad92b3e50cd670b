import type { CallContext, EngineName, ModelCall, TestCase, Usage } from '@maestrosmith/contracts';
import type { PlainCommand, PlainMap } from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import type { Session, Walker } from './verify/session.ts';

export interface EngineContext extends CallContext {
  catalog?: Catalog;
}

export interface PlanRequest {
  testCase: TestCase;
  includeAssertions: boolean;
}

export interface StepPlan {
  actions: PlainCommand[];
  /** Assertions of the expected result. */
  checks: PlainCommand[];
  /** Why the step could not be mapped, and how many of `actions` come before the gap. */
  unresolved?: { reason: string; at: number };
  warnings: string[];
}

/** What an engine proposes. Code checks it and prints it. */
export interface FlowPlan {
  /** Arguments of the first launch, where the engine's steps do not start the app themselves. */
  launch?: PlainMap;
  /** Commands that establish or check the preconditions. */
  setup: PlainCommand[];
  /** One for each step of the case, in its order. */
  steps: StepPlan[];
  warnings: string[];
  usage: Usage;
}

export interface CostEstimate {
  cases: number;
  inputTokens: number;
  outputTokens: number;
  costUsd: number;
  /** Through Message Batches. */
  halfPriceUsd: number;
}

/** Many plans at once. An answer that is put into `EngineContext.calls` is found there by `plan`, and not asked for again. */
export interface Bulk {
  /** Without any request to the model. */
  estimate(requests: Iterable<PlanRequest>, catalog?: Catalog): CostEstimate;
  /** Sends one Message Batch, of at most `MAX_BATCH_REQUESTS`. `digests` are those of the answers, in order. */
  submit(requests: PlanRequest[], context: EngineContext): Promise<{ id: string; digests: string[] }>;
  hasEnded(id: string, signal?: AbortSignal): Promise<boolean>;
  /** In no order. A request that failed or expired gives none, so `plan` asks it at full price. */
  answers(id: string, signal?: AbortSignal): AsyncIterable<ModelCall>;
  cancel(id: string): Promise<void>;
}

/** Each request repeats the instructions, and a batch may have 256 MB. */
export const MAX_BATCH_REQUESTS = 2000;

export interface WalkSetup {
  testCase: TestCase;
  includeAssertions: boolean;
  context: EngineContext;
  spend(usage: Usage): void;
}

export interface Planner {
  readonly name: EngineName;
  /** Changes when the same case and registry may give another flow: with the model, the prompt or the rules. */
  readonly signature?: string;
  readonly bulk?: Bulk;
  /** Does the steps on a live app. Without it, the rules do. */
  walker?(session: Session, setup: WalkSetup): Walker;
  plan(request: PlanRequest, context: EngineContext): Promise<FlowPlan>;
}
