import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { FakeProvider } from '../helpers/fake-provider.ts';
import { CLI } from '../helpers/sandbox.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { filesOf, read, stateOf } from './helpers.ts';

/** Someone with Claude Code, zsh and tmux. */
function newUser() {
  const sandbox = createSandbox();
  sandbox.env.SHELL = '/bin/zsh';
  sandbox.write('.zshrc', 'alias a=b\n');
  return { sandbox, provider: new FakeProvider(sandbox), before: filesOf(sandbox) };
}

test('a dry run shows each edit and where prompts go, and changes nothing', async () => {
  const { sandbox, before } = newUser();
  const { stdout, exitCode } = await sandbox.cli(['setup', '--dry-run']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/--- ~\/.zshrc\n\+\+\+ ~\/.zshrc\n@@ -1,1 \+1,2 @@\n alias a=b\n\+if /);
  expect(stdout).toContain('--- /dev/null\n+++ ~/.claude/settings.json');
  expect(stdout).toContain('Found Claude Code, zsh, tmux');
  expect(stdout).toContain('to the agent and account that you typed it into');
  expect(filesOf(sandbox)).toEqual(before);
});

test('the plan shows no key from a neighbouring line, and names an agent that is not on the PATH', async () => {
  const { sandbox } = newUser();
  const secret = `sk-ant-api03-${'aB3dE6gH9j'.repeat(5)}`;
  sandbox.write('.zshrc', `export ANTHROPIC_API_KEY=${secret}\n`);
  sandbox.write('.codex/config.toml', '');
  const { stdout } = await sandbox.cli(['setup', '--dry-run']);
  expect(stdout).toContain(' export ANTHROPIC_API_KEY=');
  expect(stdout).not.toContain(secret.slice(-20));
  expect(stdout).toContain('exec ~/.local/share/alera-titles/hook claude');
  expect(stdout).toContain('Codex has settings here but is not on the PATH');
});

test('with no terminal and no --yes, nothing is changed', async () => {
  const { sandbox, before } = newUser();
  expect(await sandbox.cli(['setup'])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('use --yes') });
  expect(filesOf(sandbox)).toEqual(before);
});

test('an agent that is turned off gets no hooks, and a broken settings file cannot hide that', async () => {
  const { sandbox } = newUser();
  sandbox.write(sandbox.settingsFile, '{"agents": {"claude": {"hooks": false}}');
  expect((await sandbox.cli(['setup', '--yes'])).exitCode).toBe(1);
  sandbox.configure({
    agents: { claude: { hooks: false } },
    provider: 'http',
    http: { baseUrl: 'http://me:pw@localhost:9/v1' },
  });
  const { stdout } = await sandbox.cli(['setup', '--yes']);
  expect(stdout).toContain('Skipping Claude Code');
  expect(stdout).toContain('to localhost:9.');
  expect(existsSync(join(sandbox.home, '.claude'))).toBe(false);
});

test('from outside tmux, setup undoes a stop, sets up running servers, and sends no screen unasked', async () => {
  const { sandbox, provider } = newUser();
  const sockets = `tmux-${process.getuid!()}`;
  mkdirSync(join(sandbox.root, sockets), { mode: 0o700 });
  const servers = [
    await Tmux.start(sandbox, { name: `${sockets}/a` }),
    await Tmux.start(sandbox, { name: `${sockets}/b` }),
  ];
  const agent = await FakeAgent.launch(servers[0]!, '%0');
  await sandbox.cli(['stop']);
  const { stdout, exitCode } = await sandbox.cli(['setup', '--yes']);
  expect(exitCode).toBe(0);
  expect(stdout).toContain('To title 1 open agent');
  for (const tmux of servers) expect(await tmux.run('list-keys')).toContain('regenerate');
  expect(provider.calls()).toEqual([]);

  await agent.start();
  await agent.prompt('Fix the login redirect loop');
  await expect.poll(() => servers[0]!.windowName('%0')).toBe('Model title');
  expect((await sandbox.cli(['setup'])).exitCode).toBe(0);
});

