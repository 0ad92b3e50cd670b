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
} from '@maestrosmith/contracts';
import type { ProjectFolder } from '@maestrosmith/project';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { GatewayContext } from '../context.ts';
import { whileConnected } from '../job-requests.ts';
import { AguiStream } from './agui-stream.ts';
import { ownRoutes } from './own-routes.ts';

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
    return {
      healId: interruptId,
      resolved,
      approved: resolved && (payload as Partial<Decision> | undefined)?.approved === true,
    };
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

/** Answers one AG-UI run. A body that is not one is refused before the stream starts. */
export async function chat(
  context: GatewayContext,
  project: ProjectFolder | undefined,
  request: FastifyRequest<{ Querystring: { projectId?: string } }>,
  reply: FastifyReply,
): Promise<void> {
  const { settings, store, vault, now } = context;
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
  const mark = vault.hash(JSON.stringify([threadId, userId]), 'chat').slice(0, 24);
  const [api, signal, { speaker }] = [
    ownRoutes(context, request),
    whileConnected(context, reply),
    await chooseEngine(settings),
  ];
  const calls = store.modelCalls.logFor({ projectId, jobId: `chat.${mark}`, userId });

  const output = new AguiStream(reply, { threadId, runId });
  await takeTurn({
    api,
    output,
    thread: new Thread(api, { thread: mark, turn: request.id }),
    project,
    state: { ...kept, projectId },
    projectIsFixed: (request.query.projectId ?? asked) !== undefined,
    options,
    origins: settings.MAESTROSMITH_ALLOWED_TARGETS,
    signal,
    now,
    messages: messagesOf(input),
    decisions: decisionsOf(input),
    model: speaker && { speaker, context: { signal, calls } },
  }).then(
    (confirmation) => output.finish(confirmation),
    (error: unknown) => output.fail(faultOf(error, request, signal)),
  );
}
