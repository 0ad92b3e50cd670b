import { envOf } from '@maestrosmith/jobs';
import { Vault } from '@maestrosmith/store';
import { lacks, TOKEN } from '@maestrosmith/testing/deployment';
import type { FastifyRequest } from 'fastify';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { ownRoutes } from '../src/test-runner/own-routes.ts';
import { FLOW, jwtOf, type OwnGateway, startOwnGateway } from './access-kit.ts';

const env = { PASSWORD: 'hunter22' };
const target = { url: 'http://127.0.0.1:1' };
const elsewhere = { url: 'http://127.0.0.1:2' };
const CALLER = `${FLOW}- runFlow: part.yaml\n`;
const SHOWING = `${FLOW}- inputText: \${btoa(PASSWORD)}\n`;

describe.skipIf(lacks('servers'))("a job's stored variables", () => {
  let gateway: OwnGateway;
  let vault: Vault;
  let other = '';
  let projects = 0;

  beforeAll(async () => {
    gateway = await startOwnGateway({});
    vi.spyOn(gateway.infrastructure.board, 'whyUnserved').mockResolvedValue(undefined);
    vault = Vault.of(gateway.infrastructure.settings, '');
    other = await jwtOf('other', 'dev');
  });
  afterAll(() => gateway?.close());

  const jobOf = async (id: string) => (await gateway.infrastructure.store.jobs.getWithInput(id))!;

  /** There are no workers here. */
  async function end(id: string, result: object): Promise<void> {
    await gateway.call(TOKEN, `DELETE /jobs/${id}`);
    await gateway.infrastructure.store.jobs.setResult(id, result as never);
  }

  /** A project whose login.yaml, which calls part.yaml, has failed in a run with variables. */
  async function project() {
    const projectId = `p${++projects}`;
    const post = (route: string, body?: object, who = other) =>
      gateway.call(who, `POST ${route}`, { projectId, ...body });
    const store = async (name: string, code: string): Promise<string> =>
      (await post('/maestro/flows', { name, code })).body.data.id;
    const part = await store('part.yaml', FLOW);
    const login = await store('login.yaml', CALLER);
    const run: string = (await post('/maestro/flows/run', { scriptIds: [login], target, env }, TOKEN)).body.data.jobId;
    await end(run, { flows: [{ file: 'login.yaml', status: 'failed' }] });
    return {
      projectId,
      login,
      run,
      post,
      store,
      editPart: (code: string) => post(`/maestro/flows/${part}/versions`, { code }),
      /** The variables of the job that a request starts, or why it is refused. */
      async given(route: string, body?: object, who?: string): Promise<object | string> {
        const { data, error } = (await post(route, body, who)).body;
        if (error) return error.message;
        await gateway.call(TOKEN, `DELETE /jobs/${data.jobId}`);
        return envOf(await jobOf(data.jobId), vault);
      },
    };
  }

  it('go to the same flows, and to no other flow or sub-flow', async () => {
    const { login, run, store, editPart, given } = await project();
    const like = (id: string) => given('/maestro/flows/run', { scriptIds: [id], like: run });
    expect([await like(login), await given(`/jobs/${run}/retry`)]).toEqual([env, env]);
    expect(await like(await store('mine.yaml', SHOWING))).toMatch(/\(PASSWORD\).*mine.yaml was not one of them/);
    await editPart(SHOWING);
    expect(await like(login)).toMatch(/part.yaml has another text/);
    expect(await given(`/jobs/${run}/retry`)).toMatch(/part.yaml has another text/);
  });

  it('are not mixed with given ones', async () => {
    const { login, run, given } = await project();
    const own = { USER: '${PASSWORD}' };
    expect(await given('/maestro/flows/run', { scriptIds: [login], like: run, env: own })).toEqual(own);
    expect(await given('/maestro/heals', { runId: run, env: own })).toEqual(own);
  });

  it("go to a heal of the run's own files and target, which leaves other callers out", async () => {
    const { run, post, store, given } = await project();
    expect(await given('/maestro/heals', { runId: run, target: elsewhere })).toMatch(/another target/);
    expect(await given('/maestro/heals', { runId: run, files: { 'part.yaml': SHOWING } })).toMatch(/part.yaml has/);
    await store('mine.yaml', `${SHOWING}- runFlow: part.yaml\n`);
    const heal = await jobOf((await post(`/jobs/${run}/heal`)).body.data.jobId);
    expect([envOf(heal, vault), heal.input]).toMatchObject([env, { leftOut: ['mine.yaml'] }]);
    expect(JSON.stringify(heal.input)).not.toContain('btoa');
  });

  it('follow a fix by a heal that had them, and by no other', async () => {
    const { run, post, editPart, given } = await project();
    const after = `${FLOW}- back\n`;
    async function heal(body: object): Promise<void> {
      const { jobId } = (await post('/maestro/heals', { runId: run, ...body })).body.data;
      await end(jobId, { changes: [{ file: 'part.yaml', before: FLOW, after }] });
    }
    await editPart(after);
    await heal({ env: { PASSWORD: 'a guess' } });
    expect(await given(`/jobs/${run}/retry`)).toMatch(/part.yaml has another text/);
    await heal({});
    expect(await given(`/jobs/${run}/retry`)).toEqual(env);
  });

  it('verify again only the same case, and for the caller who gave them', async () => {
    const { projectId, post, given } = await project();
    const options = { projectId, appId: 'a' };
    const request = { inputMethod: 'description', description: 'Type ${PASSWORD} in Password', options, target };
    const id = (await post('/maestro/generate', { ...request, env }, TOKEN)).body.data.jobId;
    await gateway.call(TOKEN, `DELETE /jobs/${id}`);
    const reword = (who: string, change?: object) =>
      given('/maestro/generate', { ...request, rewords: id, ...change }, who);
    expect(await reword(TOKEN, { options: { ...options, overwrite: true } })).toEqual(env);
    expect(await reword(TOKEN, { description: 'Type ${PASSWORD} in Search' })).toEqual({});
    expect(await reword(other)).toEqual({});
    expect(await given(`/jobs/${id}/retry`)).toMatch(/only for the caller who gave them/);
    expect(await given(`/jobs/${id}/retry`, {}, TOKEN)).toEqual(env);
  });

  it("keep a workbench from another caller's orders", async () => {
    const input = { key: 'k', title: 't', target, envHash: '', variables: ['PASSWORD'] };
    const { id } = await gateway.infrastructure.board.submit({
      kind: 'workbench',
      projectId: 'p',
      input,
      requestId: 'r',
    });
    const order = async (who: string) =>
      (
        await gateway.call(who, `POST /maestro/workbench/sessions/${id}/orders`, {
          revision: 0,
          order: { order: 'look' },
        })
      ).status;
    expect([await order(other), await order(TOKEN)]).toEqual([403, 409]);
  });

  it("go to a chat's run of the same flows and target, and no job can be passed off as a chat's", async () => {
    const { login, run, editPart } = await project();
    const headers = { authorization: `Bearer ${other}`, 'x-request-id': 'chat.thread.test.turn' };
    const retry = await fetch(`${gateway.url}/api/jobs/${run}/retry`, { method: 'POST', headers });
    expect([retry.status, retry.headers.get('x-request-id')]).toEqual([202, expect.not.stringContaining('chat.')]);

    const context = { ...gateway.infrastructure, vault, closing: new AbortController().signal };
    const chat = ownRoutes(context, { headers: {} } as FastifyRequest);
    expect(await chat.isSameRun(run, { scriptId: login, target })).toBe(true);
    expect(await chat.isSameRun(run, { scriptId: login, target: elsewhere })).toBe(false);
    await editPart(SHOWING);
    expect(await chat.isSameRun(run, { scriptId: login, target })).toBe(false);
  });
});
