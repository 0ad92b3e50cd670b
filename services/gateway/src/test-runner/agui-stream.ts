import { randomUUID } from 'node:crypto';
import { type BaseEvent, EventType, type Interrupt, PROTOCOL_VERSION } from '@ag-ui/core';
import { EventEncoder } from '@ag-ui/encoder';
import type { Confirmation, ChatOutput, StateChange } from '@maestrosmith/assistant';
import type { ChatState, ErrorBody } from '@maestrosmith/contracts';
import type { FastifyReply } from 'fastify';

/** A build is silent for minutes, and proxies drop a silent connection. */
const HEARTBEAT_MS = 15_000;
const APPROVAL_SCHEMA = {
  type: 'object',
  properties: { approved: { type: 'boolean' }, only: { type: 'array', items: { type: 'string' } } },
  required: ['approved'],
};

function interruptOf({ healId, toolCallId, test, diff, fixes, expiresAt }: Confirmation): Interrupt {
  const message = `Apply this fix to ${test}?\n\n${diff}`;
  return {
    id: healId,
    reason: 'tool_call',
    toolCallId,
    message,
    responseSchema: APPROVAL_SCHEMA,
    expiresAt,
    metadata: { test, diff, fixes },
  };
}

/** Where the events of a run go. */
export interface EventSink {
  takesImages: boolean;
  send(event: BaseEvent): void;
  close(): Promise<void>;
}

/** The answer to a request, as server-sent events. */
export function responseSink(reply: FastifyReply): EventSink {
  const encoder = new EventEncoder();
  const response = reply.hijack().raw.writeHead(200, {
    'content-type': 'text/event-stream',
    'cache-control': 'no-cache, no-transform',
    connection: 'close',
    'x-accel-buffering': 'no',
    'x-request-id': reply.request.id,
  });
  const heartbeat = setInterval(() => response.write(':\n\n'), HEARTBEAT_MS);
  return {
    takesImages: true,
    send: (event) => void response.write(encoder.encodeSSE(event)),
    async close() {
      clearInterval(heartbeat);
      response.end();
    },
  };
}

/** One AG-UI run. */
export class AguiStream implements ChatOutput {
  private readonly sink: EventSink;
  private readonly ids: { threadId: string; runId: string };

  constructor(sink: EventSink, ids: { threadId: string; runId: string }) {
    this.sink = sink;
    this.ids = ids;
    this.send({ type: EventType.RUN_STARTED, ...ids, protocolVersion: PROTOCOL_VERSION });
  }

  say(text: string, role: 'assistant' | 'user' = 'assistant'): void {
    const messageId = randomUUID();
    this.send({ type: EventType.TEXT_MESSAGE_START, messageId, role });
    this.send({ type: EventType.TEXT_MESSAGE_CONTENT, messageId, delta: text });
    this.send({ type: EventType.TEXT_MESSAGE_END, messageId });
  }

  toolCall(toolCallId: string, toolCallName: string, args: object): void {
    this.send({ type: EventType.TOOL_CALL_START, toolCallId, toolCallName });
    this.send({ type: EventType.TOOL_CALL_ARGS, toolCallId, delta: JSON.stringify(args) });
    this.send({ type: EventType.TOOL_CALL_END, toolCallId });
  }

  toolResult(toolCallId: string, result: object, screenshots: Uint8Array[]): void {
    const text = JSON.stringify(result);
    const images = (this.sink.takesImages ? screenshots : []).map((bytes) => ({
      type: 'image',
      source: { type: 'data', value: Buffer.from(bytes).toString('base64'), mimeType: 'image/png' },
    }));
    const content = images.length > 0 ? [{ type: 'text', text }, ...images] : text;
    this.send({ type: EventType.TOOL_CALL_RESULT, messageId: randomUUID(), toolCallId, content });
  }

  snapshot(snapshot: ChatState): void {
    this.send({ type: EventType.STATE_SNAPSHOT, snapshot });
  }

  change(delta: StateChange[]): void {
    this.send({ type: EventType.STATE_DELTA, delta });
  }

  finish(confirmation: Confirmation | undefined): Promise<void> {
    const outcome = confirmation ? { type: 'interrupt', interrupts: [interruptOf(confirmation)] } : { type: 'success' };
    return this.end({ type: EventType.RUN_FINISHED, ...this.ids, outcome });
  }

  fail({ code, message }: ErrorBody): Promise<void> {
    return this.end({ type: EventType.RUN_ERROR, code, message });
  }

  private end(last: BaseEvent): Promise<void> {
    this.send(last);
    return this.sink.close();
  }

  private send(event: BaseEvent): void {
    this.sink.send(event);
  }
}
