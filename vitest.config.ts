import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const TESTS = '{libs,services,apps,tools}/*/test/**';
const SYSTEM = `${TESTS}/*.system.test.ts`;
const FULL = `${TESTS}/*.full.test.ts`;
const globalSetup = 'libs/testing/src/global-setup.ts';
const shared = {
  // Limits for a hung test on a busy machine. No test measures time.
  testTimeout: 120_000,
  hookTimeout: 180_000,
  // Loading the product takes seconds, so a worker keeps its modules from one file to the next.
  isolate: false,
  // Tests reach only loopback, and reading extra certificates triples the cost of starting a stand-in program.
  // Chromium's sandbox cannot start in most containers, and its pages are the tests' own.
  env: { NODE_EXTRA_CA_CERTS: '', MAESTROSMITH_CHROMIUM_SANDBOX: 'false' },
};

export default defineConfig({
  test: {
    // One more than the cores, as a test often waits for a browser or a queue.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    projects: [
      { test: { ...shared, name: 'unit', include: [`${TESTS}/*.test.ts`], exclude: [SYSTEM, FULL] } },
      { test: { ...shared, name: 'system', include: [SYSTEM], globalSetup } },
      { test: { ...shared, name: 'full', include: [FULL], globalSetup, testTimeout: 400_000 } },
    ],
  },
});
