import { createHash } from 'node:crypto';
import Anthropic from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import {
  type CallContext,
  MaestroSmithError,
  type ModelCall,
  noUsage,
  rootCause,
  type Usage,
} from '@maestrosmith/contracts';
import { z } from 'zod';
import { readAnswer, UNREADABLE } from './answer.ts';
import { priceUsage, type Tariff, type TokenCounts } from './prices.ts';
import type { Advisor, Answer, Conversation, Question, Utterance } from './question.ts';

export interface ModelOptions {
  apiKey: string;
  baseUrl?: string;
  timeoutMs: number;
  tariff: Tariff;
  now?: () => number;
}

/** Thinking counts towards it. Above 21,333 the SDK insists on streaming. */
const MAX_OUTPUT_TOKENS = 20_000;

/** Why an answer that arrived cannot be used. `schema_enforcement_failed` is absent: that one is asked for again. */
const BAD_STOPS: Partial<Record<Anthropic.StopReason, string>> = {
  max_tokens: "Claude's answer was cut off at the output limit. Split the test case into smaller ones.",
  model_context_window_exceeded: "The request does not fit in the model's context. Split the test case, or the flow.",
  refusal: 'Claude declined this request. Reword it, or use the rules engine.',
  tool_use: 'Claude stopped to call a tool, though none was offered. Try again.',
  pause_turn: 'Claude paused before it had answered. Try again.',
};

/** The same for a conversation. A tool call that was cut off is never carried out. */
const BAD_ENDS: Partial<Record<Anthropic.StopReason, string>> = {
  max_tokens: "Claude's answer was cut off at the output limit. Ask for less at a time.",
  model_context_window_exceeded: "The conversation does not fit in the model's context. Start a new one.",
  refusal: 'Claude declined this request. Reword it.',
  pause_turn: BAD_STOPS.pause_turn,
};

/** The SDK checks nothing, and a proxy may answer anything with a 200. */
const messageSchema = z.object({
  content: z.array(z.object({ type: z.string() })),
  usage: z.object({ input_tokens: z.number() }),
});

const FORMATS = new WeakMap<z.ZodType, Record<string, unknown>>();

export function tokensOf({ usage }: Anthropic.Message): TokenCounts {
  return {
    inputTokens: usage.input_tokens,
    outputTokens: usage.output_tokens ?? 0,
    cacheReadTokens: usage.cache_read_input_tokens ?? 0,
    cacheCreationTokens: usage.cache_creation_input_tokens ?? 0,
  };
}

/** Thinking blocks come first, so text is picked by type. */
export function replyOf({ content }: Anthropic.Message): string {
  return content.map((block) => (block.type === 'text' ? block.text : '')).join('');
}

/** A caret blinks in a picture, so the screen's elements stand for it. */
function digestOfRequest(request: object): string {
  const text = JSON.stringify(request, (_key, value: { type?: unknown } | null) =>
    value?.type === 'image' ? 'image' : value,
  );
  return createHash('sha256').update(text).digest('hex');
}

function adviceFor(status: number, model: string): string {
  if (status === 401 || status === 403) return 'Check ANTHROPIC_API_KEY.';
  if (status === 404) return `Check that MAESTROSMITH_MODEL ("${model}") names a current model.`;
  if (status === 429) return 'The rate limit is used up. Try again later.';
  return status >= 500 ? 'Try again later, or ask for the rules engine.' : 'The request was not accepted.';
}

/** For a used-up rate limit or an overload, which a batch waits out. */
function askedToWait(cause: unknown): { retryAfterMs: number } | undefined {
  if (!(cause instanceof Anthropic.APIError) || (cause.status !== 429 && cause.status !== 529)) return undefined;
  const { headers } = cause;
  return { retryAfterMs: Number(headers?.get('retry-after-ms')) || 1000 * (Number(headers?.get('retry-after')) || 5) };
}

/** Claude, through the SDK. The SDK alone retries: twice, on 408, 409, 429 and 5xx. */
export class Model implements Advisor {
  private readonly client: Anthropic;
  private readonly options: ModelOptions;
  private readonly now: () => number;

  constructor(options: ModelOptions) {
    this.options = options;
    this.now = options.now ?? (() => performance.now());
    const { apiKey, baseUrl, timeoutMs } = options;
    this.client = new Anthropic({ apiKey, authToken: null, baseURL: baseUrl, timeout: timeoutMs, logLevel: 'off' });
  }

  /** A question as the API takes it, with the digest by which its answer is found again. */
  requestFor({ instructions, messages, schema }: Question): {
    request: Anthropic.MessageCreateParamsNonStreaming;
    digest: string;
  } {
    const format = FORMATS.get(schema) ?? zodOutputFormat(schema).schema;
    FORMATS.set(schema, format);
    const request: Anthropic.MessageCreateParamsNonStreaming = {
      ...this.basics(instructions),
      messages,
      output_config: { format: { type: 'json_schema', schema: format } },
    };
    return { request, digest: digestOfRequest(request) };
  }

