import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { MessageBatches } from './claude-batches.ts';
import { type AnswerMessage, type Delivery, sendMessage } from './claude-stream.ts';

export type ScriptedAnswer =
  | ({ json: unknown; stopReason?: string } & Delivery)
  | ({ text: string; stopReason?: string } & Delivery)
  | { status: number; message?: string; errorCode?: string }
  | { body: string; contentType: string }
  | { hang: true };

export interface TextBlock {
  type: string;
  text: string;
  cache_control?: { type: string };
}

export interface MessagesRequest {
  model: string;
  max_tokens: number;
  system?: string | TextBlock[];
  messages: { role: string; content: string | TextBlock[] }[];
  output_config?: { format?: { type: string; schema: Record<string, unknown> } };
  temperature?: number;
  stream?: boolean;
}

export type Responder = (request: MessagesRequest) => ScriptedAnswer | Promise<ScriptedAnswer>;

export interface ClaudeStandIn {
  /** The value for ANTHROPIC_BASE_URL. */
  url: string;
  /** The only key that it accepts. */
  apiKey: string;
  /** The body of every request, refused ones too, oldest first. */
  requests: MessagesRequest[];
  /** Queues answers, one for each request. The SDK tries a 429 or 5xx three times, so a lasting one needs three. */
  reply(...answers: ScriptedAnswer[]): void;
  /** Answers every request for which nothing is queued. It may take its time. */
  replyAlways(responder: Responder): void;
  /** Message Batches. Their requests are not among `requests`. */
  batches: MessageBatches<MessagesRequest>;
  close(): Promise<void>;
}

/** The answer to an organisation that has reached its tier's monthly cap. */
export const SPEND_LIMIT = {
  status: 429,
  message: 'You have reached your API usage limits. You will regain access on 2027-01-01 at 00:00 UTC.',
  errorCode: 'enforced_spend_limit_reached',
};

const API_KEY = 'sk-ant-stand-in-key';
const CURRENT_MODEL = /^claude-(?:(?:opus|sonnet|haiku|fable|mythos)-5(?:-\d)?|opus-4-[5-8]|sonnet-4-6|haiku-4-5)$/;
/** A shorter prefix is silently not cached. */
const MIN_CACHED_TOKENS = 1024;

const ERRORS: Record<number, { type: string; message: string }> = {
  400: { type: 'invalid_request_error', message: 'Invalid request' },
  401: { type: 'authentication_error', message: 'invalid x-api-key' },
  402: { type: 'billing_error', message: 'There is an issue with your billing.' },
  403: { type: 'permission_error', message: 'Your API key does not have permission to use the specified resource.' },
  404: { type: 'not_found_error', message: 'Not found' },
  413: { type: 'request_too_large', message: 'Request exceeds the maximum allowed number of bytes.' },
  429: { type: 'rate_limit_error', message: 'This request would exceed the rate limit for your organization.' },
  529: { type: 'overloaded_error', message: 'Overloaded' },
};

type Refusal = Extract<ScriptedAnswer, { status: number }>;

function tokensIn(text: string): number {
  return Math.ceil(text.length / 4);
}

function blocksOf(content: string | TextBlock[] | undefined): TextBlock[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
}

