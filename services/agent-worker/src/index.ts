import { type Backbone, type Service, Shutdown, startWorker, withChildren } from '@maestrosmith/queue';
import { estimate } from './batch/estimate.ts';
import { startBatches } from './batch/index.ts';
import { diagnose } from './diagnose.ts';
import { edit } from './edit.ts';
import { generate, verify } from './generate.ts';
import { heal } from './heal.ts';

export async function startAgentWorker(backbone: Backbone): Promise<Service> {
  const logger = backbone.logger.child({ service: 'agent-worker' });
  const shutdown = new Shutdown();
  const onText = { generate: generate(backbone), edit: edit(backbone), estimate: estimate(backbone) };
  const onApp = {
    generate: withChildren(backbone, verify(backbone), shutdown.signal),
    diagnose: withChildren(backbone, diagnose(backbone), shutdown.signal),
    heal: withChildren(backbone, heal(backbone), shutdown.signal),
  };
  const workers: Service[] = [];
  const closeAll = (): Promise<void[]> => Promise.all(workers.map((worker) => worker.close()));
  try {
    workers.push(await startWorker(backbone, 'generate', onText, logger));
    workers.push(await startWorker(backbone, 'live', onApp, logger));
    workers.push(await startBatches(backbone, logger));
  } catch (error) {
    await closeAll();
    throw error;
  }
  logger.info('agent-worker ready');
  return { close: () => shutdown.during(closeAll) };
}
