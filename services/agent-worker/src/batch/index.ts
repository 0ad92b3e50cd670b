import { type Backbone, type BatchHandlers, type Service, startBatchWorkers } from '@maestrosmith/queue';
import type { Logger } from 'pino';
import { doCase } from './case.ts';
import { BatchesInHand } from './in-hand.ts';
import { ModelGate } from './model-gate.ts';
import { takeParentTurn } from './parent.ts';

export async function startBatches(backbone: Backbone, logger: Logger): Promise<Service> {
  const inHand = new BatchesInHand(backbone, logger);
  const gate = new ModelGate(backbone);
  const handlers: BatchHandlers = {
    turn: (id, own) => takeParentTurn(backbone, inHand, id, own),
    doCase: (ref, own) => doCase({ backbone, inHand, gate }, ref, own),
  };
  const workers = await startBatchWorkers(backbone, handlers, logger).catch(async (error: unknown) => {
    await inHand.close();
    throw error;
  });
  return { close: async () => void (await Promise.all([workers.close(), inHand.close()])) };
}
