import type { NumberedEvent } from '@maestrosmith/queue';
import type { FastifyReply } from 'fastify';

/** Proxies drop a connection that is silent for long. */
const HEARTBEAT_MS = 15_000;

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
  const heartbeat = setInterval(() => raw.write(':\n\n'), HEARTBEAT_MS);
  try {
    if (first) write(first.value);
    for await (const event of events) write(event);
  } catch (error) {
    reply.log.warn({ err: error }, 'event stream broke off');
  } finally {
    clearInterval(heartbeat);
    raw.end();
  }
}
