import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{libs,services,apps}/*/test/**/*.test.ts'],
    // Limits for a hung test on a busy machine. No test measures time.
    testTimeout: 60_000,
    hookTimeout: 180_000,
  },
});
