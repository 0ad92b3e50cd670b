import { type Backbone, type Service, Shutdown, startWorker, withChildren } from '@maestrosmith/queue';
import { diagnose } from './diagnose.ts';
import { edit } from './edit.ts';
import { generate, verify } from './generate.ts';
import { heal } from './heal.ts';

export async function startAgentWorker(backbone: Backbone): Promise<Service> {
  const logger = backbone.logger.child({ service: 'agent-worker' });
  const shutdown = new Shutdown();
  const onText = { generate: generate(backbone), edit: edit(backbone) };
  const onApp = {
    generate: withChildren(backbone, verify(backbone), shutdown.signal),
    diagnose: withChildren(backbone, diagnose(backbone), shutdown.signal),
    heal: withChildren(backbone, heal(backbone), shutdown.signal),
  };
  const text = await startWorker(backbone, 'generate', onText, logger);
  const live = await startWorker(backbone, 'live', onApp, logger).catch(async (error: unknown) => {
    await text.close();
    throw error;
  });
  logger.info('agent-worker ready');
  return { close: () => shutdown.during(() => Promise.all([text.close(), live.close()])) };
}
