import { createHash, timingSafeEqual } from 'node:crypto';
import { MaestroSmithError, requireSetting, type Settings } from '@maestrosmith/contracts';
import type { FastifyRequest } from 'fastify';
import { jwtVerify } from 'jose';

declare module 'fastify' {
  interface FastifyRequest {
    /** The TestForge user, when the credential was a JWT. */
    userId: string | undefined;
  }
}

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

export function sameSecret(given: unknown, expected: string | undefined): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return typeof given === 'string' && !!expected && timingSafeEqual(digest(given), digest(expected));
}

/** The hook that admits a request by the service token or by a TestForge JWT, as Bearer or as cookie. */
export function authenticator(settings: Settings, now: () => Date): (request: FastifyRequest) => Promise<void> {
  const { MAESTROSMITH_TOKEN: token, MAESTROSMITH_JWT_SECRET: secret } = settings;
  if (secret === undefined)
    requireSetting(settings, 'MAESTROSMITH_TOKEN', 'without it or MAESTROSMITH_JWT_SECRET nobody could call the API');
  const key = secret === undefined ? undefined : new TextEncoder().encode(secret);

  async function admits(request: FastifyRequest, credential: string | undefined): Promise<boolean> {
    if (sameSecret(credential, token)) return true;
    if (!credential || !key) return false;
    const verified = await jwtVerify(credential, key, { algorithms: ['HS256'], currentDate: now() }).catch(
      () => undefined,
    );
    const { role, userId } = verified?.payload ?? {};
    // TestForge's refresh tokens share the secret, and differ only in having no role.
    if (typeof role !== 'string' || role === '') return false;
    request.userId = typeof userId === 'string' ? userId.replaceAll('\0', '') : undefined;
    return true;
  }

  return async (request) => {
    if (await admits(request, /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1])) return;
    if (!(await admits(request, request.cookies.access_token))) {
      const message =
        'The token is missing, wrong or expired. Send "Authorization: Bearer" with MAESTROSMITH_TOKEN or a TestForge JWT.';
      throw new MaestroSmithError('UNAUTHORIZED', message);
    }
    if (!SAFE_METHODS.has(request.method) && !sameSecret(request.headers['x-csrf-token'], request.cookies.csrf_token)) {
      throw new MaestroSmithError(
        'CSRF_ERROR',
        'With cookie sign-in, send the csrf_token cookie again as the X-CSRF-Token header.',
      );
    }
  };
}
