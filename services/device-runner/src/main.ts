import { runService } from '@maestrosmith/jobs';
import { startDeviceRunner } from './index.ts';

await runService((infrastructure) => startDeviceRunner(infrastructure, { env: process.env }));
