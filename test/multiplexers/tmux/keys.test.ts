import { expect, test } from 'vitest';
import { FakeAgent } from '../../helpers/fake-agent.ts';
import { createScene } from '../../helpers/scene.ts';
import type { Tmux } from '../../helpers/tmux.ts';
import { openTmux } from './open.ts';

const binding = async (tmux: Tmux, key: string) =>
  (await tmux.run('list-keys', '-T', 'prefix')).split('\n').find((line) => line.match(/prefix +(\S+)/)![1] === key) ??
  '';

test('a key that the user has bound is never taken', async () => {
  const { tmux } = await openTmux('bind T clock-mode');
  expect(await binding(tmux, 'T')).toContain('clock-mode');
  expect(await binding(tmux, 'A')).toContain('launcher ui');
});

test('nor is one that the user takes over while the server is being set up again', async () => {
  const { sandbox, tmux } = await createScene();
  // This hook runs just after we have listed the keys.
  await tmux.run('set-hook', '-g', 'after-list-keys', 'if -F "#{hook_flag_N}" { bind A clock-mode }');
  await sandbox.watch(tmux.env());
  expect(await binding(tmux, 'A')).toContain('clock-mode');
});

test('nor is one that the option spells another way', async () => {
  const { tmux } = await openTmux('bind C-g clock-mode\nset -g @alera-regenerate-key ^g');
  expect(await binding(tmux, 'C-g')).toContain('clock-mode');
});

test("the user's own bindings of our launcher stay, also after an uninstall", async () => {
  const own = 'display-popup -E "~/.local/share/alera-titles/launcher ui"';
  const { sandbox, tmux } = await createScene({ config: `bind U ${own}\nbind T ${own}` });
  const keys = () => Promise.all(['U', 'T', 'A'].map(async (key) => /launcher ui/.test(await binding(tmux, key))));
  expect(await keys()).toEqual([true, true, true]);
  await sandbox.cli(['uninstall']);
  expect(await keys()).toEqual([true, true, false]);
});

test('options move or remove our keys', async () => {
  const { tmux, server } = await openTmux();
  await tmux.run('set', '-g', '@alera-regenerate-key', 'M-t', ';', 'set', '-g', '@alera-ui-key', 'none');
  await server.prepare();
  expect([await binding(tmux, await tmux.regenerateKey()), await binding(tmux, 'A')]).toEqual(['', '']);
  expect(await binding(tmux, 'M-t')).toContain('regenerate');
});

test('prefix T says that it is working, then shows the title or the cause', async () => {
  const { tmux, provider, titledAgent } = await createScene();
  await titledAgent('First title', '%0');
  const client = await tmux.attach();
  provider.reply('Second title');
  provider.hold();
  await client.keys('C-b', await tmux.regenerateKey());
  await expect.poll(client.screen).toContain('Generating title…');
  provider.release();
  await expect.poll(client.screen).toContain('Title: Second title');
  expect(await tmux.windowName('%0')).toBe('Second title');

  provider.reply('');
  await client.keys('C-b', await tmux.regenerateKey());
  await expect.poll(client.screen).toContain('No new title: provider claude failed: its reply was not a title');
  expect(await tmux.format('%0', '#{window_name}/#{pane_in_mode}')).toBe('Second title/0');
});

test('prefix T works where the paths hold spaces, quotes and hashes', async () => {
  const { sandbox, tmux } = await createScene();
  await sandbox.cli(['stop']);
  sandbox.env.XDG_DATA_HOME = `${sandbox.home}/it's a #{pane_id} $x "folder"`;
  await sandbox.watch(tmux.env());
  const agent = await FakeAgent.launch(tmux, '%0');
  await agent.start('resume');
  await agent.print('Redesign the slow dashboard page');
  await (await tmux.attach()).keys('C-b', await tmux.regenerateKey());
  await expect.poll(() => tmux.windowName('%0')).toBe('Model title');
});
