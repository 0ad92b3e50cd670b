import { createHash, timingSafeEqual } from 'node:crypto';
import { type ApiKey, MaestroSmithError, requireSetting } from '@maestrosmith/contracts';
import type { Infrastructure } from '@maestrosmith/jobs';
import type { FastifyRequest } from 'fastify';
import { jwtVerify } from 'jose';
import { z } from 'zod';
import { perMinute, spend } from './allowance.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** The TestForge user, when the credential was a JWT, or "key:" and the id of an API key. The token has none. */
    userId: string | undefined;
    apiKey: ApiKey | undefined;
    credential: Credential | undefined;
    /** It sent the service token, or a JWT with TestForge's role "admin". */
    isAdmin: boolean | undefined;
    /** When its JWT stops being good. */
    expiresAt: Date | undefined;
  }
}

export type Credential = 'token' | 'jwt' | 'key';

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
const FAILURES_PER_MINUTE = 600;
const MAX_KNOWN_ADDRESSES = 10_000;
const REFUSAL =
  'The token is missing, wrong or expired. Send "Authorization: Bearer" with MAESTROSMITH_TOKEN, an API key, or a TestForge JWT with "exp" and the role admin, lead, qae or dev.';

/** TestForge's refresh tokens share the secret, and differ only in having no role. */
const claimsSchema = z.object({
  role: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['admin', 'lead', 'qae', 'dev'])),
  exp: z.number(),
  userId: z.string().catch('jwt'),
});

function digestOf(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

export function sameSecret(given: unknown, expected: string | undefined): boolean {
  return typeof given === 'string' && !!expected && timingSafeEqual(digestOf(given), digestOf(expected));
}

/** Finds who sent a request: by the service token or a TestForge JWT, as Bearer or as cookie, or by an API key. */
export function authenticator({
  settings,
  store,
  now,
}: Infrastructure): (request: FastifyRequest) => Promise<Credential> {
  const { MAESTROSMITH_TOKEN: token, MAESTROSMITH_JWT_SECRET: secret } = settings;
  if (secret === undefined)
    requireSetting(settings, 'MAESTROSMITH_TOKEN', 'without it or MAESTROSMITH_JWT_SECRET nobody could call the API');
  const jwtKey = secret === undefined ? undefined : new TextEncoder().encode(secret);
  const tokenDigest = token === undefined ? undefined : digestOf(token);
  const failures = perMinute(FAILURES_PER_MINUTE);
  const tokenUsers = new Set<string>();

  /**
   * Only the token can be guessed, as a person may have chosen it. So an address that fails too often is no longer told
   * when it is right, unless it has used it before: behind a proxy, one stranger could otherwise lock everybody out.
   */
  async function isToken(credential: string, address: string): Promise<boolean> {
    if (!tokenDigest || !timingSafeEqual(digestOf(credential), tokenDigest)) return false;
    if (tokenUsers.has(address)) return true;
    const failed = await failures.get(address);
    if (failed && failed.remainingPoints === 0 && failed.msBeforeNext > 0) return false;
    if (tokenUsers.size >= MAX_KNOWN_ADDRESSES) tokenUsers.clear();
    tokenUsers.add(address);
    return true;
  }

  async function isJwt(request: FastifyRequest, credential: string): Promise<boolean> {
    if (!jwtKey) return false;
    const verified = await jwtVerify(credential, jwtKey, { algorithms: ['HS256'], currentDate: now() }).catch(
      () => undefined,
    );
    const claims = claimsSchema.safeParse(verified?.payload).data;
    if (!claims) return false;
    request.isAdmin = claims.role === 'admin';
    request.userId = claims.userId.replaceAll('\0', '');
    request.expiresAt = new Date(claims.exp * 1000);
    return true;
  }

  async function byBearer(request: FastifyRequest, credential: string): Promise<Credential | undefined> {
    if (await isToken(credential, request.ip)) return 'token';
    request.apiKey = await store.apiKeys.use(credential, now());
    if (!request.apiKey) return (await isJwt(request, credential)) ? 'jwt' : undefined;
    request.userId = `key:${request.apiKey.id}`;
    return 'key';
  }

  async function byCookie(request: FastifyRequest, credential: string): Promise<Credential | undefined> {
    const found = (await isToken(credential, request.ip))
      ? 'token'
      : (await isJwt(request, credential))
        ? 'jwt'
        : undefined;
    if (!found || SAFE_METHODS.has(request.method)) return found;
    if (sameSecret(request.headers['x-csrf-token'], request.cookies.csrf_token)) return found;
    const message = 'With cookie sign-in, send the csrf_token cookie again as the X-CSRF-Token header.';
    throw new MaestroSmithError('CSRF_ERROR', message);
  }

  return async (request) => {
    const bearer = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const cookie = request.cookies.access_token;
    const found = (bearer && (await byBearer(request, bearer))) || (cookie && (await byCookie(request, cookie)));
    if (found === 'token') request.isAdmin = true;
    if (found) return found;
    if (bearer || cookie)
      await spend(
        failures,
        request.ip,
        request,
        `Over ${FAILURES_PER_MINUTE} sign-ins a minute failed from this address.`,
      );
    throw new MaestroSmithError('UNAUTHORIZED', REFUSAL);
  };
}
