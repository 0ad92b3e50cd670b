import { queueStateSchema, sessionSchema, VERSION } from '@maestrosmith/contracts';
import { z } from 'zod';
import { openRoutes } from '../access/gate.ts';
import type { App, GatewayContext } from '../context.ts';
import { data } from '../openapi.ts';
import { BOARD_PATH, dropPass, givePass } from './board-pass.ts';
import { queueStates } from './queues.ts';

const tags = ['Operations'];

export function operationRoutes(app: App, context: GatewayContext): void {
  app.get(
    '/session',
    { schema: { tags, summary: 'Checks a sign-in, and says what it may do', response: { 200: data(sessionSchema) } } },
    async (request) => ({
      data: {
        version: VERSION,
        devMode: context.settings.MAESTROSMITH_DEV_MODE,
        projectId: request.apiKey?.projectId,
        readOnly: request.apiKey?.readOnly ?? false,
        routes: openRoutes(request),
      },
    }),
  );

  app.get(
    '/queues',
    { schema: { tags, summary: 'The queues and their workers', response: { 200: data(z.array(queueStateSchema)) } } },
    async () => ({ data: await queueStates(context) }),
  );

  app.post(
    '/queues/pass',
    {
      schema: {
        tags,
        summary: 'Set a cookie that opens Bull Board for an hour',
        response: { 200: data(z.object({ address: z.string() })) },
      },
    },
    async (_request, reply) => {
      givePass(context, reply);
      return { data: { address: BOARD_PATH } };
    },
  );

  app.delete('/queues/pass', { schema: { tags, summary: 'Drop that cookie' } }, async (_request, reply) => {
    dropPass(reply);
    return reply.code(204).send();
  });
}
