import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { hasPipedInput, inputByLsof, inputByProc } from '../../src/system/piped-input.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';

test.for([
  { route: '/proc', inputOf: inputByProc, available: existsSync('/proc/self/fd') },
  { route: 'lsof', inputOf: inputByLsof, available: which.sync('lsof', { nothrow: true }) !== null },
])('$route tells a terminal from a pipe', async ({ inputOf, available }, { skip }) => {
  skip(!available);
  const tmux = await Tmux.start(createSandbox());
  const [pid, tty] = (await tmux.format('%0', '#{pane_pid} #{pane_tty}')).split(' ');
  await expect.poll(() => tmux.screen('%0')).toMatch(/\S/);
  const piped = spawn('cat');
  onTestFinished(() => void piped.kill());
  expect(inputOf(Number(pid))).toBe(tty);
  expect(hasPipedInput(Number(pid), inputOf)).toBe(false);
  expect(hasPipedInput(piped.pid!, inputOf)).toBe(true);
});
