import { runService } from '@maestrosmith/jobs';
import { startRegistryWorker } from './index.ts';

await runService(startRegistryWorker);
