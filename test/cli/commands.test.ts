import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { CLI } from '../helpers/sandbox.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';

test('a second watch says so and exits 0; at a terminal, watch shows each change and ends on Ctrl-C', async () => {
  const sandbox = createSandbox();
  sandbox.configure({ provider: 'builtin' });
  const tmux = await Tmux.start(sandbox);
  await tmux.type('%0', `node ${CLI} watch; echo "ended $?"`);
  await expect.poll(() => tmux.screen('%0')).toContain('Watching');
  expect(await sandbox.cli(['watch'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('already running'),
  });
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow());
  await agent.start();
  await agent.prompt('Fix the login loop');
  await expect.poll(() => tmux.screen('%0')).toMatch(/%1 +claude +Fix.*login loop \(generated\)/);
  await tmux.keys('%0', 'C-c');
  await expect.poll(() => tmux.screen('%0')).toContain('ended 0');
});

test('stop succeeds when the watcher ends by itself before it answers', async () => {
  const sandbox = createSandbox();
  mkdirSync(sandbox.state.folder, { recursive: true });
  const ending = createServer((client) => client.once('data', () => client.destroy()));
  await once(ending.listen(sandbox.state.socket), 'listening');
  expect(await sandbox.cli(['stop'])).toMatchObject({ exitCode: 0, stderr: '' });
  ending.close();
});

test('a command that the running watcher does not know says how to get the new one', async () => {
  const sandbox = createSandbox();
  mkdirSync(sandbox.state.folder, { recursive: true });
  const error = { code: -32601, message: 'Method not found' };
  const older = createServer((client) =>
    client.once('data', (line) =>
      client.end(`${JSON.stringify({ jsonrpc: '2.0', id: JSON.parse(`${line}`).id, error })}\n`),
    ),
  );
  await once(older.listen(sandbox.state.socket), 'listening');
  expect((await sandbox.cli(['history'])).stderr).toContain('older version; run `alera-titles stop`');
  older.close();
});

test('the bin runs through a link, as npm installs it', async () => {
  const sandbox = createSandbox();
  symlinkSync(CLI, `${sandbox.bin}/alera-titles`);
  expect((await execa('alera-titles', ['--version'], { env: sandbox.env, extendEnv: false })).stdout).toMatch(
    /^\d+\.\d+/,
  );
});

test('rename outlasts conversations and the agent; reset hands back the pane and the window', async () => {
  const { tmux, tab, titledAgent } = await createScene();
  const agent = await titledAgent('Generated');
  const { pane } = agent;
  expect((await tmux.cli(pane, 'rename', 'My', 'name')).stdout).toBe('My name');
  expect(await tmux.windowName(pane)).toBe('My name');
  await tmux.run('rename-window', '-t', pane, 'window');
  await tmux.cli('%0', 'reset', '--pane', pane);
  expect(await tmux.windowName(pane)).toBe('Generated');

  await tmux.cli(pane, 'rename', 'Kept');
  await agent.start('clear');
  await agent.prompt('Write the release notes');
  await agent.kill();
  await expect.poll(() => tab(pane)).toMatchObject({ agent: null, title: 'Kept', source: 'manual' });
  expect(await tmux.windowName(pane)).toBe('Kept');
  await tmux.cli(pane, 'reset');
  expect(await tmux.windowName(pane)).toBe('sh');
});

test('wrong panes and titles are refused with the cause', async () => {
  const { sandbox, tmux } = await createScene();
  expect((await tmux.cli('%0', 'rename', '--pane', '%9', 'x')).stderr).toContain('there is no pane "%9"');
  expect((await tmux.cli('%0', 'rename', '--pane', '', 'x')).stderr).toContain('there is no pane ""');
  expect((await tmux.cli('%0', 'rename', ' ')).stderr).toContain('the title is empty');
  expect((await tmux.cli('%0', 'rename', 'long '.repeat(20))).stderr).toContain('longer than 80');
  expect(await sandbox.cli(['regenerate'])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('--pane') });
  expect((await tmux.cli('%0', 'regenerate')).stderr).toContain('nothing to title');
  expect(await tmux.windowName('%0')).toBe('sh');
});

