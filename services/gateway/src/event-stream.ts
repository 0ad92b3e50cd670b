import type { ServerResponse } from 'node:http';
import type { FastifyReply } from 'fastify';

/** Proxies drop a connection that is silent for long. */
const HEARTBEAT_MS = 15_000;

export interface NumberedEvent {
  id: number;
  event: object;
}

/** Waits for a slow reader, so that what it has not read stays in the store and not in memory. */
function drained(response: ServerResponse): Promise<void> {
  return new Promise((resolve) => {
    if (response.destroyed) return resolve();
    const go = (): void => {
      response.off('drain', go).off('close', go);
      resolve();
    };
    response.on('drain', go).on('close', go);
  });
}

/** Writes events as they come. For a job that has `ended` with nothing more to tell, it answers 204. */
export async function streamEvents(
  reply: FastifyReply,
  events: AsyncGenerator<NumberedEvent>,
  ended: boolean,
): Promise<void> {
  const first = ended ? await events.next() : undefined;
  if (first?.done) return void (await reply.code(204).send());

  const { raw } = reply.hijack();
  raw.writeHead(200, {
    'content-type': 'text/event-stream; charset=utf-8',
    'cache-control': 'no-cache, no-transform',
    connection: 'close',
    'x-accel-buffering': 'no',
    'x-request-id': reply.request.id,
  });
  raw.flushHeaders();
  const write = ({ id, event }: NumberedEvent): boolean => raw.write(`id: ${id}\ndata: ${JSON.stringify(event)}\n\n`);
  const heartbeat = setInterval(() => raw.writableNeedDrain || raw.write(':\n\n'), HEARTBEAT_MS);
  try {
    if (first) write(first.value);
    for await (const event of events) if (!write(event)) await drained(raw);
  } catch (error) {
    reply.log.warn({ err: error }, 'event stream broke off');
  } finally {
    clearInterval(heartbeat);
    raw.end();
  }
}
