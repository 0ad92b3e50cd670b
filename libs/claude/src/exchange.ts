// One streamed request to the Messages API: how it ended, and what it is charged for.
import Anthropic, { type Middleware } from '@anthropic-ai/sdk';
import { proxyOptionsOf } from '@maestrosmith/contracts';
import { EnvHttpProxyAgent, fetch } from 'undici';
import { z } from 'zod';
import { CHARS_PER_TOKEN, type TokenCounts } from './prices.ts';

export type MessageRequest = Anthropic.MessageCreateParamsNonStreaming;

export interface Connection {
  apiKey: string;
  baseUrl?: string;
  /** The longest silence, before an answer and within it. */
  timeoutMs: number;
}

/** `refused` is all that ends before an answer begins: an error status, or no connection. */
export type Fault = 'refused' | 'foreign' | 'silent' | 'broken';

export type Exchange = { tokens: TokenCounts } & ({ message: Anthropic.Message } | { fault: Fault; cause: unknown });

const NO_TOKENS = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheCreationTokens: 0 };
/** About that of a screenshot of 1.2 megapixels. */
const TOKENS_PER_IMAGE = 1600;

/** The SDK checks nothing, and a proxy may answer anything with a 200. */
const messageSchema = z.object({
  content: z.array(z.object({ type: z.string() })),
  usage: z.object({ input_tokens: z.number() }),
});

/** An engine is made for each job, and they share their connections. */
const DISPATCHERS = new Map<string, EnvHttpProxyAgent>();

class NoAnswerError extends Error {}

function isMessage(value: unknown): value is Anthropic.Message {
  return messageSchema.safeParse(value).success;
}

/** The month's cap is reached, or the account cannot pay. No wait helps. */
export function isOutOfMoney(cause: unknown): boolean {
  if (!(cause instanceof Anthropic.APIError)) return false;
  return cause.errorCode === 'enforced_spend_limit_reached' || cause.type === 'billing_error';
}

/** Leaves to the SDK's retries only what is free and may pass. It retries no error of a middleware. */
const limitRetries: Middleware = async (request, next, context) => {
  const response = await next(request).catch((cause: unknown) => {
    const timedOut = context.options?.stream && cause instanceof Error && cause.name === 'AbortError';
    throw timedOut ? new NoAnswerError() : cause;
  });
  if (response.status !== 429) return response;
  const body = await context.parse<object>(response).catch(() => undefined);
  const refusal = Anthropic.APIError.generate(response.status, body, undefined, response.headers);
  if (isOutOfMoney(refusal)) throw refusal;
  return response;
};

function dispatcher(): EnvHttpProxyAgent {
  const proxy = proxyOptionsOf(process.env);
  const key = JSON.stringify(proxy);
  // The SDK keeps the time. These two would end any silence at 300 s.
  const agent = DISPATCHERS.get(key) ?? new EnvHttpProxyAgent({ ...proxy, headersTimeout: 0, bodyTimeout: 0 });
  DISPATCHERS.set(key, agent);
  return agent;
}

export function connect({ apiKey, baseUrl, timeoutMs }: Connection): Anthropic {
  return new Anthropic({
    apiKey,
    authToken: null,
    baseURL: baseUrl,
    timeout: timeoutMs,
    streamIdleTimeout: timeoutMs,
    logLevel: 'off',
    middleware: [limitRetries],
    // Node's own fetch is another version of undici, and need not fit this dispatcher.
    fetch: fetch as unknown as typeof globalThis.fetch,
    fetchOptions: { dispatcher: dispatcher() },
  });
}

export function tokensOf({ usage }: Anthropic.Message): TokenCounts {
  return {
    inputTokens: usage.input_tokens,
    outputTokens: usage.output_tokens ?? 0,
    cacheReadTokens: usage.cache_read_input_tokens ?? 0,
    cacheCreationTokens: usage.cache_creation_input_tokens ?? 0,
  };
}

function guessTokens(value: object): number {
  let images = 0;
  const text = JSON.stringify(value, (_key, part: { type?: unknown } | null) =>
    part?.type === 'image' ? images++ : part,
  );
  return Math.ceil(text.length / CHARS_PER_TOKEN) + images * TOKENS_PER_IMAGE;
}

/** The API counts the input in a stream's first event and the output at its end. What it has not told is guessed. */
function tokensOfUnfinished(request: MessageRequest, begun: Anthropic.Message | undefined): TokenCounts {
  if (!isMessage(begun)) return { ...NO_TOKENS, inputTokens: guessTokens(request) };
  const told = tokensOf(begun);
  return { ...told, outputTokens: Math.max(told.outputTokens, guessTokens(begun.content)) };
}

export async function exchange(client: Anthropic, request: MessageRequest, signal?: AbortSignal): Promise<Exchange> {
  const stream = client.messages.stream(request, { signal });
  let begun: Anthropic.Message | undefined;
  let inOnePiece: Promise<unknown> | undefined;
  stream.on('streamEvent', (_event, snapshot) => (begun = snapshot));
  stream.on('connect', () => {
    // A server behind ANTHROPIC_BASE_URL may not stream, and its answer is paid for all the same.
    if (stream.response?.headers.get('content-type')?.includes('json'))
      inOnePiece = stream.response
        .clone()
        .json()
        .catch(() => undefined);
  });
  let cause: unknown;
  const streamed = await stream.finalMessage().catch((error: unknown) => void (cause = error));
  const message = streamed ?? (await inOnePiece);
  if (isMessage(message)) return { message, tokens: tokensOf(message) };

  const { response } = stream;
  const isSilent = response
    ? cause instanceof Anthropic.APIConnectionTimeoutError
    : cause instanceof Error && cause.cause instanceof NoAnswerError;
  if (isSilent) return { fault: 'silent', cause, tokens: tokensOfUnfinished(request, begun) };
  if (!response) return { fault: 'refused', cause, tokens: NO_TOKENS };
  if (streamed || !response.headers.get('content-type')?.includes('text/event-stream'))
    return { fault: 'foreign', cause, tokens: NO_TOKENS };
  return { fault: 'broken', cause, tokens: tokensOfUnfinished(request, begun) };
}
