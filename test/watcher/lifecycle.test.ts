import { readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { processes } from '../../src/system/processes.ts';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createScene } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { whileStopped } from '../helpers/wait.ts';
import { systemHasProc } from '../helpers/without-proc.ts';

test('a hook starts the watcher, which takes the backlog in order and keeps none of its credentials', async () => {
  const { sandbox, tmux, provider, tab } = await createScene();
  await sandbox.killWatcher();
  const { launcher } = sandbox.managed;
  // Moved and not rewritten, since a hook may be running it.
  renameSync(launcher, `${launcher}.away`);
  const agent = await FakeAgent.launch(tmux, '%0', { env: { ANTHROPIC_API_KEY: 'of-this-agent' } });
  for (const task of ['Rotate the certificates', 'Backfill the orders table']) {
    await agent.start('clear');
    await agent.prompt(task);
    await agent.prompt('Now add a regression test');
  }
  renameSync(`${launcher}.away`, launcher);
  await expect.poll(async () => (await agent.event('Stop'), sandbox.watcherPid()), { interval: 300 }).toBeDefined();
  await expect.poll(() => tab('%0')).toMatchObject({ title: 'Model title', state: 'idle' });
  expect(provider.calls().at(-1)).toMatchObject({
    request: expect.stringContaining('orders table'),
    env: expect.stringContaining('of-this-agent'),
  });
  if (systemHasProc)
    expect(processes.environment((await sandbox.watcherPid())!)).not.toHaveProperty('ANTHROPIC_API_KEY');
  expect(sandbox.inboxFiles()).toEqual([]);
});

test("auto asks with the agent's environment, never the watcher's", async () => {
  const { sandbox, provider, titledAgent } = await createScene();
  await sandbox.cli(['stop']);
  await sandbox.watch({ ANTHROPIC_API_KEY: 'of-the-watcher' });
  await titledAgent('Any');
  expect((await provider.call(1)).env).not.toContain('of-the-watcher');
});

test('state survives kill -9: an interrupted job keeps its draft, fails, and is not repeated', async () => {
  const { sandbox, tmux, provider, tab, titledAgent } = await createScene();
  const done = await titledAgent('Finished task');
  provider.hold();
  const agent = await FakeAgent.launch(tmux, '%0');
  await agent.start();
  await agent.prompt('Backfill the orders table');
  const { pid } = await provider.call(2);
  const before = await tab(done.pane);
  await sandbox.killWatcher();
  await expect.poll(() => processes.inspect(pid)).toBeUndefined();
  provider.release();

  await agent.prompt('Now add a regression test');
  expect(await tab('%0')).toMatchObject({
    source: 'draft',
    status: 'failed',
    title: expect.stringContaining('orders'),
  });
  expect(await tab(done.pane)).toMatchObject({ title: 'Finished task', revision: before!.revision });
  expect(provider.calls()).toHaveLength(2);
  await tmux.cli('%0', 'regenerate');
  expect((await provider.call(3)).request).toContain('orders table');
});

test('an agent that died while no watcher ran gives its names back at the next start', async () => {
  const { sandbox, tmux, titledAgent } = await createScene();
  const agent = await titledAgent('Gone');
  await sandbox.killWatcher();
  await agent.kill();
  await sandbox.watch();
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('sh');
});

test("closing a pane stops its job and takes its prompts off the disk, with or without an agent's help", async () => {
  const { sandbox, tmux, provider, titledAgent } = await createScene();
  const left = await titledAgent('Left');
  await left.kill();
  await expect.poll(() => tmux.windowName(left.pane)).toBe('sh');
  await tmux.run('kill-pane', '-t', left.pane);
  await expect.poll(() => readdirSync(sandbox.state.panes)).toEqual([]);

  provider.hold();
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow());
  await agent.start();
  await agent.prompt('Backfill the orders table');
  const { pid } = await provider.call(2);
  await tmux.run('kill-pane', '-t', agent.pane);
  await expect.poll(() => [processes.inspect(pid), readdirSync(sandbox.state.panes)]).toEqual([undefined, []]);
});

test('a new server that reuses socket and pane ids inherits nothing, but a resume finds its title', async () => {
  const { sandbox, tmux, provider, titledAgent } = await createScene();
  const { session } = await titledAgent('Before the reboot', '%0');
  await tmux.cli('%0', 'rename', 'Mine');
  await sandbox.killWatcher();
  await tmux.kill();
  const restarted = await Tmux.start(sandbox);
  const agent = await FakeAgent.launch(restarted, '%0');
  await agent.start();
  expect(await sandbox.tabs()).toMatchObject([{ pane: '%0', title: null }]);
  await agent.start('resume', session);
  await expect.poll(() => restarted.windowName('%0')).toBe('Mine');
  await restarted.cli('%0', 'reset');
  await expect.poll(() => restarted.windowName('%0')).toBe('Before the reboot');
  expect(provider.calls()).toHaveLength(1);
});

