import { join } from 'node:path';
import { readJson } from '../../../src/agents/shared/config-files.ts';
import { processes } from '../../../src/system/processes.ts';
import { until } from '../../helpers/wait.ts';
import type { RealCli } from '../real-cli.ts';
import opencode from './opencode.ts';

export default {
  ...opencode,
  command: 'opencode2',
  package: '@opencode/cli',
  version: '2.2.5',
  program: `@opencode/cli-${process.platform}-${process.arch}/bin/opencode`,
  configure(sandbox, model) {
    // The shared service outlives every pane.
    sandbox.onDispose(async () => {
      const { pid } = readJson(join(sandbox.home, '.local/state/opencode/service.json'));
      if (typeof pid !== 'number' || processes.environment(pid)?.HOME !== sandbox.home) return;
      process.kill(pid, 'SIGKILL');
      await until('the service to end', () => !processes.inspect(pid));
    });
    return opencode.configure(sandbox, model);
  },
} satisfies RealCli;
