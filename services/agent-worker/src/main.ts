import { runService } from '@maestrosmith/jobs';
import { startAgentWorker } from './index.ts';

await runService(startAgentWorker);
