import { randomUUID } from 'node:crypto';
import {
  type FlowChoice,
  flowChoiceSchema,
  type FlowDetail,
  flowDetailSchema,
  flowFilterSchema,
  type FlowOutcome,
  type FlowsRun,
  flowsRunSchema,
  keySchema,
  listedFlowSchema,
  MaestroSmithError,
  MAX_FLOW_FILES,
  newScriptSchema,
  newVersionSchema,
  parseInput,
  type RunInput,
  type RunOrderBody,
  runRequestSchema,
  type Script,
  scriptSchema,
} from '@maestrosmith/contracts';
import { envAfter, readStoredFlows, refuseRemoved, type Trial } from '@maestrosmith/jobs';
import { addFlow, standingOfScript } from '@maestrosmith/suite/record';
import { z } from 'zod';
import { accountsOf } from '../accounts.ts';
import type { App, GatewayContext } from '../context.ts';
import { accept, acceptedSchema, jobHeadersSchema, queueJob } from '../job-requests.ts';
import { data, page } from '../openapi.ts';
import { runTask } from '../tasks/index.ts';
import { runOrderOf } from '../test-orders.ts';
import { digestOfText, type PastFlow, type RunHistory } from './run-history.ts';

const tags = ['Records'];
const params = z.object({ id: keySchema });
const saved = { 201: data(scriptSchema) };
const RUNS_SHOWN = 10;

function outcomeOf({ jobId, status, at }: PastFlow): FlowOutcome {
  return { jobId, status, at };
}

/** No engine and no job made such a version. */
function byHand(code: string): { code: string; engine: string; jobId: string } {
  return { code, engine: 'manual', jobId: `manual:${randomUUID()}` };
}

