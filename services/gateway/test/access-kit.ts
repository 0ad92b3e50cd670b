import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { readSettings } from '@maestrosmith/contracts';
import { createLogger, openInfrastructure } from '@maestrosmith/jobs';
import { ownDatabases } from '@maestrosmith/testing/databases';
import { type Answer, TOKEN } from '@maestrosmith/testing/deployment';
import type { FastifyInstance } from 'fastify';
import { SignJWT } from 'jose';
import { inject } from 'vitest';
import { buildApp } from '../src/app.ts';

const JWT_SECRET = 'a secret that TestForge shares';
export const FLOW = 'appId: com.example\n---\n- launchApp\n';

export function jwtOf(userId: string, role = 'ADMIN', expires = '1d'): Promise<string> {
  return new SignJWT({ userId, role })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime(expires)
    .sign(Buffer.from(JWT_SECRET));
}

/** A gateway in this process, with a clock to move and no workers: its jobs stay queued. */
export async function startOwnGateway(env: Record<string, string>) {
  const settings = readSettings({
    ...(await ownDatabases(inject('servers')!)),
    MAESTROSMITH_TOKEN: TOKEN,
    MAESTROSMITH_JWT_SECRET: JWT_SECRET,
    MAESTROSMITH_ENCRYPTION_KEY: 'a key for tests alone',
    MAESTROSMITH_LOG_LEVEL: 'silent',
    ...env,
  });
  let aheadMs = 0;
  const infrastructure = await openInfrastructure(settings, createLogger(settings), {
    now: () => new Date(Date.now() + aheadMs),
  });
  const routes: { method: string; url: string }[] = [];
  const watch = (message: unknown) =>
    (message as { fastify: FastifyInstance }).fastify.addHook('onRoute', ({ method, url }) => {
      for (const one of [method].flat()) routes.push({ method: one, url });
    });
  subscribe('fastify.initialization', watch);
  const app = await buildApp(infrastructure).finally(() => unsubscribe('fastify.initialization', watch));
  const url = await app.listen({ host: '127.0.0.1', port: 0 });

  /** Calls "METHOD /path" under /api. */
  async function call(credential: string, route: string, body?: unknown): Promise<Answer> {
    const [method, path] = route.split(' ');
    const response = await fetch(`${url}/api${path}`, {
      method,
      // The chat's answer is wanted, and no job's.
      headers: { authorization: `Bearer ${credential}`, ...(path !== '/agui' && { prefer: 'respond-async' }) },
      body: method === 'GET' ? undefined : typeof body === 'string' ? body : JSON.stringify(body),
    });
    const { status, headers } = response;
    const text = await response.text();
    return { status, headers, text, body: text && headers.get('content-type')?.includes('json') && JSON.parse(text) };
  }

  return {
    app,
    url,
    infrastructure,
    routes,
    call,
    pass: (ms: number) => void (aheadMs += ms),
    keyFor: async (limits: object): Promise<string> =>
      (await call(TOKEN, 'POST /keys', { name: 'a test', ...limits })).body.data.key,
    async close() {
      await app.close();
      await infrastructure.close();
    },
  };
}

export type OwnGateway = Awaited<ReturnType<typeof startOwnGateway>>;
