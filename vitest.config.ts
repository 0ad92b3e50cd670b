import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const TESTS = '{libs,services,apps}/*/test/**';
const SYSTEM = `${TESTS}/*.system.test.ts`;
const FULL = `${TESTS}/*.full.test.ts`;
const globalSetup = 'libs/testing/src/global-setup.ts';
// Limits for a hung test on a busy machine. No test measures time.
const limits = { testTimeout: 120_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    // One more than the cores, as a test often waits for a browser or a queue.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    projects: [
      { test: { ...limits, name: 'unit', include: [`${TESTS}/*.test.ts`], exclude: [SYSTEM, FULL] } },
      { test: { ...limits, name: 'system', include: [SYSTEM], globalSetup } },
      { test: { ...limits, name: 'full', include: [FULL], globalSetup } },
    ],
  },
});
