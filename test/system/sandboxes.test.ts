import { expect, test } from 'vitest';
import { hasSandboxTerminal } from '../../src/system/sandboxes.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { seesProc } from '../helpers/without-proc.ts';

test.runIf(seesProc)('a process that keeps redirecting its input is never taken for one in a sandbox', async () => {
  const tmux = await Tmux.start(createSandbox());
  const pane = await tmux.newWindow('echo looping; while :; do read -r _ </dev/null; done');
  await expect.poll(() => tmux.screen(pane)).toContain('looping');
  const [pid, tty] = (await tmux.format(pane, '#{pane_pid} #{pane_tty}')).split(' ');
  const looks = Array.from({ length: 5000 }, () => hasSandboxTerminal({ pid: Number(pid), tty }));
  expect(looks.filter(Boolean)).toHaveLength(0);
});
