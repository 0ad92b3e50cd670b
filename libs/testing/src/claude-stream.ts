import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

export interface AnswerBlock {
  type: string;
  text?: string;
  thinking?: string;
  signature?: string;
  input?: unknown;
}

export interface AnswerMessage {
  content: AnswerBlock[];
  stop_reason: string;
  usage: { output_tokens: number };
}

export interface Delivery {
  /** What comes in place of the last block's end: an error event, a cut socket, a clean end, or nothing. */
  breaks?: 'overloaded' | 'cut' | 'end' | 'silence';
  /** The pause after each event. */
  pauseMs?: number;
}

interface StreamEvent {
  type: string;
  [field: string]: unknown;
}

const OVERLOADED = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };

function halves(text: string): string[] {
  return [text.slice(0, text.length / 2), text.slice(text.length / 2)];
}

function piecesOf(block: AnswerBlock): { start: AnswerBlock; deltas: object[] } {
  const { type, text = '', thinking, signature, input } = block;
  if (type === 'text')
    return { start: { type, text: '' }, deltas: halves(text).map((half) => ({ type: 'text_delta', text: half })) };
  if (type === 'thinking') {
    const deltas = [
      { type: 'thinking_delta', thinking },
      { type: 'signature_delta', signature },
    ];
    return { start: { type, thinking: '', signature: '' }, deltas };
  }
  const deltas = halves(JSON.stringify(input)).map((half) => ({ type: 'input_json_delta', partial_json: half }));
  return { start: { ...block, input: {} }, deltas };
}

/** The input is counted in the first event, and the output only in the last but one. */
function eventsOf({ content, stop_reason, usage, ...rest }: AnswerMessage): StreamEvent[] {
  const message = { ...rest, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
  return [
    { type: 'message_start', message },
    { type: 'ping' },
    ...content
      .map(piecesOf)
      .flatMap(({ start, deltas }, index) => [
        { type: 'content_block_start', index, content_block: start },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
    {
      type: 'message_delta',
      delta: { stop_reason, stop_sequence: null },
      usage: { output_tokens: usage.output_tokens },
    },
    { type: 'message_stop' },
  ];
}

/** Answers as the Messages API does: in events if the request asked for a stream, and else in one piece. */
export async function sendMessage(
  response: ServerResponse,
  { stream }: { stream?: boolean },
  message: AnswerMessage,
  { breaks, pauseMs }: Delivery = {},
): Promise<void> {
  response.setHeader('content-type', stream ? 'text/event-stream; charset=utf-8' : 'application/json');
  const all = eventsOf(message);
  const events = breaks ? [...all.slice(0, -3), ...(breaks === 'overloaded' ? [OVERLOADED] : [])] : all;
  for (const event of events) {
    if (stream) response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    if (pauseMs) await sleep(pauseMs);
  }
  if (breaks === 'cut') response.socket?.end();
  else if (breaks !== 'silence') response.end(stream || breaks ? undefined : JSON.stringify(message));
}
