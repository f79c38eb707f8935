import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';
import { openUi, viewer } from './scene.ts';

async function attachedScene() {
  const scene = await createScene();
  const { tmux, titledAgent } = scene;
  const login = await titledAgent('Fix login loop');
  const cart = await titledAgent('Add offline cart');
  const infra = await tmux.run('new-session', '-d', '-s', 'infra', '-P', '-F', '#{pane_id}');
  const database = await titledAgent('Upgrade Postgres', infra);
  const client = await tmux.attach();
  // tmux 3.2a gives a new server's first window 80x24, whatever is asked.
  await client.outer.run('resize-window', '-x', '120', '-y', '40');
  await tmux.run('switch-client', '-t', '%0');
  const isAt = (panes: string) => expect.poll(() => tmux.run('list-clients', '-F', '#{pane_id}')).toBe(panes);
  return { ...scene, login, cart, database, isAt, ui: viewer(client.screen, client.keys) };
}

test('prefix A lists agents by workspace with a preview; a search and Enter jump there and close the popup', async () => {
  const { ui, database, cart, isAt } = await attachedScene();
  await database.print('Running pg_upgrade --check');
  await cart.event('Stop');
  await ui.keys('C-b', 'A');
  await ui.shows(
    /infra ─.*\n.*● working +claude +Upgrade Postgres +project +now.*\n.*\n.*work ─.*\n.*Fix login loop.*\n.*○ idle.*cart/,
  );
  await ui.shows('│ Running pg_upgrade --check');
  await database.print('Clusters are compatible');
  await ui.shows('│ Clusters are compatible');

  await ui.keys('/', 'zzz');
  await ui.shows('No agent matches.');
  await ui.keys('Enter', 'C-u', 'oflin');
  await ui.selects('Add offline cart');
  await ui.lacks('Upgrade Postgres');
  await ui.keys('Enter');
  await isAt(cart.pane);
  await ui.lacks('Agents');
});

test('a jump moves the client that opened the popup, though another was used since', async () => {
  const { tmux, ui, database } = await attachedScene();
  const desktop = await tmux.attach({ columns: 100 });
  await tmux.run('new-session', '-d', '-s', 'desk');
  const [, name = ''] = (await tmux.run('list-clients', '-F', '#{client_name}')).split('\n');
  await tmux.run('switch-client', '-c', name, '-t', 'desk');
  await ui.keys('C-b', 'A');
  await ui.shows('Upgrade Postgres');
  await desktop.keys('typed');
  await expect.poll(desktop.screen).toContain('typed');
  await ui.keys('/Postgres', 'Enter');
  const sessions = () => tmux.run('list-clients', '-F', '#{session_name}');
  await expect.poll(sessions).toBe(`${await tmux.format(database.pane, '#{session_name}')}\ndesk`);
});

test('keys typed before the first frame count, and the popup opens on the agent that the user is in', async () => {
  const { ui, database, cart, isAt } = await attachedScene();
  await ui.keys('C-b', 'A');
  await ui.shows('┌');
  await ui.keys('/cart', 'Enter');
  await isAt(cart.pane);
  await ui.lacks('┌');
  await ui.keys('C-b', 'A');
  await ui.selects('Add offline cart');
  await ui.keys('k', 'Up', 'Enter');
  await isAt(database.pane);
});

test('n goes to the longest wait and then on; Tab only selects', async () => {
  const { ui, login, database, isAt, tab } = await attachedScene();
  for (const agent of [login, database]) {
    await agent.event('PermissionRequest', { tool_name: 'Bash' });
    await tab(agent.pane);
  }
  for (const { pane } of [login, database, login]) {
    await ui.keys('C-b', 'A');
    await ui.shows('◆ 2 waiting');
    await ui.keys('n');
    await isAt(pane);
    await ui.lacks('┌');
  }
  await ui.keys('C-b', 'A');
  await ui.selects('Fix login loop');
  await ui.keys('Tab');
  await ui.selects('Upgrade Postgres');
  await ui.keys('Escape');
  await ui.lacks('Agents');
  await isAt(login.pane);
});

test('with two clients, the jump moves the one that opened the popup', async () => {
  const { tmux, ui, login, cart, isAt } = await attachedScene();
  await tmux.attach({ columns: 44, rows: 24 });
  await tmux.run('switch-client', '-t', 'infra');
  const [, phoneAt] = (await tmux.run('list-clients', '-F', '#{pane_id}')).split('\n');
  for (const [query, { pane }] of [
    ['login', login],
    ['cart', cart],
  ] as const) {
    await ui.keys('C-b', 'A');
    await ui.shows('Help');
    await ui.keys('/', query, 'Enter');
    await isAt(`${pane}\n${phoneAt}`);
    await ui.lacks('┌');
  }
});

test('the sidebar stays after a jump and an Esc, and q gives the shell its screen back', async () => {
  const { tmux, cart, isAt } = await attachedScene();
  const sidebar = await openUi(tmux, { columns: 28, args: '--sidebar' });
  await sidebar.shows(/Fix login loop\n +claude · project +now/);
  await sidebar.keys('G', 'Enter');
  await isAt(cart.pane);
  await sidebar.keys('Escape');
  await sidebar.keys('Up');
  await sidebar.selects('Fix login loop');
  await sidebar.keys('?');
  await sidebar.shows(/Help[^]*Rename/);
  await sidebar.keys('q', 'q');
  await sidebar.shows(/^ended 0/m);
  expect(await tmux.format(sidebar.pane, '#{alternate_on} #{cursor_flag} #{wrap_flag}')).toBe('0 1 1');
});

test('the empty list says what to do, and fills by itself', async () => {
  const { tmux, titledAgent } = await createScene();
  const ui = await openUi(tmux, { env: 'CI=true DEV=true' });
  await ui.shows(/No agents yet[^]*Start a coding agent[^]*alera-titles doctor/);
  await ui.keys('j', 'Enter', 'r', 'e', 'x', 'a', 'n');
  await ui.shows('No agent is waiting');
  const agent = await titledAgent('Fix login loop');
  await ui.selects('Fix login loop');
  await agent.kill();
  await ui.shows('No agents yet');
});

test('an agent that ran before any hook is listed', async () => {
  const { tmux } = await createScene();
  await FakeAgent.launch(tmux, await tmux.newWindow());
  await (await openUi(tmux)).selects(/claude +untitled/);
});

test('a killed watcher is started again; a stopped one is waited for', async () => {
  const { sandbox, tmux, titledAgent } = await createScene();
  const { pane } = await titledAgent('Fix login loop');
  const ui = await openUi(tmux);
  await sandbox.killWatcher();
  await expect.poll(() => sandbox.watcherPid()).toBeDefined();
  await tmux.cli(pane, 'rename', 'After the crash');
  await ui.selects('After the crash');

  await sandbox.cli(['stop']);
  await ui.shows('the watcher is stopped; start it with `alera-titles watch --daemon`');
  const late = await openUi(tmux, { ready: 'the watcher is stopped' });
  expect(await sandbox.watcherPid()).toBeUndefined();
  await sandbox.watch(tmux.env());
  await tmux.cli(pane, 'rename', 'After the stop');
  for (const each of [ui, late]) {
    await each.selects('After the stop');
    await each.lacks('stopped');
  }
});

test('with no terminal, one line points to list', async () => {
  const { exitCode, stdout, stderr } = await createSandbox().cli(['ui']);
  expect({ exitCode, stdout }).toEqual({ exitCode: 1, stdout: '' });
  expect(stderr).toMatch(/^[^\n]*terminal[^\n]*`alera-titles list`[^\n]*$/);
});
