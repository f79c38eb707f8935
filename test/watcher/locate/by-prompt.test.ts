import { mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FakeAgent, noTerminal } from '../../helpers/fake-agent.ts';
import { FakeProvider } from '../../helpers/fake-provider.ts';
import { recording } from '../../helpers/recordings.ts';
import { createScene } from '../../helpers/scene.ts';
import { seesProc } from '../../helpers/without-proc.ts';

/** Codex in three panes of one folder, and a daemon with no terminal that has the first pane's variables. */
async function daemonScene() {
  const scene = await createScene();
  const { sandbox, tmux } = scene;
  const provider = new FakeProvider(sandbox, 'codex');
  const client = async (...window: string[]) =>
    FakeAgent.launch(tmux, await tmux.newWindow(...window), { name: 'codex', env: { ACCOUNT: 'pane' } });
  const panes = [await client(), await client(), await client()] as const;
  const env = { ...tmux.env(panes[0].pane), ACCOUNT: 'daemon' };
  const daemon = await FakeAgent.launch(noTerminal(sandbox), '', { name: 'codex', args: ['app-server'], env });

  async function show(pane: FakeAgent, prompt: string) {
    const before = await tmux.screen(pane.pane);
    await pane.print(`› ${prompt}\n\n• Working`);
    await expect.poll(() => tmux.screen(pane.pane)).not.toBe(before);
  }
  async function begin(id: string, prompt: string, ...panesShowingIt: FakeAgent[]) {
    for (const pane of panesShowingIt) await show(pane, prompt);
    await daemon.start('startup', id);
    await daemon.prompt(prompt);
  }
  const titles = async () => {
    const tabs = await sandbox.tabs();
    return panes.map(({ pane }) => tabs.find((tab) => tab.pane === pane)?.title ?? null);
  };
  async function titled(title: string, pane: FakeAgent, prompt: string, id = title) {
    provider.reply(title);
    await begin(id, prompt, pane);
    await expect.poll(() => tmux.title(pane.pane)).toBe(title);
  }
  async function unplaced() {
    await sandbox.tabs();
    const { unplaced: all } = await (await sandbox.client()).request('watcher.diagnostics');
    return all.map(({ reason }) => reason);
  }
  return { ...scene, provider, client, panes, daemon, show, begin, titles, titled, unplaced };
}

test("each pane gets its own title and state, with the daemon's account, and loses them with its own process", async () => {
  const { provider, panes, daemon, titles, titled, tab } = await daemonScene();
  await titled('Third', panes[2], 'Email the overdue invoices');
  await titled('First', panes[0], 'Backfill the orders table');
  await titled('Second', panes[1], 'Audit the staging certificates');
  expect(await titles()).toEqual(['First', 'Second', 'Third']);
  expect(provider.calls().map(({ env }) => /^ACCOUNT=(.*)/m.exec(env)?.[1])).toEqual(['daemon', 'daemon', 'daemon']);

  await daemon.event('PermissionRequest', { session_id: 'Third', agent_id: 'sub-agent', tool_name: 'Bash' });
  await daemon.event('Stop');
  await daemon.event('SessionEnd', { session_id: 'First', reason: 'other' });
  const states = await Promise.all(panes.map(async ({ pane }) => (await tab(pane))?.state));
  expect(states).toEqual(['working', 'idle', 'waiting']);

  await panes[1].kill();
  await expect.poll(titles).toEqual(['First', null, 'Third']);
});

test('the recordings: a second pane, and a resume in another', async () => {
  const { provider, panes, daemon, show, titles, titled } = await daemonScene();
  const resume = recording('codex', 'daemon-resume-in-other-pane');
  await titled('Login loop', panes[0], 'Fix the login redirect loop', resume[0].session_id);
  provider.reply('Release notes');
  await show(panes[1], 'Write the release notes');
  for (const payload of recording('codex', 'daemon-second-pane')) await daemon.send(payload);
  await panes[0].kill();
  await show(panes[2], 'Carry on');
  for (const payload of resume) await daemon.send(payload);
  await expect.poll(titles).toEqual([null, 'Release notes', 'Login loop']);
  expect(provider.calls()).toHaveLength(2);
});

test('a conversation follows its prompt to another pane with no start', async () => {
  const { panes, daemon, show, titles, titled } = await daemonScene();
  await titled('Orders', panes[0], 'Backfill the orders table');
  await show(panes[1], 'Carry on');
  await daemon.prompt('Carry on');
  expect(await titles()).toEqual(['Orders', 'Orders', null]);
});

test('the same prompt, typed in one pane after another, titles each', async () => {
  const { panes, titles, titled } = await daemonScene();
  for (const [index, pane] of panes.entries()) await titled(`Review ${index}`, pane, 'Review the open changes');
  expect(await titles()).toEqual(['Review 0', 'Review 1', 'Review 2']);
});

