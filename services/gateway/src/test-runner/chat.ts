import type { RunAgentInput } from '@ag-ui/core';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { type Decision, type ChatMessage, takeTurn, Thread } from '@maestrosmith/assistant';
import { chooseEngine } from '@maestrosmith/claude';
import {
  chatOptionsSchema,
  type ErrorBody,
  keptStateSchema,
  MaestroSmithError,
  parseInput,
  takeVariables,
} from '@maestrosmith/contracts';
import type { ProjectFolder } from '@maestrosmith/project';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { GatewayContext } from '../context.ts';
import { prefersAsync, whileConnected } from '../job-requests.ts';
import { AguiStream, responseSink } from './agui-stream.ts';
import { ownRoutes } from './own-routes.ts';
import { threadMark, Transcript } from './transcript.ts';

/** As on the command line. */
const DEFAULT_PROJECT = 'default';

/** A client's system, developer and tool messages carry no authority, and are left out. */
function messagesOf({ messages }: RunAgentInput): ChatMessage[] {
  return messages.flatMap((message) => {
    if (message.role !== 'user' && message.role !== 'assistant') return [];
    const { role, content = '' } = message;
    const text =
      typeof content === 'string' ? content : content.map((part) => (part.type === 'text' ? part.text : '')).join(' ');
    return role === 'user' || text ? { role, text } : [];
  });
}

/** Nothing but `resolved` with `approved: true` is consent. */
function decisionsOf({ resume = [] }: RunAgentInput): Decision[] {
  return resume.map(({ interruptId, status, payload }) => {
    const resolved = status === 'resolved';
    const { approved, only } = (payload ?? {}) as { approved?: unknown; only?: unknown };
    const chosen = only === undefined ? undefined : Array.isArray(only) ? only.map(String) : [];
    return { healId: interruptId, resolved, approved: resolved && approved === true, only: chosen };
  });
}

function faultOf(error: unknown, request: FastifyRequest, signal: AbortSignal): ErrorBody {
  if (signal.aborted)
    return { code: 'RUN_INTERRUPTED', message: 'The gateway is shutting down, so the run was cancelled. Ask again.' };
  if (error instanceof MaestroSmithError) return error.toBody();
  request.log.error({ err: error }, 'chat failed');
  return {
    code: 'INTERNAL_ERROR',
    message: `The chat failed unexpectedly. The gateway's log has the cause under request id ${request.id}.`,
  };
}

/**
 * Answers one AG-UI run. A body that is not one is refused before the stream starts. For a caller who prefers not to
 * wait, the run goes into the thread's transcript, and outlives the request.
 */
export async function chat(
  context: GatewayContext,
  project: ProjectFolder | undefined,
  request: FastifyRequest<{ Querystring: { projectId?: string } }>,
  reply: FastifyReply,
): Promise<void> {
  const { settings, store, now } = context;
  const input = parseInput(RunAgentInputSchema, request.body, 'The body is not an AG-UI run') as RunAgentInput;
  const { projectId: asked, ...options } = parseInput(
    chatOptionsSchema,
    input.forwardedProps ?? {},
    'forwardedProps is wrong',
  );
  const kept = keptStateSchema.parse(input.state);
  const projectId = request.query.projectId ?? asked ?? kept.projectId ?? DEFAULT_PROJECT;
  const { threadId, runId } = input;
  const { userId } = request;
  const mark = threadMark(context, request, threadId);
  const api = ownRoutes(context, request);
  const { speaker } = await chooseEngine(settings);
  const calls = store.modelCalls.logFor({ projectId, jobId: `chat.${mark}`, userId });
  const messages = messagesOf(input);
  const decisions = decisionsOf(input);

  const recording = prefersAsync(request) ? await new Transcript(context, mark).record(request.id) : undefined;
  const signal = recording?.signal ?? whileConnected(context, reply);
  const output = new AguiStream(recording ?? responseSink(reply), { threadId, runId });
  if (recording) {
    const said = messages.at(-1);
    if (said?.role === 'user' && decisions.length === 0) output.say(takeVariables(said.text).text, 'user');
    void reply.code(202).header('preference-applied', 'respond-async').send({ data: { threadId } });
  }
  await takeTurn({
    api,
    output,
    thread: new Thread(api, { thread: mark, turn: request.id }),
    project,
    state: { ...kept, projectId },
    projectIsFixed: (request.query.projectId ?? asked) !== undefined,
    mayWriteFiles: request.apiKey?.projectId === undefined,
    options,
    origins: settings.MAESTROSMITH_ALLOWED_TARGETS,
    signal,
    isStopped: () => recording?.isStopped() === true,
    now,
    messages,
    decisions,
    model: speaker && { speaker, context: { signal, calls } },
  }).then(
    (confirmation) => output.finish(confirmation),
    (error: unknown) => output.fail(faultOf(error, request, signal)),
  );
}
