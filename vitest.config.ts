import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    // Real agent CLIs and package installs have commands of their own.
    exclude: ['test/real-agents/**', 'test/install-routes/**'],
    globalSetup: 'test/helpers/tools.ts',
    // The tests mostly wait for other processes.
    maxWorkers: 3,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000, interval: 20 } },
  },
});
