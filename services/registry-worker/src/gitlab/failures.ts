import type { GitLabSource } from '@maestrosmith/contracts';

const QUOTED_CHARS = 200;
const FIRST_BACKOFF_MS = 250;
const LONGEST_WAIT_MS = 10_000;
const MAX_RETRIES = 2;

export interface Refusal {
  status: number;
  body: string;
  retryAfter: string | null;
  /** `RateLimit-Reset`, in Unix time. */
  resetAt: string | null;
  /** The origin that answered, when a redirect led away from GitLab. */
  elsewhere?: string;
}

/** GitLab's own words. They come as JSON, as plain text, or from a proxy as a page, which says nothing. */
function wordsOf(body: string): string {
  try {
    const { message, error, error_description: description } = JSON.parse(body) as Record<string, unknown>;
    return [description, message, error].find((text) => typeof text === 'string') ?? body;
  } catch {
    return /^\s*</.test(body) ? '' : body;
  }
}

function secondsToWait({ status, retryAfter, resetAt }: Refusal, now: Date): number | undefined {
  if (!retryAfter) {
    // Some 429s have no Retry-After. Other answers carry RateLimit-Reset too, though the limit is not used up.
    const known = status === 429 && /^\d+$/.test(resetAt ?? '');
    return known ? Math.max(0, Math.ceil(Number(resetAt) - now.getTime() / 1000)) : undefined;
  }
  const seconds = /^\d+$/.test(retryAfter)
    ? Number(retryAfter)
    : Math.ceil((Date.parse(retryAfter) - now.getTime()) / 1000);
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

/** How long to wait before asking again. Nothing if asking again is pointless, or the wait too long for a caller. */
export function retryDelayMs(refusal: Refusal, retries: number, now: Date): number | undefined {
  if (retries >= MAX_RETRIES || ![429, 502, 503, 504].includes(refusal.status)) return undefined;
  const seconds = secondsToWait(refusal, now);
  const delay = seconds === undefined ? FIRST_BACKOFF_MS * 2 ** retries : seconds * 1000;
  return delay <= LONGEST_WAIT_MS ? delay : undefined;
}

function adviceFor(refusal: Refusal, source: GitLabSource, now: Date): string {
  const { status, body } = refusal;
  if (status === 401) return 'The access token is wrong, expired or revoked. Save a new one.';
  if (status === 403) return "The access token may not read this project's job artifacts. It needs the scope read_api.";
  if (status === 404 && /project not found/i.test(body))
    return `There is no project "${source.projectId}" that this token can see.`;
  if (status === 404 && body.startsWith('404 page not found')) {
    return `The artifacts of job "${source.jobName}" have expired, or do not hold "${source.artifactPath}".`;
  }
  if (status === 404)
    return `Check that "${source.branch}" has a wholly successful pipeline with the job "${source.jobName}".`;
  if (status !== 429 && status < 500) return 'Check the GitLab configuration.';
  const seconds = secondsToWait(refusal, now);
  return `${status === 429 ? 'The rate limit is used up. ' : ''}Try again ${seconds ? `in ${seconds} s` : 'later'}.`;
}

export function describeRefusal(refusal: Refusal, source: GitLabSource, now: Date): string {
  // That server never saw the token, and its words may quote the signed address.
  if (refusal.elsewhere) {
    return `GitLab redirected to ${refusal.elsewhere}, which answered ${refusal.status}. If GitLab has moved there, correct the GitLab address. Else try again later.`;
  }
  const words = wordsOf(refusal.body).replace(/\s+/g, ' ').trim().slice(0, QUOTED_CHARS);
  return `GitLab answered ${refusal.status}${words && ` (${words})`}. ${adviceFor(refusal, source, now)}`;
}
