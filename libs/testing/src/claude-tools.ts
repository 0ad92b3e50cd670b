import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { type AnswerMessage, sendMessage } from './claude-stream.ts';

export interface Block {
  type: string;
  id?: string;
  text?: string;
  tool_use_id?: string;
  content?: string;
  is_error?: boolean;
}

export interface ToolRequest {
  system: Block[];
  tools: { name: string; input_schema: { type: string } }[];
  messages: { role: string; content: string | Block[] }[];
  tool_choice?: unknown;
  stream?: boolean;
}

export type Move = { text?: string; call?: [name: string, input: unknown]; stopReason?: string } | { status: number };

export interface ToolsStandIn {
  env: { ANTHROPIC_API_KEY: string; ANTHROPIC_BASE_URL: string };
  requests: ToolRequest[];
  /** Queues one move for each request. */
  play(...moves: Move[]): void;
}

function blocksOf(message: ToolRequest['messages'][number] | undefined): Block[] {
  return Array.isArray(message?.content) ? message.content : [];
}

/** The API's rules for a conversation with tools. */
function faultOf({ messages, tools, tool_choice: forced }: ToolRequest): string | undefined {
  if (forced !== undefined) return 'tool_choice is not supported for this model';
  if (tools.some(({ name, input_schema: schema }) => !/^[\w-]{1,64}$/.test(name) || schema.type !== 'object'))
    return 'tools: a name or a schema is not valid';
  if (messages[0]?.role !== 'user' || messages.at(-1)?.role !== 'user')
    return 'messages must start and end with the user';
  for (const [at, message] of messages.entries()) {
    const calls = blocksOf(message).flatMap(({ type, id }) => (type === 'tool_use' ? [id] : []));
    const answers = blocksOf(messages[at + 1]).flatMap(({ tool_use_id: id }) => id ?? []);
    if (message.content.length === 0) return `messages.${at} is empty`;
    if (calls.join() !== answers.join()) return `messages.${at}: each tool_use needs its tool_result next`;
    if (calls.length > 0 && blocksOf(message)[0]?.type !== 'thinking')
      return `messages.${at}: thinking must be passed back`;
  }
  return undefined;
}

/** A stand-in for the Messages API with tools, on the loopback interface. It is closed when the test ends. */
export async function standInToolUser(): Promise<ToolsStandIn> {
  const [requests, moves] = [[] as ToolRequest[], [] as Move[]];

  function answerTo(request: ToolRequest): { status: number; message: string } | AnswerMessage {
    const fault = faultOf(request);
    const move = (fault ? undefined : moves.shift()) ?? { status: 400 };
    if ('status' in move) return { ...move, message: fault ?? 'As scripted' };
    const content = [
      { type: 'thinking', thinking: 'Reading.', signature: 'stand-in' },
      ...(move.text ? [{ type: 'text', text: move.text }] : []),
      ...(move.call
        ? [{ type: 'tool_use', id: `toolu_${requests.length}`, name: move.call[0], input: move.call[1] }]
        : []),
    ];
    const stop = move.stopReason ?? (move.call ? 'tool_use' : 'end_turn');
    const usage = { input_tokens: 1000, output_tokens: 100 };
    const message = { type: 'message', role: 'assistant', content, stop_reason: stop, usage };
    return message;
  }

  const server = createServer(async (incoming, response) => {
    const request = (await json(incoming)) as ToolRequest;
    requests.push(request);
    const answer = answerTo(request);
    if (!('status' in answer)) return sendMessage(response, request, answer);
    response.writeHead(answer.status, { 'content-type': 'application/json', 'retry-after-ms': '1' });
    response.end(JSON.stringify({ type: 'error', error: { type: 'api_error', message: answer.message } }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    env: { ANTHROPIC_API_KEY: 'sk-ant-stand-in-key', ANTHROPIC_BASE_URL: url },
    requests,
    play: (...more) => void moves.push(...more),
  };
}
