import { defineConfig } from 'vitest/config';

const TESTS = '{libs,services,apps}/*/test/**';
// Limits for a hung test on a busy machine. No test measures time.
const limits = { testTimeout: 120_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...limits, name: 'unit', include: [`${TESTS}/*.test.ts`], exclude: ['**/*.system.test.ts'] } },
      {
        test: {
          ...limits,
          name: 'system',
          include: [`${TESTS}/*.system.test.ts`],
          globalSetup: 'libs/testing/src/global-setup.ts',
        },
      },
    ],
  },
});
