import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { CLI } from '../helpers/sandbox.ts';
import { createHistoryScene } from './scene.ts';

test('resume opens a window in the folder, under the title and the account, and jumps there the next time', async () => {
  const { sandbox, tmux, provider, starts, closed } = await createHistoryScene();
  const cwd = join(sandbox.home, `it's $(touch ran) #(touch ran) #{pid}; "x" \\ !`);
  const account = join(sandbox.home, 'work account');
  const session = 'id $(touch ran)';
  mkdirSync(cwd);
  const args = ['--dangerously-skip-permissions'];
  await closed('Mend login redirect', { cwd, session, args, env: { CLAUDE_CONFIG_DIR: account } });

  const twice = await Promise.all([1, 2].map(() => tmux.cli('%0', 'resume', 'login')));
  expect(twice).toMatchObject([{ exitCode: 0 }, { exitCode: 0 }]);
  expect(starts()).toEqual([`${cwd}|${account}|--resume ${session}`]);
  await expect.poll(() => tmux.windowName('work')).toBe('Mend login redirect');

  await tmux.run('select-window', '-t', '%0');
  await tmux.cli('%0', 'resume', 'login');
  expect(await tmux.windowName('work')).toBe('Mend login redirect');
  expect(starts()).toHaveLength(1);
  expect(provider.calls()).toHaveLength(1);
  expect([cwd, sandbox.home, sandbox.project].filter((folder) => existsSync(join(folder, 'ran')))).toEqual([]);
  expect(sandbox.log()).toBe('');
});

test("the shell's own second account is left out, and an agent that fires no hook still has its title", async () => {
  const { sandbox, tmux, starts, closed } = await createHistoryScene();
  const { session } = await closed('Mend login redirect');
  await tmux.run('set', '-g', 'default-command', 'cd /; export CLAUDE_CONFIG_DIR=/other; exec sh');
  sandbox.write('silent', '');
  const watcher = await sandbox.client();
  const [{ id }] = await watcher.request('history.list');

  const { tab } = await watcher.request('history.resume', { id, env: tmux.env() });
  expect(tab).toMatchObject({ title: 'Mend login redirect', agent: 'claude' });
  await expect.poll(starts).toEqual([`${sandbox.project}||--resume ${session}`]);
  await tmux.keys(tab.pane, 'Enter');
  await expect.poll(() => tmux.title(tab.pane)).toBe('');
});

test.each([
  "alias claude='claude --dangerously-skip-permissions'",
  'claude() { CLAUDE_CONFIG_DIR=/other env claude "$@"; }',
])("the shell's %s is not used", async (definition) => {
  const { sandbox, tmux, starts, closed } = await createHistoryScene();
  const { session } = await closed('Mend login redirect');
  await tmux.run('set-environment', '-g', 'ENV', sandbox.write('.shrc', definition));
  expect(await tmux.cli('%0', 'resume', 'login')).toMatchObject({ exitCode: 0 });
  await expect.poll(starts).toEqual([`${sandbox.project}||--resume ${session}`]);
});

test('a key that the agent keeps from its hooks still counts for its account', async () => {
  const { sandbox, tmux, provider, starts, history } = await createHistoryScene();
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow(), { env: { CLAUDE_CODE_OAUTH_TOKEN: 'second' } });
  provider.reply('Mend login redirect');
  await agent.run('unset CLAUDE_CODE_OAUTH_TOKEN');
  await agent.start();
  await agent.prompt('Fix the redirect loop');
  await expect.poll(history).toMatchObject([{ title: 'Mend login redirect' }]);
  await agent.kill();
  await expect.poll(history).toMatchObject([{ tabId: null }]);

  expect((await tmux.cli('%0', 'resume', 'login')).stderr).toContain('another CLAUDE_CODE_OAUTH_TOKEN');
  await tmux.run('set-environment', '-g', 'CLAUDE_CODE_OAUTH_TOKEN', 'second');
  expect(await tmux.cli('%0', 'resume', 'login')).toMatchObject({ exitCode: 0 });
  await expect.poll(starts).toEqual([`${sandbox.project}||--resume ${agent.session}`]);
});

test('where a resume cannot work or might change the account, it says why and leaves no window', async () => {
  const { sandbox, tmux, starts, closed } = await createHistoryScene();
  const worktree = join(sandbox.home, 'worktree');
  mkdirSync(worktree);
  await closed('Mend deleted worktree', { cwd: worktree });
  rmSync(worktree, { recursive: true });
  await closed('Mend purged session', { fields: { transcript_path: join(sandbox.home, 'gone.jsonl') } });
  const { session } = await closed('Mend other endpoint', { env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:1' } });
  await closed('Mend own settings', { args: ['--settings', 'gateway.json'] });
  await closed('Mend missing program');
  const refusal = async (query: string) => {
    const { exitCode, stderr } = await tmux.cli('%0', 'resume', query);
    expect(exitCode).toBe(1);
    return stderr;
  };

  expect(await refusal('deleted worktree')).toContain(`its folder ${worktree} no longer exists`);
  expect(await refusal('purged')).toContain('Claude Code no longer has this conversation');
  expect(await refusal('endpoint')).toMatch(new RegExp(`another ANTHROPIC_BASE_URL.* && claude --resume ${session}$`));
  expect(await refusal('settings')).toContain('started with --settings');
  expect(await refusal('zzzz')).toContain('no conversation matches');
  expect((await sandbox.cli(['resume', 'missing'])).stderr).toContain('not a tmux or WezTerm pane; to resume it');
  rmSync(join(sandbox.bin, 'claude'));
  expect(await refusal('missing')).toContain('claude is not on the PATH');
  expect(starts()).toEqual([]);
  expect(await tmux.run('list-panes', '-a', '-F', '#{pane_id}')).toBe('%0');
});

test('an agent that refuses the conversation is reported', async () => {
  const { sandbox, tmux, closed } = await createHistoryScene();
  await closed('Mend login redirect');
  sandbox.write('refuse', '');
  expect(await tmux.cli('%0', 'resume', 'login')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/the agent ended at once/),
  });
});

