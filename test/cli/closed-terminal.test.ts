import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI } from '../helpers/sandbox.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';

/** Outlives its terminal to note how the command ended. A user's shell passes the hangup on; a wrapper may not. */
const PARENT = `
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
const [hangup, ...command] = process.argv.slice(2);
const child = spawn(process.execPath, command, { stdio: 'inherit' });
process.on('SIGHUP', () => hangup === 'passed on' && child.kill('SIGHUP'));
child.on('exit', (code, signal) => {
  writeFileSync('ended', String(signal ?? code));
  process.kill(process.pid, 'SIGKILL');
});`;

async function closePaneOf(command: string, shows: string, hangup: string) {
  const sandbox = createSandbox();
  sandbox.write(join(sandbox.bin, 'chat'), '#!/bin/sh\necho Ask me; exec tail -f /dev/null\n', 0o700);
  sandbox.configure({ profiles: { p: { command: 'chat' } } });
  const tmux = await Tmux.start(sandbox);
  const parent = sandbox.write('parent.mjs', PARENT);
  const pane = await tmux.newWindow(process.execPath, parent, hangup, CLI, ...command.split(' '));
  await until('the command', async () => (await tmux.screen(pane)).includes(shows));
  await tmux.run('kill-pane', '-t', pane);
  const file = join(sandbox.project, 'ended');
  return { sandbox, ended: await until('its end', () => existsSync(file) && readFileSync(file, 'utf8')) };
}

test.each([
  { command: 'ui', shows: 'Help', hangup: 'passed on', code: '0' },
  { command: 'ui', shows: 'Help', hangup: 'kept', code: '0' },
  { command: 'launch p', shows: 'Ask me', hangup: 'passed on', code: '129' },
  { command: 'setup', shows: 'Y/n', hangup: 'kept', code: '1' },
])('$command ends without a crash when its pane closes, with the hangup $hangup', async (each) => {
  expect((await closePaneOf(each.command, each.shows, each.hangup)).ended).toBe(each.code);
});

test('watch ends without a crash when its pane closes, and frees its socket', async () => {
  const { sandbox, ended } = await closePaneOf('watch', 'No hooks are installed', 'passed on');
  expect(ended).toBe('0');
  expect(existsSync(sandbox.state.socket)).toBe(false);
});
