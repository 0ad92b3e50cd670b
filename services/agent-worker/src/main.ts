import { setFlagsFromString } from 'node:v8';
import { runService } from '@maestrosmith/queue';
import { startAgentWorker } from './index.ts';

// On a big machine V8 lets the heap grow to four times what is in use, and a batch's garbage soon fills that.
setFlagsFromString('--heap-growing-percent=30');

await runService(startAgentWorker);
