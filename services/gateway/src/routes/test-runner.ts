import {
  approvalRequestSchema,
  healRecordSchema,
  keySchema,
  MAX_RUN_REQUEST_BYTES,
  patrolHealRequestSchema,
  projectRefSchema,
  rootCause,
  runRequestSchema,
  TEST_RUNNER_PATH,
} from '@maestrosmith/contracts';
import { approveHeal } from '@maestrosmith/heal';
import { ProjectFolder } from '@maestrosmith/project';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { streamEvents } from '../event-stream.ts';
import { accept, acceptedSchema, queueJob, whileConnected } from '../job-requests.ts';
import { data } from '../openapi.ts';
import { runOrderOf } from '../test-orders.ts';
import { intoProject, trialOf } from '../test-runner/project-fixes.ts';
import { threadMark, Transcript } from '../test-runner/transcript.ts';

const tags = ['Test Runner'];
const params = z.object({ id: keySchema });
const eventStream = { content: { 'text/event-stream': { schema: z.string() } } };
const threadSchema = data(z.object({ threadId: z.string() }));

/** A gateway may share its settings with a runner on another machine, and then does without the folder's flows. */
function openProject({ settings: { FLUTTER_PROJECT: folder }, logger }: GatewayContext): ProjectFolder | undefined {
  try {
    return folder === undefined ? undefined : new ProjectFolder(folder);
  } catch (error) {
    logger.warn(`The chat has no flows from FLUTTER_PROJECT: ${rootCause(error)}`);
    return undefined;
  }
}

export function testRunnerRoutes(app: App, context: GatewayContext): void {
  if (!context.settings.MAESTROSMITH_DEV_MODE) return;
  const project = openProject(context);
  const turns = new Set<Promise<void>>();
  // A turn that has outlived its request still has to cancel its job, and to say so.
  app.addHook('onClose', async () => void (await Promise.allSettled(turns)));

  app.get(
    TEST_RUNNER_PATH,
    {
      schema: {
        tags,
        summary: 'Whether the chat is on, and who answers',
        response: { 200: data(z.object({ engine: z.string() })) },
      },
    },
    async () => ({ data: { engine: context.settings.ANTHROPIC_API_KEY === undefined ? 'rules' : 'claude' } }),
  );

  app.post(
    TEST_RUNNER_PATH,
    {
      // A client sends its whole history each time, screenshots included.
      bodyLimit: MAX_RUN_REQUEST_BYTES,
      schema: {
        tags,
        summary: 'The Test Runner chat',
        description:
          'The body is AG-UI\'s RunAgentInput, and the answer is a stream of its events. With "Prefer: respond-async" they go to the thread, and the run outlives the request.',
        querystring: projectRefSchema.partial(),
        body: z.looseObject({ threadId: z.string(), runId: z.string(), messages: z.array(z.unknown()) }),
        response: { 200: eventStream, 202: threadSchema },
      },
    },
    async (request, reply) => {
      const turn = (await import('../test-runner/chat.ts')).chat(context, project, request, reply);
      turns.add(turn);
      await turn.finally(() => turns.delete(turn));
    },
  );

  app.get(
    `${TEST_RUNNER_PATH}/threads/:id/events`,
    {
      schema: {
        tags,
        summary: "The AG-UI events of one of the caller's threads, up to the end of its last run",
        description: 'Only runs with "Prefer: respond-async" are kept. Last-Event-ID resumes after that event.',
        params,
        headers: z.looseObject({ 'last-event-id': z.coerce.number().int().min(0).optional() }),
        response: { 200: eventStream },
      },
    },
    async (request, reply) => {
      const transcript = new Transcript(context, threadMark(context, request, request.params.id));
      const lastId = request.headers['last-event-id'] ?? 0;
      await streamEvents(reply, transcript.follow(lastId, whileConnected(context, reply)), false);
    },
  );

  app.post(
    `${TEST_RUNNER_PATH}/threads/:id/stop`,
    {
      schema: {
        tags,
        summary: "Stop a thread's run, which then says how far it came",
        params,
        response: { 200: threadSchema },
      },
    },
    async (request) => {
      await new Transcript(context, threadMark(context, request, request.params.id)).stop();
      return { data: { threadId: request.params.id } };
    },
  );

  app.post(
    '/maestro/heals/patrol',
    {
      schema: {
        tags,
        summary: 'Diagnose a Patrol test on its runner, and propose a fix that is still untried',
        body: patrolHealRequestSchema,
        response: { 202: acceptedSchema },
      },
    },
    async (request, reply) => {
      const { input, ...order } = await runOrderOf(context, runRequestSchema.parse(request.body));
      const { projectId, sealedEnv, device } = order;
      const heal = { kind: 'heal' as const, projectId, sealedEnv, device, input: { ...input, testFolders: [] } };
      return accept(reply, await queueJob(context, request, reply, heal));
    },
  );

  app.post(
    '/maestro/heals/:id/apply',
    {
      schema: {
        tags,
        summary: "Write a heal's diff into FLUTTER_PROJECT",
        description:
          'For a Patrol test it answers 202 with the heal that writes the fix, runs it, and takes it back if it fails.',
        params,
        body: approvalRequestSchema,
        response: { 200: data(healRecordSchema), 202: acceptedSchema },
      },
    },
    async (request, reply) => {
      const heal = await approveHeal(context.store, request.params.id, request.body.approval, intoProject(project));
      return heal.input.patrolTest === undefined
        ? { data: heal.result }
        : accept(reply, await queueJob(context, request, reply, trialOf(heal)));
    },
  );
}
