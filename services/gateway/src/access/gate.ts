import { MaestroSmithError } from '@maestrosmith/contracts';
import type { Infrastructure } from '@maestrosmith/jobs';
import type { FastifyRequest } from 'fastify';
import type { App } from '../context.ts';
import { perMinute, spend } from './allowance.ts';
import { authenticator } from './auth.ts';
import { type Rule, ruleFor, RULES } from './rules.ts';

type Named = { projectId?: unknown } | undefined;

function ruleOf(request: FastifyRequest): Rule | undefined {
  return ruleFor(request.method, request.routeOptions.url);
}

/** Why the sender of a request may not call a route at all. */
function whyClosed(rule: Rule | undefined, { credential, apiKey: key }: FastifyRequest): string | undefined {
  if (credential === 'token') return undefined;
  if (rule?.scope === 'token') return 'Only MAESTROSMITH_TOKEN may call this route.';
  if (!key) return undefined;
  if (!rule) return 'This route is closed to API keys. Call it with MAESTROSMITH_TOKEN.';
  if (key.readOnly && !rule.reads) return 'This API key is read-only. Use one that may write.';
  if (key.projectId !== undefined && rule.scope === 'all')
    return `This route reaches past project ${key.projectId}, to which this API key is limited. Use a key for all projects.`;
  return undefined;
}

export function openRoutes(request: FastifyRequest): string[] {
  return Object.keys(RULES).filter((route) => whyClosed(RULES[route], request) === undefined);
}

/** Signs a request in, counts it, and refuses a route that is closed to its caller, all before the body is read. */
export function admission(infrastructure: Infrastructure): (request: FastifyRequest) => Promise<void> {
  const authenticate = authenticator(infrastructure);
  const most = infrastructure.settings.MAESTROSMITH_REQUESTS_PER_MINUTE;
  const requests = perMinute(most);
  const overLimit = `This caller has sent its ${most} requests for the minute (MAESTROSMITH_REQUESTS_PER_MINUTE).`;

  return async (request) => {
    const credential = await authenticate(request);
    request.credential = credential;
    await spend(requests, `${credential} ${request.userId}`, request, overLimit);
    const closed = whyClosed(ruleOf(request), request);
    if (closed) throw new MaestroSmithError('FORBIDDEN', closed);
  };
}

/** Keeps a project's key within its project. It runs after validation, and so judges what the handler will get. */
export function confineToProject(api: App, { store }: Infrastructure): void {
  async function confine(request: FastifyRequest, own: string): Promise<void> {
    const scope = ruleOf(request)?.scope;
    if (scope === 'none') return;
    if (scope === 'job' || scope === 'script') {
      const { id } = request.params as { id: string };
      if ((await store.apiKeys.projectOf(scope, id)) === own) return;
      // The same whether it is another project's or nobody's.
      throw new MaestroSmithError('NOT_FOUND', `Project ${own} has no ${scope} ${id}.`);
    }
    const { query, body } = request as { query: NonNullable<Named>; body: Named & { options?: Named } };
    if (scope === 'query') query.projectId ??= own;
    const named = (scope === 'query' ? query : scope === 'options' ? body?.options : body)?.projectId;
    // With no project, a flow is validated against no registry.
    if (named === own || (named === undefined && ruleOf(request)?.reads)) return;
    throw new MaestroSmithError('FORBIDDEN', `This API key is limited to project ${own}. Send that as "projectId".`);
  }

  api.addHook('preHandler', (request, _reply, done) => {
    const own = request.apiKey?.projectId;
    if (own === undefined) done();
    else confine(request, own).then(() => done(), done);
  });
}
