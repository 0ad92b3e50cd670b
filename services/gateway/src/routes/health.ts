import { QUEUE_SERVICE } from '@maestrosmith/contracts';
import { RUNNER_LEASE, unreachableStores } from '@maestrosmith/jobs';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';

const readinessSchema = z.object({
  status: z.enum(['ready', 'unavailable']),
  unreachable: z.array(z.string()),
  workers: z
    .record(z.string(), z.boolean())
    .describe('Whether each worker is alive. The gateway is ready without them.'),
  deviceRunner: z.boolean().describe('Whether one is alive. /api/maestro/devices lists what they have.'),
});

export function healthRoutes(app: App, context: GatewayContext): void {
  const open = { tags: ['Operations'], security: [] };
  const alive = { 200: z.object({ status: z.literal('healthy'), timestamp: z.string() }) };
  for (const path of ['/healthz', '/health']) {
    app.get(
      path,
      { logLevel: 'warn', schema: { ...open, summary: 'The process is alive', response: alive } },
      async () => ({
        status: 'healthy' as const,
        timestamp: context.now().toISOString(),
      }),
    );
  }

  app.get(
    '/readyz',
    {
      logLevel: 'warn',
      schema: { ...open, summary: 'The stores answer', response: { 200: readinessSchema, 503: readinessSchema } },
    },
    async (_request, reply) => {
      const unreachable = await unreachableStores(context);
      const ready = unreachable.length === 0;
      const served = ready ? await context.store.workerLeases.servedQueues() : [];
      const workers = Object.fromEntries(
        Object.entries(QUEUE_SERVICE).map(([queue, service]) => [service, served.includes(queue)]),
      );
      const deviceRunner = served.includes(RUNNER_LEASE);
      return reply
        .code(ready ? 200 : 503)
        .send({ status: ready ? 'ready' : 'unavailable', unreachable, workers, deviceRunner });
    },
  );
}
