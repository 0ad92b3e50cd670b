import { setTimeout as delay } from 'node:timers/promises';
import {
  type GitLabSource,
  MaestroSmithError,
  type ProjectConfig,
  proxyOptionsOf,
  rootCause,
} from '@maestrosmith/contracts';
import { MAX_REGISTRY_BYTES, readRegistry, type Registry } from '@maestrosmith/registry';
import { type Dispatcher, EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { describeRefusal, retryDelayMs } from './failures.ts';
import { bareHost, checkHost, guardedLookup, type HostPolicy } from './hosts.ts';

const MAX_REDIRECTS = 5;
const MAX_ERROR_BYTES = 16 * 1024;

type GitLabConfig = ProjectConfig['gitlab'];

export interface FetchOptions {
  policy: HostPolicy;
  /** For one attempt, from connecting to the last byte. */
  timeoutMs: number;
  signal?: AbortSignal;
  now?: () => Date;
  wait?: (ms: number) => Promise<void>;
}

interface Route {
  dispatcher: Dispatcher;
  hasProxy: boolean;
}

function failure(message: string): MaestroSmithError {
  return new MaestroSmithError('SYNC_FAILED', message);
}

export function artifactUrl({ host, projectId, branch, jobName, artifactPath }: GitLabSource): URL {
  // A project's path cannot hold a percent sign, so one that does was encoded already.
  const project = encodeURIComponent(projectId.replace(/%2F/gi, '/'));
  const file = artifactPath
    .split('/')
    .filter((part) => part !== '' && part !== '.')
    .map(encodeURIComponent)
    .join('/');
  const api = `${host.replace(/\/+$/, '').replace(/\/api\/v4$/, '')}/api/v4`;
  return new URL(
    `${api}/projects/${project}/jobs/artifacts/${encodeURIComponent(branch)}/raw/${file}?job=${encodeURIComponent(jobName)}`,
  );
}

/** Where a redirect leads. Its address may be signed, so messages name only the origin. */
export function nextHop(from: URL, location: string): URL {
  const to = URL.canParse(location, from.href) ? new URL(location, from) : undefined;
  if (!to || !/^https?:$/.test(to.protocol) || to.username || to.password)
    throw failure('GitLab redirected to an address that cannot be followed.');
  if (from.protocol === 'https:' && to.protocol === 'http:')
    throw failure(`GitLab redirected from https to ${to.origin}, which was refused.`);
  return to;
}

/** Redirects are followed by hand, because `fetch` would carry PRIVATE-TOKEN to any origin. */
async function request(
  config: GitLabConfig,
  policy: HostPolicy,
  { dispatcher, hasProxy }: Route,
  signal: AbortSignal,
): Promise<Response> {
  let url = artifactUrl(config);
  const { origin } = url;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    await checkHost(bareHost(url.hostname), policy, hasProxy);
    const headers = url.origin === origin ? { 'private-token': config.accessToken } : undefined;
    const response = await fetch(url, { headers, redirect: 'manual', dispatcher, signal });
    const location = response.status >= 300 && response.status < 400 ? response.headers.get('location') : null;
    if (location === null) return response;
    await response.body?.cancel();
    url = nextHop(url, location);
  }
  throw failure(`GitLab redirected more than ${MAX_REDIRECTS} times. Check the GitLab address.`);
}

/** The body, cut off soon after `limit` bytes. */
async function readUpTo(response: Response, limit: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    if ((size += chunk.length) > limit) break;
  }
  return Buffer.concat(chunks);
}

async function attempt(
  config: GitLabConfig,
  { policy, timeoutMs, signal }: FetchOptions,
): Promise<{ response: Response; body: Buffer }> {
  const proxy = proxyOptionsOf(process.env);
  const dispatcher = new EnvHttpProxyAgent({ ...proxy, connect: { lookup: guardedLookup(policy) } });
  const route = { dispatcher, hasProxy: proxy.httpProxy !== '' || proxy.httpsProxy !== '' };
  const deadline = AbortSignal.timeout(timeoutMs);
  let response: Response | undefined;
  try {
    response = await request(config, policy, route, signal ? AbortSignal.any([signal, deadline]) : deadline);
    return { response, body: await readUpTo(response, response.ok ? MAX_REGISTRY_BYTES : MAX_ERROR_BYTES) };
  } catch (error) {
    const known = [error, (error as Error).cause].find((candidate) => candidate instanceof MaestroSmithError);
    if (known) throw known;
    if (deadline.aborted) {
      throw failure(
        `GitLab timed out after ${timeoutMs / 1000} s. Try again, or raise MAESTROSMITH_GITLAB_TIMEOUT_SECONDS.`,
      );
    }
    if (response) throw failure(`The download from GitLab broke off: ${rootCause(error)}. Try again.`);
    throw failure(
      `GitLab could not be reached at ${config.host}: ${rootCause(error)}. Check the GitLab address, the network and HTTPS_PROXY.`,
    );
  } finally {
    await dispatcher.destroy();
  }
}

function toRegistry(body: Buffer, { artifactPath }: GitLabSource): Registry {
  if (body.length > MAX_REGISTRY_BYTES) {
    throw failure(
      `The artifact ${artifactPath} is too large: over ${MAX_REGISTRY_BYTES / 1024 ** 2} MB. Check gitlab.artifactPath.`,
    );
  }
  if (/^\s*</.test(body.toString('utf8', 0, 100))) {
    throw failure(
      'GitLab answered with an HTML page, not the JSON artifact. A sign-in proxy may be in the way. Check the GitLab address.',
    );
  }
  try {
    return readRegistry(body, `The artifact ${artifactPath}`);
  } catch (error) {
    throw failure(rootCause(error));
  }
}

/** The registry that the latest successful pipeline of a branch made. */
export async function fetchRegistry(config: GitLabConfig, options: FetchOptions): Promise<Registry> {
  const { signal, now = () => new Date(), wait = (ms) => delay(ms, undefined, { signal }) } = options;
  for (let retries = 0; ; retries++) {
    const { response, body } = await attempt(config, options);
    if (response.ok) return toRegistry(body, config);
    const text = body.toString().replaceAll(config.accessToken, '***');
    const { origin } = new URL(response.url);
    const refusal = {
      status: response.status,
      body: text,
      retryAfter: response.headers.get('retry-after'),
      resetAt: response.headers.get('ratelimit-reset'),
      elsewhere: origin === artifactUrl(config).origin ? undefined : origin,
    };
    const pause = retryDelayMs(refusal, retries, now());
    if (pause === undefined) throw failure(describeRefusal(refusal, config, now()));
    await wait(pause);
  }
}
