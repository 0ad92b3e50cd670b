import { lacks, TOKEN } from '@maestrosmith/testing/deployment';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { ruleFor, RULES, type Scope } from '../src/access/rules.ts';
import { FLOW, jwtOf, type OwnGateway, startOwnGateway } from './access-kit.ts';

const NOBODYS = '01900000-0000-7000-8000-000000000000';
const target = { url: 'http://127.0.0.1:1' };
const testCase = { title: 'Open', steps: [{ order: 1, action: 'Open the app', expected: '' }] };
const gitlab = { host: target.url, projectId: '1', branch: 'b', jobName: 'j', artifactPath: 'a', accessToken: 't' };

/** A body that every route finds valid, as each ignores the others' fields. */
function bodyFor(route: string, projectId: string): object {
  if (route.endsWith('/orders')) return { revision: 0, order: { order: 'look' } };
  return {
    projectId,
    key: 'a',
    appId: 'app',
    yaml: FLOW,
    target,
    from: 'current',
    name: 'new.yaml',
    code: FLOW,
    path: 'a.yaml',
    existingYaml: FLOW,
    instruction: 'Add a step',
    secret: 'a secret of 16 or more',
    approval: 'a',
    stepBook: {},
    ...(route.endsWith('/suite') && { files: {} }),
    inputMethod: 'test_case',
    testCase,
    cases: [testCase],
    options: { projectId, appId: 'app' },
    config: { enabled: true, defaultAppId: 'app', gitlab },
    ...(route.endsWith('/patrol') && { patrolTest: 'a' }),
    ...(route.includes('/agui') && { threadId: 't', runId: 'r', messages: [], tools: [], context: [] }),
  };
}

function routesOf(...scopes: Scope[]): string[] {
  return Object.keys(RULES).filter((route) => scopes.includes(RULES[route]!.scope));
}

function address(route: string, id: string, projectId: string): string {
  return `${route.replace(/:id/, id).replace(/:ref|\*/, 'current')}?projectId=${projectId}&from=current`;
}

