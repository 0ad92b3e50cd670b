import type Anthropic from '@anthropic-ai/sdk';
import type {
  EngineName,
  FailureContext,
  ModelCall,
  ModelCallLog,
  TestCase,
  UnresolvedStep,
  Usage,
} from '@maestrosmith/contracts';
import type { PlainCommand, PlainMap } from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import type { z } from 'zod';

export interface EngineContext {
  catalog?: Catalog;
  signal?: AbortSignal;
  /** Where model calls are recorded, and where an answer that was already paid for is found. */
  calls?: ModelCallLog;
  /** Awaited before each request that is paid for. It may wait for a rate limit, or throw at a budget. */
  beforeCall?(): Promise<void>;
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

export interface EditInstruction {
  yaml: string;
  instruction: string;
  failure?: FailureContext;
}

export interface EditProposal {
  yaml: string;
  changes: string[];
  explanation: string;
  warnings: string[];
  unresolved: UnresolvedStep[];
  usage: Usage;
}

export interface Question {
  operation: string;
  /** The same for every request of its kind, so that Anthropic caches it. */
  instructions: string;
  messages: Anthropic.MessageParam[];
  schema: z.ZodType;
}

export interface Answer {
  reply: string;
  usage: Usage;
}

export interface Advisor {
  ask(question: Question, context: EngineContext): Promise<Answer>;
}

export interface Conversation extends Omit<Question, 'schema'> {
  tools: Anthropic.Tool[];
}

export interface Utterance {
  content: Anthropic.ContentBlock[];
  text: string;
  usage: Usage;
}

export interface Speaker {
  converse(conversation: Conversation, context: EngineContext): Promise<Utterance>;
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

export interface Engine {
  readonly name: EngineName;
  /** Changes when the same case and registry may give another flow: with the model, the prompt or the rules. */
  readonly signature?: string;
  readonly bulk?: Bulk;
  /** For the work that only a model can do. */
  readonly model?: Advisor;
  readonly speaker?: Speaker;
  plan(request: PlanRequest, context: EngineContext): Promise<FlowPlan>;
  edit(request: EditInstruction, context: EngineContext): Promise<EditProposal>;
}
