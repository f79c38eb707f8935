import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';
import { attachedScene, openUi } from './scene.ts';

test('prefix A lists agents by workspace with a preview; a search and Enter jump there and close the popup', async () => {
  const { ui, database, cart, isAt, tab } = await attachedScene();
  await database.print('Running pg_upgrade --check');
  await cart.event('Stop');
  await expect.poll(() => tab(cart.pane)).toMatchObject({ unseen: true });
  await ui.keys('C-b', 'A');
  await ui.shows(
    /infra ─.*\n.*● working +0 +claude +Upgrade Postgres +project +now.*\n.*\n.*work ─.*\n.*Fix login loop.*\n.*✓ unseen +2 .*cart/,
  );
  await ui.selects('Add offline cart');
  await ui.keys('g');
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

test('from a pane beside an agent the popup opens on that agent, though another waits', async () => {
  const { tmux, ui, login, cart } = await attachedScene();
  await login.event('PermissionRequest', { tool_name: 'Bash' });
  const shell = await tmux.split(cart.pane);
  await tmux.run('select-window', '-t', shell, ';', 'select-pane', '-t', shell);
  await ui.keys('C-b', 'A');
  await ui.shows('◆ 1 waiting');
  await ui.selects('Add offline cart');
});

test('a row has the number of its window as it is now, and the branch, by which a search finds it', async () => {
  const { sandbox, tmux, titledAgent } = await createScene();
  sandbox.write(`${sandbox.project}/.git/HEAD`, 'ref: refs/heads/fix/redirects\n');
  const { pane } = await titledAgent('Login loop');
  const ui = await openUi(tmux);
  await ui.selects(/ 1 +claude +Login loop +project +fix\/redirects/);
  await tmux.run('move-window', '-s', pane, '-t', 'work:7');
  await ui.keys('/redirects');
  await ui.shows('/ redirects');
  await ui.selects(/ 7 +claude +Login loop/);
});

test('on a small client the popup takes all of it, and those in need come first', async () => {
  const { tmux, ui, client, cart, tab } = await attachedScene();
  await cart.event('PermissionRequest', { tool_name: 'Bash' });
  await tab(cart.pane);
  await client.outer.run('resize-window', '-x', '50', '-y', '20');
  await expect.poll(() => tmux.run('list-clients', '-F', '#{client_width}x#{client_height}')).toBe('50x20');
  await expect.poll(async () => (await ui.screen()).split('\n')[19]).toContain('[work]');
  await ui.keys('C-b', 'A');
  // tmux 3.2a keeps a popup one column narrower than its client.
  await ui.shows(/^┌─{47,48}┐\n[^]*Needs you ─.*\n.*◆ +work:2 Add offline cart[^]*infra ─[^]*Fix login loop/);
});

test('in the popup the wheel moves, a click on a hint runs it, and a click on a row jumps', async () => {
  const { ui, cart, isAt } = await attachedScene('set -g mouse on');
  await ui.keys('C-b', 'A');
  await ui.selects('Upgrade Postgres');
  await ui.wheel(1);
  await ui.selects('Fix login loop');
  await ui.click('Help');
  await ui.shows('Move a page');
  await ui.click('Back');
  await ui.selects('Fix login loop');
  await ui.click('Add offline cart');
  await isAt(cart.pane);
  await ui.lacks('┌');
});

test('the preview crops a wide pane, keeps its colours and hides a secret', async () => {
  const { tmux, titledAgent } = await createScene();
  const agent = await titledAgent('Fix login loop');
  const secret = `ghp_${'a1B2'.repeat(4)}\x1b[32m${'a1B2'.repeat(5)}`;
  await agent.print(`\x1b[31m${'word '.repeat(20)}END\x1b[m\ntoken ${secret}\x1b[m`);
  const ui = await openUi(tmux, { columns: 80 });
  await ui.shows(/│ (word ){14}word +│\n│ token \[redacted\] +│/);
  expect(await ui.styled()).toMatch(/\x1b\[(31|38;5;1)mword/);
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
  expect(await tmux.format(sidebar.pane, '#{alternate_on} #{cursor_flag} #{wrap_flag} #{mouse_any_flag}')).toBe(
    '0 1 1 0',
  );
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
