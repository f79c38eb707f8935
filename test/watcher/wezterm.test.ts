import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { connectFar, setTitle } from '../helpers/fake-connection.ts';
import { FakeProvider } from '../helpers/fake-provider.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { whileStopped } from '../helpers/wait.ts';
import { hasGui, startGui } from '../helpers/wezterm-gui.ts';
import { realWezterm, startWezterm } from '../helpers/wezterm.ts';

const PROMPT = 'Fix the login redirect loop';

/** The real hook and watcher, with a stand-in provider. */
async function createScene() {
  const sandbox = createSandbox();
  const provider = new FakeProvider(sandbox);
  await sandbox.watch();

  async function start(name = 'wezterm', env = {}, lua = '') {
    const server = await startWezterm({ env: { ...sandbox.env, ...env }, folder: join(sandbox.root, name), lua });
    const shows = (pane, title) => expect.poll(() => server.tabTitle(pane)).toEqual(title);
    const launch = (pane) => FakeAgent.launch({ sandbox, type: server.type }, pane);
    const run = (pane, ...args) => sandbox.cli(args, { env: { ...server.variables, WEZTERM_PANE: pane } });
    async function titledAgent(pane, title) {
      provider.reply(title);
      const agent = await launch(pane);
      await agent.start();
      await agent.prompt(PROMPT);
      await expect.poll(() => sandbox.tabs()).toContainEqual(expect.objectContaining({ pane, title }));
      return agent;
    }
    return { ...server, shows, launch, run, titledAgent };
  }
  return { sandbox, provider, start };
}

test('list tells the same pane of two servers apart', async () => {
  const { sandbox, start } = await createScene();
  await (await start('home')).titledAgent('0', 'Plan the trip');
  expect((await sandbox.cli(['list'])).stdout).not.toContain('SERVER');
  await (await start('office')).titledAgent('0', 'Fix the build');
  expect((await sandbox.cli(['list'])).stdout).toMatch(
    /^PANE +SERVER .*\n0 +wezterm home\S* +default .*Plan the trip\n0 +wezterm office\S* +default .*Fix the build$/,
  );
});

test('a far agent is found when the panes are listed, and followed from then on', async () => {
  const { sandbox, start } = await createScene();
  const wezterm = await start();
  const pane = await wezterm.newTab();
  const far = await connectFar({ sandbox, type: wezterm.type }, pane);
  await setTitle(far, '✳ Fix login loop');
  await expect.poll(async () => (await wezterm.run('0', 'watch', '--daemon'), sandbox.tabs())).toHaveLength(1);
  await wezterm.shows(pane, 'Fix login loop');
  await setTitle(far, '✳ Release notes');
  await wezterm.shows(pane, 'Release notes');
  await setTitle(far, 'me@build-box: ~');
  await wezterm.shows(pane, '');
});

test('a prompt shows a draft, then the title, and a killed agent leaves none', async () => {
  const { sandbox, provider, start } = await createScene();
  const wezterm = await start();
  await wezterm.split('0');
  const pane = await wezterm.newTab();
  const agent = await wezterm.launch(pane);
  provider.hold();
  await agent.start();
  await agent.prompt(PROMPT);
  await wezterm.shows(pane, expect.stringMatching(/login/i));
  provider.release();
  await wezterm.shows(pane, 'Model title');
  await wezterm.shows('0', '');
  expect(await sandbox.tabs()).toMatchObject([{ pane, agent: 'claude', workspace: 'default', source: 'generated' }]);
  await agent.kill();
  await wezterm.shows(pane, '');
  expect(provider.calls()).toHaveLength(1);
});

test('a tab title set while the job runs is kept until a reset', async () => {
  const { sandbox, provider, start } = await createScene();
  const wezterm = await start();
  const agent = await wezterm.launch('0');
  provider.hold();
  await agent.start();
  await agent.prompt(PROMPT);
  await wezterm.shows('0', expect.stringMatching(/login/i));
  await wezterm.renameTab('0', 'mine');
  provider.release();
  await expect.poll(() => sandbox.tabs()).toMatchObject([{ title: 'Model title' }]);
  // `rename` answers only once the tab has been dealt with.
  await wezterm.run('0', 'rename', 'Pane title');
  expect(await wezterm.tabTitle('0')).toBe('mine');
  await wezterm.run('0', 'reset');
  await wezterm.shows('0', 'Model title');
});

test("regenerate reads the pane and borrows the user's tab, also across a watcher crash", async () => {
  const { sandbox, provider, start } = await createScene();
  const wezterm = await start();
  await wezterm.renameTab('0', 'mine');
  const agent = await wezterm.launch('0');
  await agent.start('resume');
  await agent.print('Rewriting the session cookie parser');
  await expect.poll(() => wezterm.screen('0')).toContain('cookie parser');
  provider.reply('Cookie parser');
  expect(await wezterm.run('0', 'regenerate')).toMatchObject({ exitCode: 0, stdout: 'Cookie parser' });
  expect((await provider.call(1)).request).toContain('session cookie parser');
  expect(await wezterm.tabTitle('0')).toBe('Cookie parser');
  await sandbox.killWatcher();
  await agent.kill();
  await sandbox.watch();
  await wezterm.shows('0', 'mine');
});

