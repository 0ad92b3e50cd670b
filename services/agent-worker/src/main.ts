import { runService } from '@maestrosmith/queue';
import { startAgentWorker } from './index.ts';

await runService(startAgentWorker);
