import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

export default defineConfig({
  test: {
    ...base.test,
    include: ['test/real-agents/*.test.ts'],
    exclude: [],
    // Agent CLIs are heavy, and slow to start on a busy machine.
    fileParallelism: false,
    testTimeout: 600_000,
  },
});