test('a jump selects the pane, which then names the tab', async () => {
  const { sandbox, start } = await createScene();
  const wezterm = await start();
  await wezterm.titledAgent('0', 'Waiting agent');
  const split = await wezterm.split('0');
  await wezterm.titledAgent(split, 'Working agent');
  await wezterm.shows('0', 'Working agent');
  const { tabId } = (await sandbox.tabs()).find(({ pane }) => pane === '0');
  await (await sandbox.client()).request('tabs.focus', { tabId });
  expect(await wezterm.listed('0')).toMatchObject({ is_active: true, tab_title: 'Waiting agent' });
});

test('servers with the same pane ids stay apart, also after a restart', async () => {
  const { sandbox, start } = await createScene();
  const [first, second] = [await start('first'), await start('second')];
  await first.titledAgent('0', 'First server');
  await second.titledAgent('0', 'Second server');
  await first.shows('0', 'First server');
  await first.stop();
  const restarted = await start('first');
  await expect.poll(() => sandbox.tabs()).toMatchObject([{ title: 'Second server' }]);
  await restarted.shows('0', '');
  await restarted.titledAgent('0', 'Third server');
  await restarted.shows('0', 'Third server');
  await second.shows('0', 'Second server');
});

test.each(['live', 'dead'])('tmux with the variables of a %s WezTerm pane touches tmux only', async (state) => {
  const { sandbox, start } = await createScene();
  const wezterm = await start();
  const tmux = await Tmux.start(sandbox);
  await wezterm.type('0', `tmux -S ${tmux.socket} attach`);
  await expect.poll(() => tmux.run('list-clients', '-F', '#{client_tty}')).toBe((await wezterm.listed('0')).tty_name);
  if (state === 'dead') await wezterm.stop();
  const env = { ...wezterm.variables, WEZTERM_PANE: '0' };
  const agent = await FakeAgent.launch(tmux, '%0', { env });
  await agent.start();
  await agent.prompt(PROMPT);
  await expect.poll(() => tmux.windowName('%0')).toBe('Model title');
  await sandbox.cli(['rename', 'By hand'], { env: { ...env, ...tmux.env() } });
  expect(await tmux.windowName('%0')).toBe('By hand');
  if (state === 'live') expect(await wezterm.tabTitle('0')).toBe('');
  else expect((await wezterm.attempt('list')).exitCode).toBe(1);
});

test('WezTerm started from a tmux pane touches WezTerm only', async () => {
  const { sandbox, start } = await createScene();
  const tmux = await Tmux.start(sandbox);
  const wezterm = await start('wezterm', tmux.env());
  const agent = await wezterm.titledAgent('0', 'Inner agent');
  await wezterm.shows('0', 'Inner agent');
  await agent.run(`${sandbox.managed.launcher} rename 'By hand'; ${sandbox.managed.launcher} rename --pane 0 'By id'`);
  expect(await wezterm.tabTitle('0')).toBe('By id');
  expect(await tmux.format('%0', '#{window_name}|#{@alera_title}')).toBe('sh|');
});

test('an agent in the background that only inherited the variables renames nothing', async () => {
  const { sandbox, provider, start } = await createScene();
  const wezterm = await start();
  const detach = `node -e "require('child_process').spawn('sh', ['-c', process.argv[1]], { detached: true, stdio: 'ignore' })"`;
  const type = (pane, line) => wezterm.type(pane, `${detach} "${line}"`);
  const agent = await FakeAgent.launch({ sandbox, type }, '0');
  try {
    await agent.start();
    await agent.prompt(PROMPT);
    expect(await sandbox.tabs()).toEqual([]);
    expect(await wezterm.tabTitle('0')).toBe('');
    expect(provider.calls()).toEqual([]);
  } finally {
    await agent.kill();
  }
});

test('a restarted server keeps the mailbox that its Lua module writes to', async () => {
  const { sandbox, start } = await createScene();
  const first = await start();
  await first.run('0', 'watch', '--daemon');
  await first.stop();
  const second = await start();
  await second.titledAgent('0', 'Left agent');
  await second.titledAgent(await second.split('0'), 'Right agent');
  await second.shows('0', 'Right agent');
  expect((await sandbox.cli(['doctor', '--no-provider'])).stdout).toContain('wezterm server: it answers');
  await second.cli('activate-pane', '--pane-id', '0');
  writeFileSync(join(second.folder, 'alera-titles-sock/layout'), '\n', { flag: 'r+' });
  await second.shows('0', 'Left agent');
});

test('doctor does not take the socket of an ended server for a live one', async () => {
  const wezterm = await (await createScene()).start();
  await wezterm.run('0', 'watch', '--daemon');
  await wezterm.stop();
  expect((await wezterm.run('0', 'doctor', '--no-provider')).stdout).not.toContain('it answers');
});

