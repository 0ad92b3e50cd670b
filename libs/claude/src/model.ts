import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type Anthropic from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import {
  addUsage,
  type CallContext,
  MaestroSmithError,
  type ModelCall,
  noUsage,
  type Usage,
} from '@maestrosmith/contracts';
import type { z } from 'zod';
import { readAnswer, UNREADABLE } from './answer.ts';
import { connect, type Connection, exchange, type Fault, type MessageRequest } from './exchange.ts';
import { askedToWait, explain } from './failures.ts';
import { priceUsage, type Tariff } from './prices.ts';
import type { Advisor, Answer, Conversation, Question, Utterance } from './question.ts';

export interface ModelOptions extends Connection {
  tariff: Tariff;
  now?: () => number;
}

/** Thinking counts towards it. */
const MAX_OUTPUT_TOKENS = 20_000;
const MAX_TRIES = 3;
const OVERLOAD_PAUSE_MS = 500;
/** Long enough for a batch to stop, and short enough for an open workbench to notice a raised limit. */
const OUT_OF_MONEY_MS = 60_000;

const BROKE_SCHEMA = "Claude's answer did not keep to the required shape. Try again, or reword the request.";

/** Why an answer that arrived cannot be used. */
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

const FORMATS = new WeakMap<z.ZodType, Record<string, unknown>>();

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

/** Claude, through the SDK, which retries twice what was refused with 408, 409, 429 or 5xx. */
export class Model implements Advisor {
  private readonly client: Anthropic;
  private readonly options: ModelOptions;
  private readonly now: () => number;
  private outOfMoney?: { error: MaestroSmithError; at: number };

  constructor(options: ModelOptions) {
    this.options = options;
    this.now = options.now ?? (() => performance.now());
    this.client = connect(options);
  }

  /** A question as the API takes it, with the digest by which its answer is found again. */
  requestFor({ instructions, messages, schema }: Question): { request: MessageRequest; digest: string } {
    const format = FORMATS.get(schema) ?? zodOutputFormat(schema).schema;
    FORMATS.set(schema, format);
    const request: MessageRequest = {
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
    return work(this.client.messages.batches).catch((cause: unknown) =>
      Promise.reject(this.errorOf(cause instanceof SyntaxError ? 'foreign' : 'refused', cause, signal)),
    );
  }

  async ask(question: Question, context: CallContext): Promise<Answer> {
    const { operation, schema } = question;
    const { calls } = context;
    const { request, digest } = this.requestFor(question);
    const earlier = await calls?.findReply(digest);
    if (earlier) return earlier;

    const { message, usage, total } = await this.send(request, { digest, operation }, context);
    const stop = message.stop_reason ?? 'end_turn';
    const error = BAD_STOPS[stop];
    if (error !== undefined) {
      await calls?.record({ digest, operation, usage, success: false, error });
      throw new MaestroSmithError(stop === 'refusal' ? 'MODEL_REFUSED' : 'EXTERNAL_SERVICE_ERROR', error);
    }
    const reply = replyOf(message);
    // Recorded as a success, an unreadable answer would be handed out again.
    const success = readAnswer(reply, schema) !== undefined;
    await calls?.record({ digest, operation, usage, success, reply, ...(!success && { error: UNREADABLE }) });
    return { reply, usage: total };
  }

  /** The next message of a conversation, which may call tools. */
  async converse({ operation, instructions, messages, tools }: Conversation, context: CallContext): Promise<Utterance> {
    const request = { ...this.basics(instructions), messages, tools };
    const call = { digest: digestOfRequest(request), operation };
    const { message, usage, total } = await this.send(request, call, context);
    const stop = message.stop_reason ?? 'end_turn';
    const error = BAD_ENDS[stop];
    await context.calls?.record({ ...call, usage, success: error === undefined, error });
    if (error === undefined) return { content: message.content, text: replyOf(message), usage: total };
    throw new MaestroSmithError(stop === 'refusal' ? 'MODEL_REFUSED' : 'EXTERNAL_SERVICE_ERROR', error);
  }

  private basics(instructions: string): Omit<MessageRequest, 'messages'> {
    return {
      model: this.options.tariff.model,
      max_tokens: MAX_OUTPUT_TOKENS,
      system: [{ type: 'text', text: instructions, cache_control: { type: 'ephemeral' } }],
    };
  }

  /**
   * Sends it again, as it was, if the answer stalls, breaks off or breaks the schema. Such a try is paid for, so it is
   * recorded before the next one asks for its turn. The last is left to the caller, who can judge the answer.
   */
  private async send(
    request: MessageRequest,
    call: Pick<ModelCall, 'digest' | 'operation'>,
    { calls, signal, beforeCall }: CallContext,
  ): Promise<{ message: Anthropic.Message; usage: Usage; total: Usage }> {
    const { tariff } = this.options;
    let total = noUsage(tariff.model);
    for (let tries = 1; ; tries++) {
      await beforeCall?.();
      const start = this.now();
      if (this.outOfMoney && start - this.outOfMoney.at < OUT_OF_MONEY_MS) throw this.outOfMoney.error;
      const ending = await exchange(this.client, request, signal);
      const usage = priceUsage(ending.tokens, tariff, this.now() - start);
      total = addUsage(total, usage);
      if ('message' in ending && ending.message.stop_reason !== 'schema_enforcement_failed')
        return { message: ending.message, usage, total };

      const failure = 'fault' in ending ? ending : undefined;
      const error = failure
        ? this.errorOf(failure.fault, failure.cause, signal)
        : new MaestroSmithError('EXTERNAL_SERVICE_ERROR', BROKE_SCHEMA);
      if (error.code === 'SPEND_LIMIT_REACHED') this.outOfMoney = { error, at: this.now() };
      await calls?.record({ ...call, usage, success: false, error: error.message });
      const isLasting =
        error.code !== 'EXTERNAL_SERVICE_ERROR' || failure?.fault === 'refused' || failure?.fault === 'foreign';
      if (isLasting || tries === MAX_TRIES) throw error;
      if (askedToWait(failure?.cause)) await sleep(OVERLOAD_PAUSE_MS * tries);
    }
  }

  private errorOf(fault: Fault, cause: unknown, signal: AbortSignal | undefined): MaestroSmithError {
    if (signal?.aborted) return new MaestroSmithError('JOB_CANCELLED', 'The request to Claude was cancelled.');
    return explain(fault, cause, this.options, this.options.tariff.model);
  }
}
