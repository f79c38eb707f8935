import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { seesProc } from './test/helpers/without-proc.ts';

export const shared = {
  globalSetup: 'test/helpers/tools.ts',
  // The tests mostly wait for other processes.
  maxWorkers: 3,
  testTimeout: 60_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 15_000, interval: 20 } },
} satisfies ViteUserConfig['test'];

const all = {
  ...shared,
  name: 'all',
  include: ['test/**/*.test.{ts,tsx}'],
  // Real agent CLIs and package installs have commands of their own.
  exclude: ['test/real-agents/**', 'test/install-routes/**', ...(seesProc ? ['test/without-proc/**'] : [])],
};

/** The tests of lifecycle, placement and provider routes run a second time, by the route that macOS takes. */
const withoutProc = {
  ...shared,
  name: 'without /proc',
  env: { ALERA_TEST_WITHOUT_PROC: '1' },
  include: [
    'test/without-proc/*.test.ts',
    'test/watcher/{lifecycle,recovery,claude,generic,recorded-agents}.test.ts',
    'test/watcher/{locate,witness,events}/*.test.ts',
    'test/agents/provider-routes.test.ts',
    'test/generation/in-watcher.test.ts',
    'test/shell-hooks/hook.test.ts',
    'test/system/{processes,open-files}.test.ts',
  ],
};

export default defineConfig({
  test: { maxWorkers: shared.maxWorkers, projects: [{ test: all }, ...(seesProc ? [{ test: withoutProc }] : [])] },
});
