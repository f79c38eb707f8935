import { expect, test } from 'vitest';
import { CLI } from '../helpers/sandbox.ts';
import { attachedScene } from './scene.ts';

async function sidebarScene() {
  const scene = await attachedScene('set -g mouse on');
  const places = async () =>
    (await scene.tmux.run('list-panes', '-a', '-F', '#S:#I #{pane_left} #{pane_width}')).split('\n');
  /** Every pane of 28 columns, with its window and its left edge. */
  const sidebars = (...wanted: string[]) =>
    expect.poll(async () => (await places()).flatMap((place) => /^(.*) 28$/.exec(place)?.[1] ?? [])).toEqual(wanted);
  return { ...scene, sidebars };
}

test('prefix S toggles a sidebar that follows a key, a click and prefix N', async () => {
  const { tmux, ui, login, cart, database, isAt, tab, sidebars } = await sidebarScene();
  await ui.keys('C-b', 'S');
  await ui.shows('Help');
  await sidebars('work:0 0');
  await ui.keys('G', 'Enter');
  await isAt(cart.pane);
  await sidebars('work:2 0');

  // tmux tells a moved pane of its new height only after a moment.
  await ui.click('Upgrade Postgres', /^ Agents[^]*Help.*\n\[work\]/);
  await isAt(database.pane);
  await sidebars('infra:0 0');

  await login.event('PermissionRequest', { tool_name: 'Bash' });
  await tab(login.pane);
  await ui.keys('C-b', 'N');
  await isAt(login.pane);
  await sidebars('work:1 0');

  await tmux.run('select-window', '-t', 'work:0');
  await ui.keys('C-b', 'S');
  await sidebars('work:0 0');
  await ui.keys('C-b', 'S');
  await sidebars();
  expect(await tmux.run('list-panes', '-a', '-F', 'x')).toBe('x\nx\nx\nx');
});

test('a sidebar started from a shell follows too, on its own side, and the toggle leaves that shell alone', async () => {
  const { tmux, ui, cart, isAt, sidebars } = await sidebarScene();
  await tmux.run('resize-window', '-t', '%0', '-x', '120');
  const pane = await tmux.run('split-window', '-h', '-l', '28', '-t', '%0', '-P', '-F', '#{pane_id}');
  await tmux.type(pane, `node ${CLI} ui --sidebar`);
  await ui.shows('Help');
  await ui.keys('G', 'Enter');
  await isAt(cart.pane);
  await sidebars('work:2 92');
  await ui.keys('C-b', 'S');
  await expect.poll(() => tmux.format(cart.pane, '#{window_panes}')).toBe('3');
});

test('a sidebar neither gets nor passes on the keys of synchronized panes', async () => {
  const { tmux, ui, sidebars } = await sidebarScene();
  await ui.keys('C-b', 'S');
  await ui.shows('Help');
  const sidebar = await tmux.format('work:0', '#{pane_id}');
  await tmux.run('set', '-w', '-t', '%0', 'synchronize-panes', 'on');
  await tmux.keys(sidebar, 'G');
  await ui.selects('Add offline cart');

  await tmux.type('%0', 'echo "quit"ted');
  await expect.poll(() => tmux.screen('%0')).toContain('quitted');
  await tmux.keys(sidebar, 'k');
  await ui.selects('Fix login loop');
  await sidebars('work:0 0');
});

test('q closes a sidebar under remain-on-exit', async () => {
  const { tmux, ui, sidebars } = await sidebarScene();
  await tmux.run('set', '-gw', 'remain-on-exit', 'on');
  await ui.keys('C-b', 'S');
  await ui.shows('Help');
  await ui.keys('q');
  await sidebars();
});
