import type { ServerResponse } from 'node:http';
import { repeat } from '@maestrosmith/queue';
import type { FastifyReply, FastifyRequest, FastifySchema } from 'fastify';
import type { App, GatewayContext } from '../context.ts';
import { tooMany } from './allowance.ts';

const RETRY_SECONDS = 5;
const RECHECK_MS = 1000;
/** Heartbeats keep a stream busy, so only one whose reader has stopped is ever still for this long. */
const STALLED_MS = 60_000;

function answersWithStream(schema: FastifySchema | undefined): boolean {
  const responses = schema?.response as { 200?: { content?: object } } | undefined;
  return 'text/event-stream' in (responses?.[200]?.content ?? {});
}

/**
 * Bounds the open streams of every route that declares one, and cuts those whose credential is no longer good. No API key
 * may take more than half.
 */
export function guardStreams(api: App, { settings, store, now, logger }: GatewayContext): void {
  const most = settings.MAESTROSMITH_MAX_EVENT_STREAMS;
  const mostForKey = Math.ceil(most / 2);
  const open = new Map<ServerResponse, FastifyRequest>();

  async function admit(request: FastifyRequest, { raw }: FastifyReply): Promise<void> {
    const keyId = request.apiKey?.id;
    const ofKey = keyId === undefined ? [] : [...open.values()].filter(({ apiKey }) => apiKey?.id === keyId);
    const full =
      open.size >= most
        ? `This gateway has its ${most} event streams open`
        : ofKey.length >= mostForKey && `This API key has its ${mostForKey} event streams open`;
    if (full) throw tooMany(request, RETRY_SECONDS, `${full} (MAESTROSMITH_MAX_EVENT_STREAMS).`);
    // A caller who has left already would never be counted out.
    if (raw.destroyed) return;
    open.set(raw, request);
    raw.once('close', () => open.delete(raw));
    raw.setTimeout(STALLED_MS, () => raw.destroy());
  }

  /** The store is asked, as a key may have been revoked through another gateway. */
  async function cutLapsed(): Promise<void> {
    for (const [raw, { expiresAt }] of open) if (expiresAt && expiresAt <= now()) raw.destroy();
    const keyIds = new Set([...open.values()].flatMap(({ apiKey }) => apiKey?.id ?? []));
    if (keyIds.size === 0) return;
    const lapsed = await store.apiKeys.lapsedAmong([...keyIds], now());
    for (const [raw, { apiKey }] of open) if (apiKey && lapsed.includes(apiKey.id)) raw.destroy();
  }

  const watch = repeat(RECHECK_MS, cutLapsed, (error) => logger.warn({ err: error }, 'keys of streams not checked'));
  api.addHook('onClose', () => watch.close());
  api.addHook('onRoute', (route) => {
    if (answersWithStream(route.schema)) route.preHandler = [route.preHandler ?? [], admit].flat();
  });
}