test('several servers are served apart, and a killed one is forgotten', async () => {
  const { sandbox, tmux, provider, titledAgent } = await createScene();
  await titledAgent('First server', '%0');
  const second = await Tmux.start(sandbox, { name: 'second' });
  provider.reply('Second server');
  const agent = await FakeAgent.launch(second, '%0');
  await agent.start();
  await agent.prompt('Backfill the orders table');
  await expect.poll(() => second.windowName('%0')).toBe('Second server');
  expect(await tmux.windowName('%0')).toBe('First server');
  expect((await sandbox.cli(['rename', '--pane', '%0', 'x'])).stderr).toContain('several servers');
  process.kill(second.pid, 'SIGKILL');
  await expect.poll(() => readdirSync(sandbox.state.panes)).toHaveLength(1);
  expect(await sandbox.tabs()).toMatchObject([{ title: 'First server' }]);
});

test("an agent on a terminal other than the pane's renames nothing, and the reason is kept for doctor", async () => {
  const { sandbox, tmux } = await createScene();
  const inner = await Tmux.start(sandbox, { name: 'inner' });
  const agent = await FakeAgent.launch(inner, '%0', { env: tmux.env('%0') });
  await agent.start();
  await agent.prompt('Backfill the orders table');
  expect(await sandbox.tabs()).toEqual([]);
  const { unplaced } = await (await sandbox.client()).request('watcher.diagnostics');
  expect(unplaced).toMatchObject([{ agent: 'claude', reason: expect.stringContaining('no pane of tmux') }]);
});

test('a suspended agent that is brought back gets its title back', async () => {
  const { tmux, titledAgent } = await createScene();
  const first = await titledAgent('First', '%0');
  await tmux.keys('%0', 'C-z');
  await expect.poll(() => tmux.screen('%0')).toContain('Stopped');
  const second = await titledAgent('Second', '%0');
  await second.kill();
  await tmux.type('%0', 'fg');
  await first.prompt('Carry on with the test');
  await expect.poll(() => tmux.windowName('%0')).toBe('First');
});

test('output from before a late start was handled still counts for regenerate', async () => {
  const { sandbox, tmux, provider, tab } = await createScene();
  await tmux.type('%0', 'echo private shell history');
  const agent = await FakeAgent.launch(tmux, '%0');
  const watcher = (await sandbox.watcherPid())!;
  await whileStopped(watcher, async () => {
    await agent.start();
    await agent.print('The cookie domain is wrong in session.ts');
    await expect.poll(() => tmux.screen('%0')).toContain('cookie');
  });
  await tab('%0');
  await tmux.cli('%0', 'regenerate');
  const { request } = await provider.call(1);
  expect(request).toContain('cookie domain');
  expect(request).not.toContain('private shell');
});

test('bad payloads each get a log line without their text, and the watcher goes on', async () => {
  const { sandbox, tmux, tab } = await createScene();
  const agent = await FakeAgent.launch(tmux, '%0');
  await agent.start();
  const huge = JSON.stringify(agent.payload('UserPromptSubmit', { prompt: 'MARKER '.repeat(3_000_000) }));
  for (const payload of ['{"prompt":"MARKER', '', 'MARKER', huge, '{"hook_event_name":7,"session_id":{}}'])
    await agent.send(payload);
  await agent.send(`\uFEFF${JSON.stringify(agent.payload('UserPromptSubmit', { prompt: 'Fix the login loop' }))}\r\n`);
  await expect.poll(() => tab('%0')).toMatchObject({ title: 'Model title' });
  expect(sandbox.log()).toMatch(/not a whole JSON object[^]*empty[^]*not a whole JSON object[^]*larger than 8 MiB/);
  expect(sandbox.log()).not.toContain('MARKER');
});

test('a failing provider keeps the draft and shows its cause', async () => {
  const { tmux, provider, tab } = await createScene();
  rmSync(provider.program);
  const agent = await FakeAgent.launch(tmux, '%0');
  await agent.start();
  await agent.prompt('Backfill the orders table');
  await expect
    .poll(() => tab('%0'))
    .toMatchObject({ source: 'draft', status: 'failed', error: expect.stringContaining('not found') });
});

test('settings apply live, and a broken file switches generation off', async () => {
  const { sandbox, tmux, provider, tab, titledAgent } = await createScene();
  sandbox.write(join(sandbox.project, '.git/HEAD'), 'ref: refs/heads/fix\n');
  const agent = await titledAgent('Login loop');
  await sandbox.cli(['config', 'set', 'format', '{agent} {project}@{branch} {title}']);
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('claude project@fix Login loop');
  await sandbox.cli(['config', 'set', 'format', '{state}: {title}']);
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('working: Login loop');

  sandbox.write(sandbox.settingsFile, '{"enabled": fals');
  await agent.start('clear');
  await agent.prompt('Backfill the orders table');
  expect(await tab(agent.pane)).toMatchObject({ title: null });
  expect((await tmux.cli(agent.pane, 'regenerate')).stderr).toContain('not valid JSON');

  sandbox.configure({ agents: { claude: { hooks: false } } });
  await agent.start('clear');
  await agent.prompt('Rotate the certificates');
  expect(await tab(agent.pane)).toBeUndefined();
  expect(provider.calls()).toHaveLength(1);
});
