import { type Infrastructure, Shutdown, startWorker, withChildren } from '@maestrosmith/jobs';
import type { Service } from '@maestrosmith/queue';
import { estimate } from './batch/estimate.ts';
import { startBatches } from './batch/index.ts';
import { diagnose } from './diagnose.ts';
import { edit } from './edit.ts';
import { generate, verify } from './generate.ts';
import { heal } from './heal.ts';
import { workbench } from './workbench.ts';

export async function startAgentWorker(infrastructure: Infrastructure): Promise<Service> {
  const logger = infrastructure.logger.child({ service: 'agent-worker' });
  const shutdown = new Shutdown();
  const onText = { generate: generate(infrastructure), edit: edit(infrastructure), estimate: estimate(infrastructure) };
  const onApp = {
    generate: withChildren(infrastructure, verify(infrastructure), shutdown.signal),
    diagnose: withChildren(infrastructure, diagnose(infrastructure), shutdown.signal),
    heal: withChildren(infrastructure, heal(infrastructure), shutdown.signal),
    workbench: withChildren(infrastructure, workbench(infrastructure), shutdown.signal),
  };
  const workers: Service[] = [];
  const closeAll = (): Promise<void[]> => Promise.all(workers.map((worker) => worker.close()));
  try {
    workers.push(await startWorker(infrastructure, 'generate', onText, logger));
    workers.push(await startWorker(infrastructure, 'live', onApp, logger));
    workers.push(await startBatches(infrastructure, logger));
  } catch (error) {
    await closeAll();
    throw error;
  }
  logger.info('agent-worker ready');
  return { close: () => shutdown.during(closeAll) };
}
