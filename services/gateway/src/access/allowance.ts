import { MaestroSmithError } from '@maestrosmith/contracts';
import type { FastifyRequest } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    /** Becomes the Retry-After of the reply. */
    retryAfterSeconds: number | undefined;
  }
}

const MINUTE_MS = 60_000;
/** Past this, the oldest are forgotten, which only lets them start afresh. */
const MAX_NAMES = 100_000;

/** So many turns a minute for each name. A name's minute begins with its first turn. */
export class Allowance {
  private readonly perMinute: number;
  private readonly now: () => Date;
  /** Oldest first. */
  private readonly minutes = new Map<string, { endsAt: number; taken: number }>();

  constructor(perMinute: number, now: () => Date) {
    this.perMinute = perMinute;
    this.now = now;
  }

  /** Takes a turn and gives 0, or else the seconds until there is one. */
  take(name: string): number {
    const now = this.now().getTime();
    const minute = this.minutes.get(name);
    if (minute && isUnderWay(minute.endsAt, now))
      return minute.taken++ < this.perMinute ? 0 : Math.ceil((minute.endsAt - now) / 1000);
    this.minutes.delete(name);
    for (const [other, { endsAt }] of this.minutes) {
      if (isUnderWay(endsAt, now) && this.minutes.size < MAX_NAMES) break;
      this.minutes.delete(other);
    }
    this.minutes.set(name, { endsAt: now + MINUTE_MS, taken: 1 });
    return 0;
  }

  isSpent(name: string): boolean {
    const minute = this.minutes.get(name);
    return minute !== undefined && minute.taken >= this.perMinute && isUnderWay(minute.endsAt, this.now().getTime());
  }
}

/** A clock that is set back does not make a minute longer. */
function isUnderWay(endsAt: number, now: number): boolean {
  return now < endsAt && endsAt - now <= MINUTE_MS;
}

export function tooMany(request: FastifyRequest, retryAfterSeconds: number, why: string): MaestroSmithError {
  request.retryAfterSeconds = retryAfterSeconds;
  return new MaestroSmithError('RATE_LIMITED', `${why} Try again in ${retryAfterSeconds} s.`, { retryAfterSeconds });
}