test('regenerate sends the first prompt and the new output, but not what was there before', async () => {
  const { tmux, provider, titledAgent } = await createScene();
  await tmux.type('%0', 'echo private shell history');
  const agent = await titledAgent('First', '%0');
  await agent.print('The cookie domain is wrong in session.ts');
  expect((await provider.call(1)).request).not.toContain('cookie');
  provider.reply('Cookie domain fix');
  await expect.poll(() => tmux.screen('%0')).toContain('cookie');
  expect(await tmux.cli('%0', 'regenerate')).toMatchObject({ exitCode: 0, stdout: 'Cookie domain fix' });
  const { request } = await provider.call(2);
  expect(request).toMatch(/login redirect loop[^]*cookie domain/);
  expect(request).not.toContain('private shell');
});

test("regenerate takes a manually named window only from its sole agent, and gives it back at that agent's exit", async () => {
  const { tmux, provider, titledAgent } = await createScene();
  const pane = await tmux.newWindow('-n', 'mine');
  const first = await titledAgent('One', pane);
  const second = await titledAgent('Two', await tmux.split(pane));
  provider.reply('Fresh');
  await tmux.cli(pane, 'regenerate');
  expect(await tmux.format(pane, '#{window_name}/#{@alera_title}')).toBe('mine/Fresh');
  await second.event('SessionEnd', { reason: 'prompt_input_exit' });
  await second.kill();
  await tmux.cli(pane, 'regenerate');
  expect(await tmux.windowName(pane)).toBe('Fresh');
  await first.kill();
  await expect.poll(() => tmux.windowName(pane)).toBe('mine');
});

test('a rename during regenerate wins, stops the provider and fails the command', async () => {
  const { tmux, provider, titledAgent } = await createScene();
  const { pane } = await titledAgent('First');
  provider.hold();
  const regenerating = tmux.cli(pane, 'regenerate');
  await provider.call(2);
  await tmux.cli(pane, 'rename', 'Mine');
  expect(await regenerating).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('discarded') });
  expect(await tmux.windowName(pane)).toBe('Mine');
});

test('regenerate works on a pane that sent no hooks, from its screen', async () => {
  const { tmux, provider, tab } = await createScene();
  const agent = await FakeAgent.launch(tmux, '%0');
  await agent.print('> Redesign the slow dashboard page');
  await expect.poll(() => tmux.screen('%0')).toContain('dashboard');
  expect((await tmux.cli('%0', 'regenerate')).stdout).toBe('Model title');
  expect((await provider.call(1)).request).toContain('slow dashboard');
  expect(await tab('%0')).toMatchObject({ agent: 'claude' });
  await agent.kill();
  await expect.poll(() => tmux.windowName('%0')).toBe('sh');
});

test('regenerate --all skips manual names and panes with no agent', async () => {
  const { tmux, provider, titledAgent } = await createScene();
  const [plain, renamed, inNamedWindow] = [
    await titledAgent('First'),
    await titledAgent('Second'),
    await titledAgent('Third'),
  ];
  await tmux.cli(renamed.pane, 'rename', 'Mine');
  await tmux.run('rename-window', '-t', inNamedWindow.pane, 'window');
  provider.reply('Fresh');
  expect((await tmux.cli('%0', 'regenerate', '--all')).exitCode).toBe(0);
  expect(await tmux.run('list-windows', '-F', '#{window_name}')).toBe('sh\nFresh\nMine\nwindow');
  expect((await tmux.cli('%0', 'list')).stdout).toMatch(
    new RegExp(`^${plain.pane} +work +claude +working +generated +Fresh$`, 'm'),
  );
});