export function suiteRoutes(app: App, context: GatewayContext, history: RunHistory): void {
  const { store, vault } = context;
  const { flows } = store.overview;

  async function findScript(id: string): Promise<Script> {
    const script = await store.scripts.get(id);
    if (!script) throw new MaestroSmithError('NOT_FOUND', `There is no flow ${id}.`);
    return script;
  }

  async function detailOf(script: Script): Promise<FlowDetail> {
    const versions = await flows.versions(script.id);
    const [descended = { ...script, edited: true, healed: false }] = await store.scripts.withDescent([script]);
    const accountOf = await accountsOf(context, script.projectId, [descended]);
    const { verdict, steps, warnings, mismatches, unresolved } = accountOf(descended);
    const digest = digestOfText(script.code);
    const runs = (await history.of(script.projectId)).filter(({ text }) => text === digest).slice(0, RUNS_SHOWN);
    return {
      ...script,
      verdict,
      standing: standingOfScript(descended),
      removed: (await flows.removedAmong([script.id])) !== undefined,
      steps,
      versions,
      runs: runs.map(outcomeOf),
      notes: { warnings, mismatches, unresolved },
    };
  }

  async function chosenBy({
    projectId,
    scriptIds,
    query,
  }: FlowChoice): Promise<Pick<Script, 'id' | 'name' | 'code'>[]> {
    if (scriptIds) {
      const found = await flows.find(projectId, 'id', scriptIds);
      const missing = scriptIds.find((wanted) => !found.some(({ id }) => id === wanted));
      if (missing === undefined) await refuseRemoved(store, scriptIds);
      if (missing === undefined) return found.toSorted((a, b) => a.name.localeCompare(b.name));
      throw new MaestroSmithError('NOT_FOUND', `This project has no flow ${missing}.`);
    }
    const { data: found, total } = await flows.list({ projectId, query, limit: MAX_FLOW_FILES, offset: 0 });
    if (total > 0 && total <= MAX_FLOW_FILES) return found;
    const message = `${total} flows match, and a run takes from 1 to ${MAX_FLOW_FILES}. Change the search.`;
    throw new MaestroSmithError('VALIDATION_ERROR', message, [{ field: 'query', message }]);
  }

  async function appOf(
    { projectId, like, target, env }: FlowsRun,
    flows: Pick<Trial, 'paths' | 'files'>,
  ): Promise<Partial<RunOrderBody>> {
    if (like === undefined) return { target, env };
    const job = await store.jobs.getWithInput(like);
    if (job?.projectId !== projectId || (job.kind !== 'run' && job.kind !== 'heal'))
      throw new MaestroSmithError('NOT_FOUND', `This project has no run or heal ${like}.`);
    const { target: same, secrets, viewport, lostTaps } = job.input as RunInput;
    const trial = { ...flows, root: '.', target: same };
    return { target: same, secrets, viewport, lostTaps, env: await envAfter(store, vault, job, trial, env) };
  }

  app.get(
    '/maestro/flows',
    {
      schema: {
        tags,
        summary: 'The newest version of each script, by name, with its last result',
        querystring: flowFilterSchema,
        response: { 200: page(listedFlowSchema) },
      },
    },
    async ({ query }) => {
      const { data: rows, total } = await flows.list(query);
      const lastRuns = new Map((await history.of(query.projectId)).toReversed().map((run) => [run.text, run]));
      const scripts = await store.scripts.withDescent(rows);
      const accountOf = await accountsOf(context, query.projectId, scripts);
      const listed = scripts.map((script) => {
        const { code, edited, healed, made, ...flow } = script;
        const last = lastRuns.get(digestOfText(code));
        const { verdict, unresolved } = accountOf(script);
        return {
          ...flow,
          verdict,
          standing: standingOfScript({ edited, healed, made }),
          removed: query.removed ?? false,
          unresolved: unresolved.length,
          lastRun: last && outcomeOf(last),
        };
      });
      return { data: listed, total };
    },
  );

  app.get(
    '/maestro/flows/:id',
    {
      schema: {
        tags,
        summary: 'A script, with its versions and runs',
        params,
        response: { 200: data(flowDetailSchema) },
      },
    },
    async (request) => ({ data: await detailOf(await findScript(request.params.id)) }),
  );

  app.post(
    '/maestro/flows',
    { schema: { tags, summary: 'Store a flow that was written elsewhere', body: newScriptSchema, response: saved } },
    async ({ body: { projectId, name, code } }, reply) => {
      const script = await store.transaction((tx) => addFlow(tx, { projectId, name, ...byHand(code) }));
      return reply.code(201).send({ data: script });
    },
  );

  app.post(
    '/maestro/flows/:id/versions',
    {
      schema: {
        tags,
        summary: "Store a script's next version",
        description:
          'Versions newer than this id are merged in. Where they clash with it, it answers 409 with both texts.',
        params,
        body: newVersionSchema.extend({
          base: newVersionSchema.shape.code
            .optional()
            .describe("The text that it began from, by default this version's"),
        }),
        response: { 201: data(scriptSchema.extend({ merged: z.boolean() })) },
      },
    },
    async ({ params: { id }, body }, reply) => {
      await findScript(id);
      const edit = { scriptId: id, base: body.base, ...byHand(body.code) };
      const { script, merged } = await runTask(context, 'saveEdit', edit, { doing: 'Saving this flow' });
      return reply.code(201).send({ data: { ...script, merged } });
    },
  );

  app.post(
    '/maestro/flows/variables',
    {
      schema: {
        tags: ['Runs'],
        summary: 'The variables that stored scripts read and do not set',
        body: flowChoiceSchema,
        response: { 200: data(z.array(z.string())) },
      },
    },
    async ({ body }) => {
      const chosen = { projectId: body.projectId, flows: await chosenBy(body) };
      return { data: await readStoredFlows(store, 'variablesOf', chosen) };
    },
  );

  app.post(
    '/maestro/flows/run',
    {
      schema: {
        tags: ['Runs'],
        summary: 'Run stored scripts as one job',
        description: 'Those that they include by name come along. Among several, an invalid one fails alone.',
        headers: jobHeadersSchema,
        body: flowsRunSchema,
        response: { 202: acceptedSchema },
      },
    },
    async (request, reply) => {
      const { projectId } = request.body;
      const chosen = await chosenBy(request.body);
      const { paths, files } = await readStoredFlows(store, 'layOut', { projectId, flows: chosen });
      const which = chosen.length === 1 ? { scriptId: chosen[0]?.id } : { paths, invalidFlows: 'fail' };
      // With the probe, a failure is diagnosed from its report alone.
      const body = {
        projectId,
        files,
        probe: true,
        retries: request.body.retries,
        ...which,
        ...(await appOf(request.body, { paths, files })),
      };
      const order = await runOrderOf(context, parseInput(runRequestSchema, body, 'Nothing was run'));
      return accept(reply, await queueJob(context, request, reply, order));
    },
  );
}
