import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { seesProc } from '../helpers/without-proc.ts';

test.each(['a command', 'the watcher'])('%s gets the description of a process in a pane', async (asker) => {
  const sandbox = createSandbox();
  vi.stubEnv('ALERA_TITLES_SYSTEM_ROOT', sandbox.system?.root);
  vi.resetModules();
  const { processes } = await import('../../src/system/processes.ts');
  const tmux = await Tmux.start(sandbox);
  const agent = await FakeAgent.launch(tmux, '%0', {
    name: 'odd)  náme',
    args: ['--flag'],
    env: { ACCOUNT: 'two words' },
  });
  if (asker === 'the watcher') expect(await processes.refresh()).toBe(true);
  const [tty, shell] = (await tmux.format('%0', '#{pane_tty} #{pane_pid}')).split(' ');
  const info = processes.inspect(agent.pid);
  expect(info).toMatchObject({ pid: agent.pid, parent: Number(shell), group: agent.pid, foreground: agent.pid, tty });
  expect(info?.argv).toEqual(['/bin/sh', join(agent.folder, 'odd)  náme'), '--flag']);
  // Without /proc, an environment that was not handed over is not guessed at.
  expect(processes.environment(agent.pid)?.ACCOUNT).toBe(seesProc ? 'two words' : undefined);
  expect(processes.inForeground().filter((process) => process.tty === tty)).toEqual([info]);
  expect(processes.inspect(tmux.pid)?.tty).toBe('');
  await agent.kill();
  await expect.poll(() => processes.inspect(agent.pid)).toBeUndefined();
  expect(processes.environment(agent.pid)).toBeUndefined();
});
