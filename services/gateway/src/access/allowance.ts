import { MaestroSmithError } from '@maestrosmith/contracts';
import type { FastifyRequest } from 'fastify';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';

declare module 'fastify' {
  interface FastifyRequest {
    /** Becomes the Retry-After of the reply. */
    retryAfterSeconds: number | undefined;
  }
}

/** So many turns a minute for each name. A name's minute begins with its first turn. */
export function perMinute(points: number): RateLimiterMemory {
  return new RateLimiterMemory({ points, duration: 60 });
}

export function tooMany(request: FastifyRequest, retryAfterSeconds: number, why: string): MaestroSmithError {
  request.retryAfterSeconds = retryAfterSeconds;
  return new MaestroSmithError('RATE_LIMITED', `${why} Try again in ${retryAfterSeconds} s.`, { retryAfterSeconds });
}

/** Takes one of a name's turns, or refuses the request. */
export async function spend(
  limit: RateLimiterMemory,
  name: string,
  request: FastifyRequest,
  why: string,
): Promise<void> {
  await limit.consume(name).catch(({ msBeforeNext }: RateLimiterRes) => {
    throw tooMany(request, Math.ceil(msBeforeNext / 1000), why);
  });
}
