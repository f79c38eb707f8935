import { defineConfig } from 'vitest/config';
import { shared } from '../../vitest.config.ts';

export default defineConfig({
  test: {
    ...shared,
    include: ['test/real-agents/*.test.ts'],
    // Agent CLIs are heavy, and slow to start on a busy machine.
    fileParallelism: false,
    testTimeout: 600_000,
  },
});