function parseRequest(body: string): MessagesRequest | undefined {
  try {
    return (JSON.parse(body) as MessagesRequest | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Structured output takes only closed objects. */
function hasOpenObject(schema: unknown): boolean {
  if (typeof schema !== 'object' || schema === null) return false;
  const { type, additionalProperties } = schema as Record<string, unknown>;
  return (type === 'object' && additionalProperties !== false) || Object.values(schema).some(hasOpenObject);
}

function invalid(message: string): Refusal {
  return { status: 400, message };
}

/** The key comes in either header. The SDK sends it as a bearer token. */
function hasKey(headers: IncomingHttpHeaders): boolean {
  return headers['x-api-key'] === API_KEY || headers.authorization === `Bearer ${API_KEY}`;
}

function refusalOf(headers: IncomingHttpHeaders, request: MessagesRequest): Refusal | undefined {
  const { model, messages } = request;
  if (!hasKey(headers)) return { status: 401 };
  if (!headers['anthropic-version']) return invalid('anthropic-version: header is required');
  if (!CURRENT_MODEL.test(model)) return { status: 404, message: `model: ${model}` };
  if (!Number.isInteger(request.max_tokens)) return invalid('max_tokens: Field required');
  if ('temperature' in request) return invalid('`temperature` is deprecated for this model.');
  if (!Array.isArray(messages) || messages.at(-1)?.role !== 'user')
    return invalid('messages: The conversation must end with a user message.');
  if (messages.some(({ content }) => blocksOf(content).every(({ text }) => !text?.trim())))
    return invalid('messages: text content blocks must contain non-whitespace text');
  if (hasOpenObject(request.output_config?.format?.schema))
    return invalid("output_config.format.schema: For 'object' type, 'additionalProperties' must be set to false");
  return undefined;
}

/** A prefix runs up to each block marked `cache_control`. The longest known one is read, and the rest is written. */
function inputUsage(request: MessagesRequest, cache: Set<string>): Record<string, number> {
  const blocks = [...blocksOf(request.system), ...request.messages.flatMap(({ content }) => blocksOf(content))];
  const texts = blocks.map(({ text }) => text);
  const prefixes = blocks
    .flatMap((block, at) => (block.cache_control ? texts.slice(0, at + 1).join('') : []))
    .filter((prefix) => tokensIn(prefix) >= MIN_CACHED_TOKENS);
  const keyOf = (prefix: string): string => JSON.stringify([request.model, request.output_config?.format, prefix]);
  const read = tokensIn(prefixes.findLast((prefix) => cache.has(keyOf(prefix))) ?? '');
  const cached = tokensIn(prefixes.at(-1) ?? '');
  for (const prefix of prefixes) cache.add(keyOf(prefix));
  return {
    input_tokens: tokensIn(texts.join('')) - cached,
    cache_creation_input_tokens: cached - read,
    cache_read_input_tokens: read,
  };
}

function send(response: ServerResponse, status: number, body: unknown): void {
  // The SDK obeys retry-after-ms, so its retries cost a test no time.
  const retry = status === 200 ? {} : { 'retry-after-ms': '1' };
  response.writeHead(status, { 'content-type': 'application/json', 'request-id': 'req_stand_in', ...retry });
  response.end(JSON.stringify(body));
}

function refuse(response: ServerResponse, { status, message, errorCode }: Refusal): void {
  const error = ERRORS[status] ?? { type: 'api_error', message: 'Internal server error' };
  const details = errorCode && { error_code: errorCode };
  send(response, status, { type: 'error', error: { ...error, ...(message && { message }), details } });
}

/** A stand-in for Anthropic's Messages API on the loopback interface. It answers as scripted. */
export async function startClaudeStandIn(): Promise<ClaudeStandIn> {
  const requests: MessagesRequest[] = [];
  const script: ScriptedAnswer[] = [];
  const cache = new Set<string>();

  let responder: Responder = () => invalid('The stand-in has no answer queued.');

  const answerTo = async (headers: IncomingHttpHeaders, request: MessagesRequest): Promise<ScriptedAnswer> =>
    refusalOf(headers, request) ?? script.shift() ?? responder(request);

  function messageOf(
    request: MessagesRequest,
    next: Extract<ScriptedAnswer, { json: unknown } | { text: string }>,
  ): AnswerMessage & Record<string, unknown> {
    const text = 'text' in next ? next.text : JSON.stringify(next.json);
    const thinking = 'Reading the request.';
    return {
      id: `msg_stand_in_${requests.length}`,
      type: 'message',
      role: 'assistant',
      model: request.model,
      content: [{ type: 'thinking', thinking, signature: 'stand-in' }, ...(text ? [{ type: 'text', text }] : [])],
      stop_reason: next.stopReason ?? 'end_turn',
      stop_sequence: null,
      usage: { ...inputUsage(request, cache), output_tokens: tokensIn(thinking + text) },
    };
  }

  async function answer(
    headers: IncomingHttpHeaders,
    request: MessagesRequest | undefined,
    response: ServerResponse,
  ): Promise<void> {
    if (!request) return refuse(response, invalid('The request body is not valid JSON.'));
    requests.push(request);
    const next = await answerTo(headers, request);
    if ('hang' in next) return;
    if ('status' in next) return refuse(response, next);
    if ('body' in next) return void response.writeHead(200, { 'content-type': next.contentType }).end(next.body);
    await sendMessage(response, request, messageOf(request, next), next);
  }

  const batches = new MessageBatches<MessagesRequest>(async (headers, request) => {
    const next = await answerTo(headers, request);
    return 'json' in next || 'text' in next ? messageOf(request, next) : undefined;
  });

  async function route(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const [{ headers, method }, path = '', body] = [incoming, incoming.url?.split('?')[0], await readText(incoming)];
    if (method === 'POST' && path === '/v1/messages') return answer(headers, parseRequest(body), response);
    if (!path.startsWith('/v1/messages/batches')) return refuse(response, { status: 404 });
    if (!hasKey(headers)) return refuse(response, { status: 401 });
    const result = await batches.handle(incoming, body);
    if ('status' in result) refuse(response, result);
    else if ('lines' in result) response.writeHead(200, { 'content-type': 'application/x-jsonl' }).end(result.lines);
    else send(response, 200, result.json);
  }

  const server = createServer((incoming, response) => void route(incoming, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    apiKey: API_KEY,
    requests,
    reply: (...answers) => void script.push(...answers),
    replyAlways: (given) => void (responder = given),
    batches,
    close: async () => {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

/** A move of Claude's plan, with the fields that it does not use filled in. */
export function move(kind: string, fields: Record<string, string | number> = {}): object {
  const unused = {
    name: '',
    id: '',
    element: 0,
    kind: 'any',
    ordinal: 0,
    place: 'anywhere',
    anchor: '',
    text: '',
    change: 'new',
    because: '',
  };
  return { do: kind, ...unused, ...fields };
}

export interface StepAnswer {
  actions?: object[];
  claims?: object[];
  unresolved?: string;
  unchecked?: string;
}

function wholeStep(step: StepAnswer): object {
  return { actions: [], claims: [], unresolved: '', unchecked: '', ...step };
}

/** A well-formed answer to a request that drafts a case. */
export function planAnswer(steps: StepAnswer[]): { json: unknown } {
  return { json: { steps: steps.map((step, at) => ({ number: at + 1, ...wholeStep(step) })), warnings: [] } };
}

/** A well-formed answer to a request about one step on a live app. */
export function stepAnswer(
  step: StepAnswer & { contradiction?: string; peek?: string },
  unfinished = false,
): { json: unknown } {
  return { json: { contradiction: '', peek: 'none', ...wholeStep(step), unfinished } };
}