test('the same prompt in two panes at once renames nothing, until a later prompt tells them apart', async () => {
  const { sandbox, provider, panes, daemon, show, begin, titles, unplaced } = await daemonScene();
  await begin('one', 'Review the open changes', panes[1], panes[2]);
  expect(await unplaced()).toEqual([expect.stringContaining('several panes show it')]);
  expect(await titles()).toEqual([null, null, null]);
  expect(sandbox.log()).not.toMatch(/review/i);

  await show(panes[2], 'Now the tests');
  await daemon.prompt('Now the tests');
  await expect.poll(titles).toEqual([null, null, 'Model title']);
  expect((await provider.call(1)).request).toContain('Review the open changes');
  expect(await unplaced()).toEqual([]);
});

test('a folder or an id in the terminal title tells such panes apart', async () => {
  const { sandbox, tmux, client, panes, daemon, show, begin, titles } = await daemonScene();
  const id = '01a2d0aa-c612-74f1-8d0d-447873567e4f';
  await tmux.run('select-pane', '-t', panes[1].pane, '-T', `${id.slice(0, 29)}...`);
  await begin(id, 'Review the open changes', panes[0], panes[1]);
  await expect.poll(titles).toEqual([null, 'Model title', null]);

  const cwd = join(sandbox.home, 'worktree');
  mkdirSync(cwd);
  const elsewhere = await client('-c', cwd);
  await show(elsewhere, 'Review the open changes');
  await daemon.start('startup');
  await daemon.event('UserPromptSubmit', { prompt: 'Review the open changes', cwd });
  await expect.poll(() => tmux.title(elsewhere.pane)).toBe('Model title');
});

test('a prompt typed outside the multiplexer renames no pane that merely has its words', async () => {
  const { tmux, panes, begin, show, titles, unplaced } = await daemonScene();
  const prompt = 'Backfill the orders table';
  await panes[0].print(`• I could do this next:\n  ${prompt}`);
  await show(panes[1], prompt);
  utimesSync(await tmux.format(panes[1].pane, '#{pane_tty}'), 0, 0);
  await show(panes[2], prompt);
  await panes[2].start();
  await panes[2].prompt('hi');
  // Only once its own hooks have been heard is that pane known to do without the daemon.
  await titles();
  await begin('outside', prompt);
  expect(await unplaced()).toEqual([expect.stringContaining('no pane shows it')]);
  expect(await titles()).toEqual([null, null, null]);
});

test('a prompt that reaches the screen after its hook is still found', async () => {
  const { tmux, panes, daemon, titles } = await daemonScene();
  const tty = await tmux.format(panes[1].pane, '#{pane_tty}');
  await daemon.start();
  // Both come from one script, since the watcher looks for a prompt for only a second or two.
  const hook = daemon.hookLine(daemon.payload('UserPromptSubmit', { prompt: 'Backfill the orders table' }));
  await daemon.run(`${hook} sleep 0.1; echo '› Backfill the orders table' >${tty}`);
  await expect.poll(titles).toEqual([null, 'Model title', null]);
});

test("after a restart of the watcher a request still has the daemon's account, and none is sent once that is gone", async () => {
  const { sandbox, tmux, provider, panes, daemon, titled } = await daemonScene();
  await titled('Orders', panes[1], 'Backfill the orders table');
  await sandbox.killWatcher();
  await sandbox.watch();
  if (!seesProc) {
    expect((await tmux.cli(panes[1].pane, 'regenerate')).stderr).toContain('its environment cannot be read');
    await daemon.event('Stop');
    await sandbox.tabs();
  }
  expect(await tmux.cli(panes[1].pane, 'regenerate')).toMatchObject({ exitCode: 0 });
  expect((await provider.call(2)).env).toContain('ACCOUNT=daemon');
  await daemon.kill();
  expect((await tmux.cli(panes[1].pane, 'regenerate')).stderr).toContain('its environment cannot be read');
  expect(provider.calls()).toHaveLength(2);
});

// A client runs no hook, so without /proc nothing tells its home.
test.runIf(seesProc)('a Codex with another home is no client of this daemon', async () => {
  const { sandbox, tmux, begin, tab, unplaced } = await daemonScene();
  const env = { CODEX_HOME: join(sandbox.home, 'second-account') };
  const stranger = await FakeAgent.launch(tmux, await tmux.newWindow(), { name: 'codex', env });
  await begin('one', 'Review the open changes', stranger);
  expect(await unplaced()).toEqual([expect.stringContaining('no pane shows it')]);
  expect((await tab(stranger.pane))?.title ?? null).toBeNull();
});
