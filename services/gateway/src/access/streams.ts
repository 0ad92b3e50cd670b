import type { FastifyReply, FastifyRequest, FastifySchema } from 'fastify';
import type { App } from '../context.ts';
import { tooMany } from './allowance.ts';

const RETRY_SECONDS = 5;
/** Heartbeats keep a stream busy, so only one whose reader has stopped is ever still for this long. */
const STALLED_MS = 60_000;

function answersWithStream(schema: FastifySchema | undefined): boolean {
  const responses = schema?.response as { 200?: { content?: object } } | undefined;
  return 'text/event-stream' in (responses?.[200]?.content ?? {});
}

/** Bounds the open streams of every route that declares one. No API key may take more than half. */
export function limitStreams(api: App, most: number): void {
  const mostForKey = Math.ceil(most / 2);
  const ofKeys = new Map<string, number>();
  let open = 0;

  function count(keyId: string | undefined, change: number): void {
    open += change;
    if (keyId === undefined) return;
    const now = (ofKeys.get(keyId) ?? 0) + change;
    if (now === 0) ofKeys.delete(keyId);
    else ofKeys.set(keyId, now);
  }

  async function admit(request: FastifyRequest, { raw }: FastifyReply): Promise<void> {
    const keyId = request.apiKey?.id;
    const full =
      open >= most
        ? `This gateway has its ${most} event streams open`
        : (ofKeys.get(keyId ?? '') ?? 0) >= mostForKey && `This API key has its ${mostForKey} event streams open`;
    if (full) throw tooMany(request, RETRY_SECONDS, `${full} (MAESTROSMITH_MAX_EVENT_STREAMS).`);
    // A caller who has left already would never be counted out.
    if (raw.destroyed) return;
    count(keyId, 1);
    raw.once('close', () => count(keyId, -1));
    raw.setTimeout(STALLED_MS, () => raw.destroy());
  }

  api.addHook('onRoute', (route) => {
    if (answersWithStream(route.schema)) route.preHandler = [route.preHandler ?? [], admit].flat();
  });
}