  /** Does something with Message Batches, and explains its failure as that of any request. */
  withBatches<Result>(
    work: (batches: Anthropic['messages']['batches']) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    return work(this.client.messages.batches).catch((cause: unknown) => Promise.reject(this.explain(cause, signal)));
  }

  async ask(question: Question, context: CallContext): Promise<Answer> {
    const { operation, schema } = question;
    const { calls } = context;
    const { request, digest } = this.requestFor(question);
    const earlier = await calls?.findReply(digest);
    if (earlier) return earlier;

    const { message, usage } = await this.send(request, { digest, operation }, context);
    const stop = message.stop_reason ?? 'end_turn';
    const error = BAD_STOPS[stop];
    if (error !== undefined || stop === 'schema_enforcement_failed') {
      await calls?.record({ digest, operation, usage, success: false, error: error ?? stop });
      if (error === undefined) return { reply: '', usage };
      throw new MaestroSmithError(stop === 'refusal' ? 'MODEL_REFUSED' : 'EXTERNAL_SERVICE_ERROR', error);
    }
    const reply = replyOf(message);
    // Recorded as a success, an unreadable answer would be handed out again.
    const success = readAnswer(reply, schema) !== undefined;
    await calls?.record({ digest, operation, usage, success, reply, ...(!success && { error: UNREADABLE }) });
    return { reply, usage };
  }

  /** The next message of a conversation, which may call tools. */
  async converse({ operation, instructions, messages, tools }: Conversation, context: CallContext): Promise<Utterance> {
    const request = { ...this.basics(instructions), messages, tools };
    const call = { digest: digestOfRequest(request), operation };
    const { message, usage } = await this.send(request, call, context);
    const stop = message.stop_reason ?? 'end_turn';
    const error = BAD_ENDS[stop];
    await context.calls?.record({ ...call, usage, success: error === undefined, error });
    if (error === undefined) return { content: message.content, text: replyOf(message), usage };
    throw new MaestroSmithError(stop === 'refusal' ? 'MODEL_REFUSED' : 'EXTERNAL_SERVICE_ERROR', error);
  }

  private basics(instructions: string): Omit<Anthropic.MessageCreateParamsNonStreaming, 'messages'> {
    return {
      model: this.options.tariff.model,
      max_tokens: MAX_OUTPUT_TOKENS,
      system: [{ type: 'text', text: instructions, cache_control: { type: 'ephemeral' } }],
    };
  }

  /** Records a request that failed. One that was answered is left to the caller, who can judge the answer. */
  private async send(
    request: Anthropic.MessageCreateParamsNonStreaming,
    call: Pick<ModelCall, 'digest' | 'operation'>,
    { calls, signal, beforeCall }: CallContext,
  ): Promise<{ message: Anthropic.Message; usage: Usage }> {
    const { tariff } = this.options;
    await beforeCall?.();
    const start = this.now();
    try {
      const message = await this.client.messages.create(request, { signal });
      messageSchema.parse(message);
      return { message, usage: priceUsage(tokensOf(message), tariff, this.now() - start) };
    } catch (cause) {
      const error = this.explain(cause, signal);
      const usage = noUsage(tariff.model, this.now() - start);
      await calls?.record({ ...call, usage, success: false, error: error.message });
      throw error;
    }
  }

  private explain(cause: unknown, signal: AbortSignal | undefined): MaestroSmithError {
    if (signal?.aborted) return new MaestroSmithError('JOB_CANCELLED', 'The request to Claude was cancelled.');
    const { apiKey, timeoutMs, tariff } = this.options;
    let message = `Claude could not be reached: ${rootCause(cause)}. Check the network and ANTHROPIC_BASE_URL.`;
    if (cause instanceof SyntaxError || cause instanceof z.ZodError) {
      message = "The answer was not one of Claude's API. Check ANTHROPIC_BASE_URL.";
    } else if (cause instanceof Anthropic.APIConnectionTimeoutError) {
      message = `Claude did not answer within ${timeoutMs / 1000} s. Try again, or raise MAESTROSMITH_MODEL_TIMEOUT_SECONDS.`;
    } else if (cause instanceof Anthropic.APIError && typeof cause.status === 'number') {
      const said = (cause.error as { error?: { message?: unknown } } | undefined)?.error?.message;
      const detail = typeof said === 'string' ? ` (${said.replaceAll(apiKey, '***').slice(0, 300)})` : '';
      message = `Claude's API answered ${cause.status}${detail}. ${adviceFor(cause.status, tariff.model)}`;
    }
    return new MaestroSmithError('EXTERNAL_SERVICE_ERROR', message.replaceAll(apiKey, '***'), askedToWait(cause));
  }
}