test('a profile is used again, without its flag that skips permissions, and not once it has changed', async () => {
  const command =
    'CLAUDE_CONFIG_DIR=/second ANTHROPIC_BASE_URL=http://127.0.0.1:1 claude --dangerously-skip-permissions';
  const profiles = { review: { command, instructions: 'Be strict' } };
  const { sandbox, tmux, starts, history } = await createHistoryScene({ profiles });
  const close = async () => {
    await tmux.run('kill-pane', '-t', (await sandbox.tabs())[0]!.pane);
    await expect.poll(history).toMatchObject([{ tabId: null }]);
  };
  await tmux.type(await tmux.newWindow(), `NEW_SESSION=s1 ${process.execPath} ${CLI} launch review`);
  await expect.poll(history).toMatchObject([{ title: 'Model title' }]);
  await close();

  expect(await tmux.cli('%0', 'resume', 'Model title')).toMatchObject({ exitCode: 0 });
  expect(starts()[1]).toBe(`${sandbox.project}|/second|--resume s1 --append-system-prompt Be strict`);
  await close();
  await sandbox.cli(['config', 'set', 'profiles', '{"review": {"command": "claude"}}']);
  expect((await tmux.cli('%0', 'resume', 'Model title')).stderr).toContain('its profile "review" has changed');
  expect(starts()).toHaveLength(2);
});

test("a hook that asks for each new window's name does not hold up a resume", async () => {
  const { tmux, starts, closed } = await createHistoryScene();
  await closed('Mend login redirect');
  const client = await tmux.attach();
  await tmux.run('set-hook', '-g', 'after-new-window', `command-prompt -p Name: "rename-window '%%'"`);
  expect(await tmux.cli('%0', 'resume', 'login')).toMatchObject({ exitCode: 0, stderr: '' });
  expect(starts()).toHaveLength(1);
  await expect.poll(client.screen).toContain('Name:');
  await client.keys('-l', 'mine\r');
  await expect.poll(() => tmux.windowName('work')).toBe('mine');
});

test('a resume lets a slow hook for new windows finish before it types', async () => {
  const { sandbox, tmux, starts, closed } = await createHistoryScene();
  await closed('Mend login redirect');
  await tmux.run('set-hook', '-g', 'after-new-window', `run-shell 'sleep 1' ; send-keys 'echo hook >>~/starts' Enter`);
  expect(await tmux.cli('%0', 'resume', 'login')).toMatchObject({ exitCode: 0 });
  expect(starts()).toEqual(['hook', expect.stringContaining(`${sandbox.project}||--resume`)]);
});

test("an alias for env does not get the agent's command", async () => {
  const { sandbox, tmux, starts, closed } = await createHistoryScene();
  await closed('Mend login redirect');
  await closed('Mend cart total', { env: { CLAUDE_CONFIG_DIR: join(sandbox.home, 'second') } });
  await tmux.run('set-environment', '-g', 'ENV', sandbox.write('.shrc', "alias env='env | sort'"));
  for (const words of ['login', 'cart']) expect(await tmux.cli('%0', 'resume', words)).toMatchObject({ exitCode: 0 });
  expect(starts()).toHaveLength(2);
});

test.each([
  ['exit 1', 'off'],
  ['exit 1', 'on'],
  ['echo Press Enter; read line', 'off'],
])('a new shell that ends is reported: %s, with remain-on-exit %s', async (startUp, remain) => {
  const { tmux, closed } = await createHistoryScene();
  await closed('Mend login redirect');
  await tmux.run('set', '-g', 'default-command', startUp, ';', 'set', '-gw', 'remain-on-exit', remain);
  expect(await tmux.cli('%0', 'resume', 'login')).toMatchObject({
    exitCode: 1,
    stderr: 'alera-titles: its pane has closed',
  });
});

test('a shell with a syntax of its own gets a plain command, and none that it would misread', async () => {
  const { sandbox, tmux, starts, closed } = await createHistoryScene();
  const account = join(sandbox.home, 'work account');
  const { session } = await closed('Mend login redirect');
  const second = await closed('Mend cart total', { env: { CLAUDE_CONFIG_DIR: account } });
  await closed('Mend search box', { env: { CLAUDE_CONFIG_DIR: join(sandbox.home, 'wow!!') } });
  await tmux.run('set', '-g', 'default-command', 'exec tcsh');

  for (const words of ['login', 'cart']) expect(await tmux.cli('%0', 'resume', words)).toMatchObject({ exitCode: 0 });
  expect(await tmux.cli('%0', 'resume', 'search')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/needs a shell that reads quotes.*; to resume it yourself: /),
  });
  const { project } = sandbox;
  expect(starts()).toEqual([`${project}||--resume ${session}`, `${project}|${account}|--resume ${second.session}`]);
});
