import {
  deviceOf,
  editedFlowSchema,
  editRequestSchema,
  generatedFlowSchema,
  generateRequestSchema,
  keptSchema,
  usageSchema,
} from '@maestrosmith/contracts';
import { sealEnv } from '@maestrosmith/jobs';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { acceptedSchema, answerWithJob, jobHeadersSchema } from '../job-requests.ts';
import { withReworded } from '../rewording.ts';
import { checkAgainstRunners } from '../run-checks.ts';

const tags = ['Flows'];

function withUsageBeside<Result extends { usage: unknown }>({
  usage,
  ...rest
}: Result): { data: Omit<Result, 'usage'>; usage: Result['usage'] } {
  return { data: rest, usage };
}

export function flowRoutes(app: App, context: GatewayContext): void {
  app.post(
    '/maestro/generate',
    {
      schema: {
        tags,
        summary: 'Turn a test case or a description into a flow, and store it as a script',
        headers: jobHeadersSchema,
        body: generateRequestSchema,
        response: {
          200: z.object({
            data: generatedFlowSchema.extend({
              scriptId: z.string(),
              kept: keptSchema.optional(),
              offer: generatedFlowSchema.optional().describe('With "kept": what was made, and not stored'),
            }),
            usage: usageSchema,
          }),
          202: acceptedSchema,
        },
      },
    },
    async (request, reply) => {
      const { env = {}, ...input } = await withReworded(context, request.body, request.userId);
      const { target, options } = input;
      const order = { kind: 'generate' as const, projectId: options.projectId, input };
      if (!target) return answerWithJob(context, request, reply, order, withUsageBeside);
      checkAgainstRunners({ target, executor: 'builtin' }, [], await context.store.workerLeases.offers());
      const { envHash, sealedEnv } = sealEnv(context.vault, order.projectId, env);
      const verifying = { ...order, input: { ...input, envHash }, sealedEnv, needs: deviceOf(target) };
      return answerWithJob(context, request, reply, verifying, withUsageBeside);
    },
  );

  app.post(
    '/maestro/edit',
    {
      schema: {
        tags,
        summary: 'Change a flow as an instruction says',
        headers: jobHeadersSchema,
        body: editRequestSchema,
        response: {
          200: z.object({ data: editedFlowSchema.extend({ scriptId: z.string().optional() }), usage: usageSchema }),
          202: acceptedSchema,
        },
      },
    },
    (request, reply) => {
      const input = request.body;
      return answerWithJob(
        context,
        request,
        reply,
        { kind: 'edit', projectId: input.projectId, input },
        withUsageBeside,
      );
    },
  );
}
