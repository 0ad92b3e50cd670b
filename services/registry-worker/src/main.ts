import { runService } from '@maestrosmith/queue';
import { startRegistryWorker } from './index.ts';

await runService(startRegistryWorker);
