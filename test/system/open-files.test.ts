import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';

test('it tells a terminal from a pipe, and knows a folder of any name', async () => {
  const sandbox = createSandbox();
  vi.stubEnv('ALERA_TITLES_SYSTEM_ROOT', sandbox.system?.root);
  vi.resetModules();
  const { hasPipedInput, lookAtOpenFiles, workingFolderOf } = await import('../../src/system/open-files.ts');
  const tmux = await Tmux.start(sandbox);
  const shell = Number(await tmux.format('%0', '#{pane_pid}'));
  await expect.poll(() => tmux.screen('%0')).toMatch(/\S/);
  const cwd = join(sandbox.home, 'Über 注文');
  mkdirSync(cwd);
  const piped = spawn('cat', { cwd });
  onTestFinished(() => void piped.kill());
  await lookAtOpenFiles(shell, piped.pid!);
  expect([hasPipedInput(shell), hasPipedInput(piped.pid!)]).toEqual([false, true]);
  expect([workingFolderOf(shell), workingFolderOf(piped.pid!)]).toEqual([sandbox.project, cwd]);
});
