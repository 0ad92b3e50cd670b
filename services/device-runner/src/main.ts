import { runService } from '@maestrosmith/queue';
import { startDeviceRunner } from './index.ts';

await runService((backbone) => startDeviceRunner(backbone, { env: process.env }));
