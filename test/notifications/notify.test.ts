import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createScene } from '../helpers/scene.ts';

const HOSTILE = `-u <b>"a" $(touch ran) \`touch ran\`; 'b' \\n`;

async function notifyingScene(settings: object) {
  const scene = await createScene();
  const { sandbox } = scene;
  for (const [key, value] of Object.entries(settings)) await sandbox.cli(['config', 'set', key, value]);
  const client = await scene.tmux.attach();
  const told = () => (existsSync(`${sandbox.home}/told`) ? readFileSync(`${sandbox.home}/told`, 'utf8') : '');
  return { ...scene, client, told };
}

test('the command runs once for each wait and each finished turn, and never for a pane in view', async () => {
  const notifyCommand = `printf '%s\\n' "$ALERA_AGENT $ALERA_STATE [$ALERA_TITLE] $(cat)" >> told`;
  const { sandbox, tmux, tab, told, titledAgent } = await notifyingScene({ notify: 'command', notifyCommand });
  const [inView, away] = [await titledAgent('In view', '%0'), await titledAgent('Login loop')];
  await tmux.cli(away.pane, 'rename', '--', HOSTILE);
  for (const event of ['PermissionRequest', 'PostToolUse', 'Stop']) await inView.event(event);
  for (const event of ['PermissionRequest', 'PermissionRequest']) await away.event(event);
  await expect.poll(told).toContain('waiting');
  for (const event of ['PostToolUse', 'Stop', 'Stop']) await away.event(event);
  const { title } = (await tab(away.pane))!;
  await expect
    .poll(told)
    .toBe(`claude waiting [${title}] ${title}: waiting for you\nclaude idle [${title}] ${title}: finished\n`);
  expect(title).toContain('$(touch ran)');
  expect(existsSync(`${sandbox.home}/ran`)).toBe(false);
});

test.each([
  ['notify-send', '--app-name=alera-titles'],
  ['osascript', 'end run'],
])('a desktop notification gives %s the title as one argument, after the options', async (program, lastOption) => {
  const { sandbox, tmux, tab, told, titledAgent } = await notifyingScene({ notify: 'desktop' });
  // On a Mac the real osascript would win over a stand-in notify-send.
  const standIn = `#!/bin/sh\nprintf '%s\\n' "$@" > told\n`;
  for (const name of [program, ...(process.platform === 'darwin' ? ['osascript'] : [])])
    sandbox.write(`${sandbox.bin}/${name}`, standIn, 0o755);
  const agent = await titledAgent('Login loop');
  await tmux.cli(agent.pane, 'rename', '--', HOSTILE);
  await agent.event('Stop');
  const before = process.platform === 'darwin' ? 'end run' : lastOption;
  await expect.poll(told).toContain(`${before}\n--\n${(await tab(agent.pane))!.title}: finished\n`);
});

test('the bell rings in a client that shows another session, and its status line names the title', async () => {
  const { tmux, client, titledAgent } = await notifyingScene({ notify: 'bell' });
  await client.outer.run('set-hook', '-g', 'alert-bell', 'set -g @rang yes');
  await client.outer.run('new-window');
  const agent = await titledAgent('Login loop', await tmux.run('new-session', '-dPF', '#{pane_id}'));
  await agent.event('PermissionRequest');
  await expect.poll(() => client.outer.format('%0', '#{@rang}')).toBe('yes');
  await expect.poll(client.screen).toContain('Login loop: waiting for you');
});

test('doctor names a notification that cannot be sent', async () => {
  const { tmux, titledAgent, sandbox } = await notifyingScene({ notify: 'command' });
  const doctor = async () => (await tmux.cli('%0', 'doctor', '--no-provider')).stdout;
  expect(await doctor()).toContain('problem notify: notifyCommand is empty');
  await sandbox.cli(['config', 'set', 'notifyCommand', 'exit 3']);
  await (await titledAgent('Login loop')).event('Stop');
  await expect.poll(doctor).toContain('cannot notify: the program failed (exit code 3)');
});
