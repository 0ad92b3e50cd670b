import { createHash, timingSafeEqual } from 'node:crypto';
import { type ApiKey, MaestroSmithError, requireSetting } from '@maestrosmith/contracts';
import type { Infrastructure } from '@maestrosmith/jobs';
import type { FastifyRequest } from 'fastify';
import { jwtVerify } from 'jose';
import { Allowance, tooMany } from './allowance.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** The TestForge user, when the credential was a JWT, or "key:" and the id of an API key. */
    userId: string | undefined;
    apiKey: ApiKey | undefined;
    credential: Credential | undefined;
    /** It sent the service token, or a JWT with TestForge's role "admin". */
    isAdmin: boolean | undefined;
  }
}

export type Credential = 'token' | 'jwt' | 'key';

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
const FAILURES_PER_MINUTE = 600;
const MAX_KNOWN_ADDRESSES = 10_000;
const REFUSAL =
  'The token is missing, wrong or expired. Send "Authorization: Bearer" with MAESTROSMITH_TOKEN, an API key or a TestForge JWT.';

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
  const failures = new Allowance(FAILURES_PER_MINUTE, now);
  const tokenUsers = new Set<string>();

  /**
   * Only the token can be guessed, as a person may have chosen it. So an address that fails too often is no longer told
   * when it is right, unless it has used it before: behind a proxy, one stranger could otherwise lock everybody out.
   */
  function isToken(credential: string, address: string): boolean {
    if (!tokenDigest || !timingSafeEqual(digestOf(credential), tokenDigest)) return false;
    if (tokenUsers.has(address)) return true;
    if (failures.isSpent(address)) return false;
    if (tokenUsers.size >= MAX_KNOWN_ADDRESSES) tokenUsers.clear();
    tokenUsers.add(address);
    return true;
  }

  async function isJwt(request: FastifyRequest, credential: string): Promise<boolean> {
    if (!jwtKey) return false;
    const verified = await jwtVerify(credential, jwtKey, { algorithms: ['HS256'], currentDate: now() }).catch(
      () => undefined,
    );
    const { role, userId } = verified?.payload ?? {};
    // TestForge's refresh tokens share the secret, and differ only in having no role.
    if (typeof role !== 'string' || role === '') return false;
    request.isAdmin = role.toLowerCase() === 'admin';
    request.userId = typeof userId === 'string' ? userId.replaceAll('\0', '') : undefined;
    return true;
  }

  async function byBearer(request: FastifyRequest, credential: string): Promise<Credential | undefined> {
    if (isToken(credential, request.ip)) return 'token';
    request.apiKey = await store.apiKeys.use(credential, now());
    if (!request.apiKey) return (await isJwt(request, credential)) ? 'jwt' : undefined;
    request.userId = `key:${request.apiKey.id}`;
    return 'key';
  }

  async function byCookie(request: FastifyRequest, credential: string): Promise<Credential | undefined> {
    const found = isToken(credential, request.ip) ? 'token' : (await isJwt(request, credential)) ? 'jwt' : undefined;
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
    const wait = bearer || cookie ? failures.take(request.ip) : 0;
    if (wait > 0)
      throw tooMany(request, wait, `Over ${FAILURES_PER_MINUTE} sign-ins a minute failed from this address.`);
    throw new MaestroSmithError('UNAUTHORIZED', REFUSAL);
  };
}
