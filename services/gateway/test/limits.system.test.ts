import { once } from 'node:events';
import { get, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { lacks, TOKEN } from '@maestrosmith/testing/deployment';
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { FLOW, jwtOf, type OwnGateway, startOwnGateway } from './access-kit.ts';

const PER_MINUTE = 40;
const MB = 1024 ** 2;
const projectId = 'p';
const target = { url: 'http://127.0.0.1:1' };

describe.skipIf(lacks('servers'))('limits', () => {
  let gateway: OwnGateway;
  let call: OwnGateway['call'];

  beforeAll(async () => {
    const limits = { MAESTROSMITH_REQUESTS_PER_MINUTE: `${PER_MINUTE}`, MAESTROSMITH_MAX_EVENT_STREAMS: '2' };
    gateway = await startOwnGateway(limits);
    ({ call } = gateway);
  });
  beforeEach(() => pass(60_000));
  afterAll(() => gateway?.close().finally(() => vi.useRealTimers()));

  /** The limits read the system's clock. It goes on running. */
  function pass(ms: number): void {
    const now = Date.now() + ms;
    vi.useRealTimers().useFakeTimers({ toFake: ['Date'], now, shouldAdvanceTime: true });
  }

  const queueJob = async (): Promise<string> =>
    (await call(TOKEN, 'POST /maestro/sync', { projectId })).body.data.jobId;

  /** The answer's body is left unread. */
  async function follow(jobId: string, credential = TOKEN): Promise<IncomingMessage> {
    const headers = { authorization: `Bearer ${credential}` };
    return (await once(get(`${gateway.url}/api/jobs/${jobId}/events`, { headers, agent: false }), 'response'))[0];
  }

  it.each([
    ['POST /maestro/validate', 10],
    ['POST /maestro/runs', 32],
    ['POST /maestro/batches', 32],
    ['PUT /maestro/registry?projectId=p', 32],
    ['POST /maestro/cases?name=a.csv', 50],
  ])('refuses a body to %s of over %i MB before it is sent', async (route, megabytes) => {
    const [method, path] = route.split(' ');
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'a/b', 'content-length': megabytes * MB + 1 };
    const sending = request(`${gateway.url}/api${path}`, { method, headers, agent: false });
    sending.flushHeaders();
    const [answer] = await once(sending, 'response');
    expect([answer.statusCode, (await answer.toArray()).join('')]).toEqual([
      413,
      expect.stringContaining(`${megabytes} MB`),
    ]);
    sending.destroy();
  });

  const zeros = (length: number) => Array.from({ length }, () => 0);
  const longFlow = FLOW + '- back\n'.repeat(150_000);
  const files = Object.fromEntries(zeros(1001).map((_, at) => [`${at}.js`, '']));
  const steps = zeros(501).map(() => ({ order: 1, action: 'Go back', expected: '' }));
  const generating = { inputMethod: 'test_case', options: { projectId, appId: 'a' } };

  it.each([
    ['deep JSON', 'POST /maestro/sync', `${'['.repeat(MB)}${']'.repeat(MB)}`, 400, /over 100 levels/],
    ['a long list', 'POST /maestro/generate', { testCase: { steps: zeros(100_001) } }, 413, /over 100000 entries/],
    ['many widgets', 'PUT /maestro/registry?projectId=p', { widgets: zeros(500_001) }, 413, /over 500000 entries/],
    ['many cases', 'POST /maestro/batches', { projectId, appId: 'a', cases: zeros(20_001) }, 400, /cases.*20000/],
    ['many steps', 'POST /maestro/generate', { ...generating, testCase: { title: 't', steps } }, 400, /steps.*500/],
    ['many files', 'POST /maestro/runs', { projectId, target, yaml: FLOW, files }, 400, /files.*1000/],
    ['a long flow', 'POST /maestro/runs', { projectId, target, yaml: longFlow }, 400, /yaml.*1000000/],
    ['a long flow to validate', 'POST /maestro/validate', { yaml: longFlow }, 200, /over 1 MB/],
    ['deep YAML', 'POST /maestro/validate', { yaml: `${FLOW}- ${'['.repeat(5000)}` }, 200, /100 levels/],
  ])('refuses %s', async (_what, route, body, status, message) => {
    expect(await call(TOKEN, route, body)).toMatchObject({ status, text: expect.stringMatching(message) });
  });

  it('does not take brackets in text for nesting', async () => {
    const yaml = `${FLOW}# \\" ${'[{'.repeat(200)} \\`;
    expect((await call(TOKEN, 'POST /maestro/validate', { yaml, x: '['.repeat(200) })).body.data.valid).toBe(true);
  });

  it('gives each caller its own requests for the minute, and says when to come back', async () => {
    const callers = [await jwtOf('one'), await jwtOf('another'), await gateway.keyFor({}), TOKEN];
    pass(60_000);
    for (const caller of callers) {
      const answers = await Promise.all(zeros(PER_MINUTE + 1).map(() => call(caller, 'GET /session')));
      expect(answers.filter(({ status }) => status !== 200).map(({ body }) => body.error.code)).toEqual([
        'RATE_LIMITED',
      ]);
    }
    expect((await fetch(`${gateway.url}/healthz`)).status).toBe(200);
    const { status, headers } = await call(TOKEN, 'GET /session');
    expect([status, headers.get('retry-after')]).toEqual([429, expect.stringMatching(/^\d+$/)]);
    pass(Number(headers.get('retry-after')) * 1000);
    expect((await call(TOKEN, 'GET /session')).status).toBe(200);
  });

  it('stops an address that keeps failing to sign in, and nobody who has signed in before', async () => {
    const statusOf = async (remoteAddress: string, credential: string) =>
      (
        await gateway.app.inject({
          url: '/api/session',
          remoteAddress,
          headers: { authorization: `Bearer ${credential}` },
        })
      ).statusCode;
    const [stranger, proxy] = ['127.0.0.2', '127.0.0.3'];
    expect(await statusOf(proxy, TOKEN)).toBe(200);
    for (const from of [stranger, proxy]) {
      const statuses = await Promise.all(zeros(600).map(() => statusOf(from, 'wrong')));
      expect([new Set(statuses), await statusOf(from, 'wrong')]).toEqual([new Set([401]), 429]);
    }
    const jwt = await jwtOf('one');
    expect([await statusOf(stranger, TOKEN), await statusOf(proxy, TOKEN), await statusOf(proxy, jwt)]).toEqual([
      429, 200, 200,
    ]);
    pass(60_000);
    expect(await statusOf(stranger, TOKEN)).toBe(200);
  });

  it('bounds the open event streams, lets no key take them all, and frees a place when one closes', async () => {
    const [jobId, key] = [await queueJob(), await gateway.keyFor({})];
    const streams = [await follow(jobId, key), await follow(jobId, key), await follow(jobId), await follow(jobId)];
    expect(streams.map(({ statusCode }) => statusCode)).toEqual([200, 429, 200, 429]);
    expect(streams[3]?.headers['retry-after']).toBe('5');
    for (const stream of streams) stream.destroy();
    await vi.waitFor(async () => expect((await follow(jobId, key)).destroy().statusCode).toBe(200), {
      timeout: 20_000,
      interval: 600,
    });
  });

  it('cuts the stream of a key that is revoked, and of a JWT that expires, and no other', async () => {
    const jobId = await queueJob();
    const { id, key } = (await call(TOKEN, 'POST /keys', { name: 'brief' })).body.data;
    const [ofKey, ofJwt] = [await follow(jobId, key), await follow(jobId, await jwtOf('one', 'dev', '30s'))];
    for (const stream of [ofKey, ofJwt]) stream.on('error', () => {}).resume();
    await call(TOKEN, `DELETE /keys/${id}`);
    await vi.waitFor(() => expect(ofKey.destroyed).toBe(true), 10_000);
    expect([ofKey.statusCode, ofJwt.statusCode, ofJwt.destroyed]).toEqual([200, 200, false]);
    pass(30_000);
    await vi.waitFor(() => expect(ofJwt.destroyed).toBe(true), 10_000);
  });

  it('writes no faster than a reader reads, and loses nothing', async () => {
    const jobId = await queueJob();
    const event = JSON.stringify({ type: 'progress', jobId, message: 'x'.repeat(100_000) });
    await gateway.infrastructure.transport.appendEvent(jobId, ...zeros(300).map(() => event));
    await call(TOKEN, `DELETE /jobs/${jobId}`);
    const served = once(gateway.app.server, 'request');
    const stream = await follow(jobId);
    const response: ServerResponse = (await served)[1];
    await vi.waitFor(() => expect(response.writableLength).toBeGreaterThan(0), 20_000);
    expect(response.writableLength).toBeLessThan(MB);
    expect((await stream.toArray()).join('').match(/^id: /gm)).toHaveLength(302);
  });
});