test('at a terminal it asks before the edits, then offers to title the open agents', async () => {
  const { sandbox, before } = newUser();
  const tmux = await Tmux.start(sandbox);
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow());
  await agent.print('Rewriting the invoice exporter\nThe totals are now rounded per line');
  const answer = async (question: string, ...keys: string[]) => {
    await expect.poll(async () => (await tmux.screen('%0')).trimEnd().split('\n').at(-1)).toContain(question);
    await tmux.keys('%0', ...keys);
  };

  for (const refusal of [['n', 'Enter'], ['C-c'], ['C-d']]) {
    await tmux.type('%0', `clear; node ${CLI} setup`);
    await answer('edits? [Y/n]', ...refusal);
    await expect.poll(() => tmux.screen('%0')).toContain('nothing was changed');
    await tmux.type('%0', 'clear');
    await expect.poll(() => tmux.screen('%0')).not.toContain('nothing was changed');
  }
  expect(filesOf(sandbox)).toEqual(before);

  await tmux.type('%0', `node ${CLI} setup`);
  await answer('edits? [Y/n]', 'Enter');
  await answer('Title 1 open agent now', 'y', 'Enter');
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('Model title');
  expect(read(sandbox, '.claude/settings.json')).toContain('alera-titles/hook');
});

test.each([
  ['running', ''],
  ['stopped', "set -gw automatic-rename-format 'x:#{pane_index}'\nset -g @alera-pane-borders top\nbind T clock-mode"],
  ['killed', "set -gw automatic-rename off\nset-hook -g pane-exited 'display gone'"],
])('a full uninstall puts the server back as it was (watcher %s)', async (watcher, config) => {
  const { sandbox, before } = newUser();
  const tmux = await Tmux.start(sandbox, { config });
  const panes = [await tmux.newWindow(), await tmux.newWindow('-n', 'mine')];
  const agents = await Promise.all(panes.map((pane) => FakeAgent.launch(tmux, pane)));
  // tmux names windows after a short delay, and only once they print.
  const settled = watcher === 'stopped' ? /^x:0$/ : /^(sh|claude)$/;
  for (const pane of ['%0', panes[0]!]) {
    await tmux.keys(pane, 'Space');
    if (watcher !== 'killed') await expect.poll(() => tmux.windowName(pane)).toMatch(settled);
  }
  const original = await stateOf(tmux);

  await tmux.cli('%0', 'setup', '--yes');
  for (const agent of agents) {
    await agent.start();
    await agent.prompt('Fix the login redirect loop');
    await expect.poll(() => tmux.title(agent.pane)).toBe('Model title');
  }
  await tmux.cli(panes[1]!, 'regenerate');
  expect(await tmux.windowName(panes[1]!)).toBe('Model title');
  expect((await sandbox.cli(['history'])).stdout).toContain('Model title');
  if (watcher === 'stopped') await sandbox.cli(['stop']);
  if (watcher === 'killed') await sandbox.killWatcher();

  const { stdout, exitCode } = await sandbox.cli(['uninstall']);
  expect(exitCode).toBe(0);
  await expect.poll(() => stateOf(tmux)).toEqual(original);
  expect(await sandbox.watcherPid()).toBeUndefined();
  const [titles, history] = [sandbox.state.titles, sandbox.state.history].map((file) =>
    file.slice(sandbox.home.length + 1),
  );
  expect(stdout).toContain(`Kept your stored titles: ~/${titles}`);
  expect(stdout).toContain(`Kept your history: ~/${history}`);
  expect(filesOf(sandbox)).toEqual({
    ...before,
    [titles]: expect.stringContaining('Model title'),
    [history]: expect.stringContaining('nativeId'),
  });
});

test('uninstall does not touch a server that we never set up', async () => {
  const sandbox = createSandbox();
  const tmux = await Tmux.start(sandbox, { config: "set-hook -g after-bind-key 'set -g @touched yes'" });
  expect((await tmux.cli('%0', 'uninstall')).exitCode).toBe(0);
  expect(await tmux.format('%0', '#{@touched}')).toBe('');
});

test('after a full uninstall, hooks that an agent still holds do nothing, and a new install works at once', async () => {
  const { sandbox, tmux, titledAgent } = await createScene({ settings: { maxWidth: 20 } });
  const agent = await titledAgent('First title');
  expect((await sandbox.cli(['uninstall'])).stdout).toContain('Kept your settings: ~/.config/alera-titles/config.json');
  await agent.start();
  expect(existsSync(sandbox.state.inbox)).toBe(false);

  await sandbox.cli(['install', 'claude']);
  await agent.start();
  await agent.prompt('Add a dark theme');
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('First title');
});