test('a renamed pane with no agent is forgotten once it has closed', async () => {
  const { sandbox, start } = await createScene();
  const wezterm = await start();
  const split = await wezterm.split('0');
  await wezterm.run(split, 'rename', 'Notes');
  await wezterm.cli('kill-pane', '--pane-id', split);
  await expect.poll(() => sandbox.tabs()).toEqual([]);
  await wezterm.shows('0', '');
});

test('a title follows its moved pane at the end of the turn', async () => {
  const wezterm = await (await createScene()).start();
  const split = await wezterm.split('0');
  const agent = await wezterm.titledAgent(split, 'Moved agent');
  await wezterm.shows('0', 'Moved agent');
  await wezterm.cli('move-pane-to-new-tab', '--pane-id', split);
  await agent.event('Stop');
  await wezterm.shows(split, '✓ Moved agent');
  await wezterm.shows('0', '');
});

test('our title is still known as ours after the state folder was deleted', async () => {
  const { sandbox, start } = await createScene();
  const wezterm = await start();
  await wezterm.titledAgent('0', 'Some title');
  await wezterm.shows('0', 'Some title');
  const watcher = (await sandbox.watcherPid())!;
  await whileStopped(watcher, () => {
    rmSync(sandbox.state.folder, { recursive: true });
  });
  await expect.poll(() => sandbox.log()).toContain('written again');
  await sandbox.cli(['uninstall']);
  expect(await wezterm.tabTitle('0')).toBe('');
});

test.runIf(realWezterm)("a command through the server's other socket reaches the same agent", async () => {
  const { sandbox, start } = await createScene();
  const other = `table.insert(config.unix_domains, { name = 'other', socket_path = '${sandbox.root}/other' })`;
  const wezterm = await start('wezterm', {}, other);
  await wezterm.titledAgent('0', 'Some title');
  await wezterm.run('0', 'rename', '--pane', '0', 'By key');
  await wezterm.shows('0', 'By key');
  expect(await sandbox.tabs()).toHaveLength(1);
});

test('a dialog and a turn that ends out of sight mark the tab, until `next` leads there', async () => {
  const wezterm = await (await createScene()).start();
  const pane = await wezterm.newTab();
  const agent = await wezterm.titledAgent(pane, 'Some title');
  await agent.event('PermissionRequest');
  await wezterm.shows(pane, '◆ Some title');
  await agent.event('Stop');
  await wezterm.shows(pane, '✓ Some title');
  await wezterm.run('0', 'next');
  await wezterm.shows(pane, 'Some title');
});

test("the key's regenerate in a pane beside an agent means that agent", async () => {
  const { provider, start } = await createScene();
  const wezterm = await start();
  await wezterm.titledAgent('0', 'Some title');
  const split = await wezterm.split('0');
  provider.reply('Another title');
  await wezterm.run(split, 'regenerate', '--pane', split, '--beside');
  expect(JSON.parse((await wezterm.run(split, 'list', '--json')).stdout)).toMatchObject([
    { pane: '0', title: 'Another title' },
  ]);
});

test('`next` to an agent in tmux brings forward the WezTerm pane that shows it', async () => {
  const { sandbox, start } = await createScene();
  const wezterm = await start();
  const tmux = await Tmux.start(sandbox);
  await wezterm.type('0', `tmux -S ${tmux.socket} attach`);
  await expect.poll(() => tmux.run('list-clients', '-F', '#{client_tty}')).toBe((await wezterm.listed('0')).tty_name);
  const agent = await FakeAgent.launch(tmux, '%0');
  await agent.start();
  await agent.prompt(PROMPT);
  await agent.event('PermissionRequest');
  const split = await wezterm.split('0');
  await wezterm.run(split, 'next');
  expect(await wezterm.listed('0')).toMatchObject({ is_active: true });
});

test.runIf(hasGui)(
  'in the GUI, the module has a far agent listed, marked and cleared by a look',
  async () => {
    const { sandbox } = await createScene();
    const line = /local has_alera.*/.exec((await sandbox.cli(['install', 'wezterm'])).stdout)[0];
    const folder = join(sandbox.root, 'gui');
    mkdirSync(folder);
    const gui = await startGui({ folder, lua: line, env: sandbox.env });
    await sandbox.cli(['watch', '--daemon'], { env: { ...gui.variables, WEZTERM_PANE: '0' } });
    const far = await connectFar({ sandbox, type: gui.type }, '0');
    await gui.renameTab('0', 'agent');
    await gui.newTab('cat');
    await setTitle(far, '◐ Fix login loop');
    await expect.poll(() => sandbox.tabs()).toMatchObject([{ agent: 'claude', title: 'Fix login loop' }]);
    await setTitle(far, '✳ Fix login loop');
    await gui.draws('1: ✓ Fix login loop', '-');
    await gui.press('super+1');
    await gui.draws('1: Fix login loop', '-');
    expect(await sandbox.tabs()).toMatchObject([{ unseen: false }]);
  },
  90_000,
);