describe.skipIf(lacks('servers'))('API keys', () => {
  let gateway: OwnGateway;
  let call: OwnGateway['call'];
  let [ours, reader] = ['', ''];
  const ids = { ours: { job: '', script: '' }, theirs: { job: '', script: '' } };

  beforeAll(async () => {
    gateway = await startOwnGateway({ MAESTROSMITH_DEV_MODE: 'true' });
    ({ call } = gateway);
    [ours, reader] = [await gateway.keyFor({ projectId: 'ours' }), await gateway.keyFor({ readOnly: true })];
    for (const projectId of ['ours', 'theirs'] as const) {
      await call(TOKEN, `PUT /maestro/registry?projectId=${projectId}`, { appId: 'app', widgets: [] });
      const script = await call(TOKEN, 'POST /maestro/flows', { projectId, name: 'a.yaml', code: FLOW });
      const run = await call(TOKEN, 'POST /maestro/runs', { projectId, yaml: FLOW, target });
      ids[projectId] = { job: run.body.data.jobId, script: script.body.data.id };
    }
  });
  afterAll(() => gateway?.close());

  it('has a rule for every route under /api, and a route for every rule', () => {
    const routes = gateway.routes.filter(({ url }) => url.startsWith('/api'));
    expect(routes.filter(({ method, url }) => !ruleFor(method, url))).toEqual([]);
    const named = routes.map(({ method, url }) => `${method} ${url.slice('/api'.length)}`);
    expect(Object.keys(RULES).filter((route) => !named.includes(route))).toEqual([]);
  });

  it('closes a route that has no rule to keys, and not to the token or a JWT', async () => {
    const rules = RULES as Record<string, unknown>;
    const { 'GET /session': rule } = rules;
    delete rules['GET /session'];
    const answers = await Promise.all([ours, reader, TOKEN, await jwtOf('u')].map((who) => call(who, 'GET /session')));
    rules['GET /session'] = rule;
    expect(answers.map(({ status }) => status)).toEqual([403, 403, 200, 200]);
  });

  it('shows a key once, stores only its digest, and refuses it once it is revoked or has expired', async () => {
    const { id, key, hint } = (await call(TOKEN, 'POST /keys', { name: 'CI' })).body.data;
    const brief = await gateway.keyFor({ expiresInDays: 1 / 24 });
    expect([(await call(key, 'GET /jobs')).body.total, (await call(brief, 'GET /jobs')).status]).toEqual([2, 200]);
    const listed = await call(TOKEN, 'GET /keys');
    expect(listed.body.data[1]).toMatchObject({ id, hint, name: 'CI', lastUsedAt: expect.any(String) });
    expect(listed.text).not.toContain(key.slice(hint.length));
    expect((await call(TOKEN, `DELETE /keys/${id}`)).body.data.revokedAt).toBeDefined();
    gateway.pass(3_600_000);
    expect([(await call(key, 'GET /jobs')).status, (await call(brief, 'GET /jobs')).status]).toEqual([401, 401]);
    expect((await call(TOKEN, `DELETE /keys/${NOBODYS}`)).status).toBe(404);
  });

  it('makes no key from a request with a misspelt limit', async () => {
    expect((await call(TOKEN, 'POST /keys', { name: 'CI', readonly: true })).status).toBe(400);
  });

  it('lets only the token manage keys', async () => {
    for (const who of [ours, reader, await gateway.keyFor({}), await jwtOf('u')])
      for (const route of routesOf('token')) expect((await call(who, route, {})).status, route).toBe(403);
  });

  it('refuses every route to a key that names another project, or that spans projects', async () => {
    for (const route of routesOf('query', 'body', 'options', 'all')) {
      // The key's own project stands wherever the route does not look.
      const { scope } = RULES[route]!;
      const at = (place: Scope) => (scope === place ? 'theirs' : 'ours');
      const body = { ...bodyFor(route, at('body')), options: { projectId: at('options'), appId: 'app' } };
      const answer = await call(ours, address(route, ids.ours.job, at('query')), body);
      expect(answer.body.error?.code, route).toBe('FORBIDDEN');
    }
    expect((await call(ours, 'GET /queues/board/api/queues')).status).toBe(403);
  });

  it("answers for another project's id as for one that does not exist", async () => {
    for (const route of routesOf('job', 'script')) {
      const theirs = ids.theirs[RULES[route]!.scope as 'job' | 'script'];
      const ask = (id: string) => call(ours, address(route, id, 'ours'), bodyFor(route, 'ours'));
      const [foreign, missing] = [await ask(theirs), await ask(NOBODYS)];
      expect([foreign.status, foreign.text.replaceAll(theirs, NOBODYS)], route).toEqual([404, missing.text]);
    }
    expect((await call(TOKEN, `GET /jobs/${ids.theirs.job}`)).body.data.status).toBe('queued');
    expect((await call(ours, `HEAD /jobs/${ids.theirs.job}`)).status).toBe(404);
  });

  it("finds none of another project's ids that a body or a query names", async () => {
    const { job, script } = ids.theirs;
    const version = (await call(TOKEN, 'GET /maestro/registry/versions?projectId=theirs')).body.data[0].id;
    const wishes: [string, object?][] = [
      ['POST /maestro/runs', { scriptId: script, target }],
      ['POST /maestro/diagnoses', { scriptId: script, target }],
      ['POST /maestro/heals', { scriptId: script, target }],
      ['POST /maestro/heals', { runId: job }],
      ['POST /maestro/flows/run', { scriptIds: [script], target }],
      ['POST /maestro/flows/run', { like: job }],
      ['POST /maestro/impact/apply', { from: version }],
      [`GET /maestro/registry/versions/${version}?projectId=ours`],
      [`GET /maestro/registry/diff?projectId=ours&from=${version}`],
    ];
    for (const [route, body] of wishes)
      expect((await call(ours, route, { projectId: 'ours', ...body })).status, route).toBe(404);
  });

  it('takes its own project where a request leaves it out', async () => {
    for (const route of ['GET /jobs', 'GET /maestro/activity'])
      expect((await call(ours, route)).body).toMatchObject({ data: [{ id: ids.ours.job }], total: 1 });
    const cached = async (id: string) => (await call(TOKEN, `GET /maestro/registry?projectId=${id}`)).body.data.cached;
    await call(ours, 'DELETE /maestro/cache');
    expect([await cached('ours'), await cached('theirs')]).toEqual([false, true]);
  });

  it("leaves dropping every project's registry to an admin", async () => {
    const cached = async () => (await call(TOKEN, 'GET /maestro/registry?projectId=theirs')).body.data.cached;
    for (const who of [await gateway.keyFor({}), await jwtOf('u', 'qae')])
      expect((await call(who, 'DELETE /maestro/cache')).status).toBe(403);
    expect(await cached()).toBe(true);
    for (const who of [await jwtOf('u', 'admin'), TOKEN])
      expect((await call(who, 'DELETE /maestro/cache')).status).toBe(200);
    expect(await cached()).toBe(false);
  });

  it('keeps the chat in its project, whatever the client asks for', async () => {
    await call(TOKEN, 'POST /maestro/flows', { projectId: 'theirs', name: 'their_plan.yaml', code: FLOW });
    const messages = [{ id: '1', role: 'user', content: 'list tests' }];
    const other = { projectId: 'theirs' };
    const turn = { ...bodyFor('/agui', 'theirs'), messages, forwardedProps: other, state: other };
    expect((await call(TOKEN, 'POST /agui', turn)).text).toContain('their_plan');
    const { text } = await call(ours, 'POST /agui', turn);
    expect(text).toContain('script:a.yaml');
    expect(text).not.toContain('their_plan');
  });

  it('lets a key work in its own project', async () => {
    await call(ours, `DELETE /jobs/${ids.ours.job}`);
    for (const route of routesOf('query', 'body', 'options', 'none', 'job', 'script')) {
      const id = RULES[route]!.scope === 'script' ? ids.ours.script : ids.ours.job;
      const { status, text } = await call(ours, address(route, id, 'ours'), bodyFor(route, 'ours'));
      expect([401, 403, 500], route).not.toContain(status);
      expect(text, route).not.toContain('Project ours has no job');
    }
  });

  it('lets a read-only key read and validate, and nothing else', async () => {
    const open: string[] = [];
    for (const route of Object.keys(RULES).filter((name) => !name.startsWith('GET'))) {
      const answer = await call(reader, address(route, ids.ours.job, 'ours'), bodyFor(route, 'ours'));
      if (answer.status !== 403) open.push(route);
    }
    expect(open).toEqual([
      'POST /maestro/cases',
      'POST /maestro/validate',
      'POST /maestro/flows/variables',
      'POST /queues/pass',
      'DELETE /queues/pass',
    ]);
    expect((await call(reader, 'POST /maestro/validate', { yaml: FLOW })).body.data.valid).toBe(true);
    for (const route of ['GET /queues', 'GET /queues/board/api/queues', `GET /jobs/${ids.theirs.job}`])
      expect((await call(reader, route)).status, route).toBe(200);
    expect((await call(reader, 'PUT /queues/board/api/queues/pause')).status).toBe(403);
  });

  it('reads no table of keys for the token or a JWT', async () => {
    const { db } = gateway.infrastructure.store.apiKeys as unknown as { db: object };
    const reads = vi
      .spyOn(gateway.infrastructure.store.apiKeys as never as { db: object }, 'db', 'get')
      .mockReturnValue(db);
    for (const who of [TOKEN, await jwtOf('u')])
      expect((await call(who, `GET /jobs/${ids.ours.job}`)).status).toBe(200);
    expect(reads).not.toHaveBeenCalled();
    await call(ours, 'GET /session');
    expect(reads).toHaveBeenCalled();
    reads.mockRestore();
  });
});
