import type { Infrastructure } from '@maestrosmith/jobs';
import type { Service } from '@maestrosmith/queue';
import type { Logger } from 'pino';
import { doCase } from './case.ts';
import { BatchesInHand } from './in-hand.ts';
import { ModelGate } from './model-gate.ts';
import { takeParentTurn } from './parent.ts';
import { type BatchHandlers, startBatchWorkers } from './queues.ts';

export async function startBatches(infrastructure: Infrastructure, logger: Logger): Promise<Service> {
  const inHand = new BatchesInHand(infrastructure, logger);
  const gate = new ModelGate(infrastructure);
  const handlers: BatchHandlers = {
    turn: (id, own) => takeParentTurn(infrastructure, inHand, id, own),
    doCase: (ref, own) => doCase({ infrastructure, inHand, gate }, ref, own),
  };
  const workers = await startBatchWorkers(infrastructure, handlers, logger).catch(async (error: unknown) => {
    await inHand.close();
    throw error;
  });
  return { close: async () => void (await Promise.all([workers.close(), inHand.close()])) };
}
