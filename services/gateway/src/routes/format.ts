import { commandReference, configJsonSchema, flowJsonSchema } from '@maestrosmith/flow';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { whileConnected } from '../job-requests.ts';
import { data } from '../openapi.ts';
import { runTask } from '../tasks/index.ts';
import { requestSchema, verdictSchema } from '../tasks/validation.ts';

const tags = ['Flows'];
const commandSchema = z.object({
  name: z.string(),
  description: z.string(),
  example: z.string(),
  keys: z.array(z.string()),
});

/** Routes that answer from the Maestro format itself, with no job. */
export function formatRoutes(app: App, context: GatewayContext): void {
  app.post(
    '/maestro/validate',
    {
      schema: {
        tags,
        summary: 'Check a flow, and its selectors against the registry',
        description: 'An invalid flow answers 200 with valid false.',
        body: requestSchema,
        response: { 200: data(verdictSchema) },
      },
    },
    async ({ body }, reply) => {
      const terms = { doing: 'Checking this flow', signal: whileConnected(context, reply) };
      return { data: await runTask(context, 'validate', body, terms) };
    },
  );

  app.get(
    '/maestro/commands',
    { schema: { tags, summary: "Maestro's commands", response: { 200: data(z.array(commandSchema)) } } },
    async () => ({ data: commandReference() }),
  );
}

/** Open to all, as editors cannot sign in. */
export function schemaRoutes(app: App): void {
  const open = { tags, security: [] };
  app.get('/schemas/flow.json', { schema: { ...open, summary: 'The JSON Schema of a flow' } }, flowJsonSchema);
  app.get('/schemas/config.json', { schema: { ...open, summary: "That of a workspace's config" } }, configJsonSchema);
}
