import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createScene } from '../helpers/scene.ts';

test('a resume that happened while hooks were stopped is followed', async () => {
  const { sandbox, tmux, provider, titledAgent } = await createScene();
  const agent = await titledAgent('First title');
  const first = agent.session;
  provider.reply('Second title');
  await agent.start('clear');
  await agent.prompt('Shrink the avatar uploads');
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('Second title');
  await sandbox.cli(['stop']);
  await agent.start('resume', first);
  await sandbox.watch();
  await agent.prompt('Carry on with the test');
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('First title');
});

test('titles whose state was deleted are cleared at the next watch', async () => {
  const { sandbox, tmux, titledAgent } = await createScene();
  const agent = await titledAgent('Stranded title');
  await sandbox.cli(['stop']);
  rmSync(sandbox.state.folder, { recursive: true });
  await agent.kill();
  await sandbox.watch(tmux.env());
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('sh');
});

test("turning an agent's hooks off gives its panes their names back", async () => {
  const { sandbox, tmux, titledAgent } = await createScene();
  const agent = await titledAgent('Some title');
  await sandbox.cli(['config', 'set', 'agents.claude.hooks', 'false']);
  await expect.poll(() => tmux.title(agent.pane)).toBe('');
  await sandbox.cli(['config', 'set', 'agents.claude.hooks', 'true']);
  await agent.event('Stop');
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('Some title');
});

test('a write that a stalled tmux did not take is made again', async () => {
  const { sandbox, tmux, titledAgent } = await createScene();
  const agent = await titledAgent('Some title');
  await tmux.whileStalled(async () => {
    await agent.kill();
    await expect.poll(() => sandbox.log()).toContain('cannot show a title');
  });
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('sh');
});

test('two panes on one conversation show the same title', async () => {
  const { tmux, provider } = await createScene();
  provider.hold();
  const first = await FakeAgent.launch(tmux, await tmux.newWindow());
  await first.start();
  await first.prompt('Shrink the avatar uploads');
  await provider.call(1);
  const second = await FakeAgent.launch(tmux, await tmux.newWindow());
  await second.start('resume', first.session);
  await expect.poll(() => tmux.windowName(second.pane)).toContain('avatar');
  provider.release();
  await expect.poll(() => tmux.windowName(second.pane)).toBe('Model title');
});

test('a resumed agent that an alias started sends none of the shell history', async () => {
  const { sandbox, tmux, provider } = await createScene();
  await tmux.type('%0', `cat ${sandbox.write('notes', 'my private notes\n')}`);
  const agent = await FakeAgent.launch(tmux, '%0', { name: 'cl' });
  await agent.send(agent.payload('SessionStart', { source: 'resume' }), { args: ['claude'] });
  await agent.print('The cookie domain is wrong in session.ts');
  await expect.poll(() => tmux.screen('%0')).toContain('cookie');
  await tmux.cli('%0', 'regenerate');
  const { request } = await provider.call(1);
  expect(request).toContain('cookie domain');
  expect(request).not.toContain('notes');
});

test('a window that regenerate took goes back when that agent exits, whoever has joined it', async () => {
  const { tmux, titledAgent } = await createScene();
  const first = await titledAgent('First title', await tmux.newWindow('-n', 'mine'));
  await tmux.cli(first.pane, 'regenerate');
  await titledAgent('Second title', await tmux.split(first.pane));
  expect(await tmux.windowName(first.pane)).toBe('First title');
  await first.kill();
  await expect.poll(() => tmux.windowName(first.pane)).toBe('mine');
});

test('regenerate leaves the manual name of a window with no agent', async () => {
  const { tmux } = await createScene({ settings: { provider: 'claude' } });
  const pane = await tmux.newWindow('-n', 'mine');
  await tmux.type(pane, 'echo Migrating the billing tables');
  await expect.poll(() => tmux.screen(pane)).toMatch(/^Migrating/m);
  expect((await tmux.cli(pane, 'regenerate')).stdout).toBe('Model title');
  expect(await tmux.windowName(pane)).toBe('mine');
});

test("after a shell's launch report, the pane gets back the title that it had before the agent's own", async () => {
  const { sandbox, tmux, titledAgent } = await createScene();
  await sandbox.cli(['install', 'claude']);
  await tmux.run('select-pane', '-t', '%0', '-T', 'before');
  await tmux.type('%0', `echo {} | ${sandbox.managed.hook} claude launch`);
  await expect.poll(() => tmux.format('%0', '#{@alera_pane_was}')).toBe('before');
  await tmux.run('select-pane', '-t', '%0', '-T', 'Claude Code');
  await (await titledAgent('Some title', '%0')).kill();
  await expect.poll(() => tmux.format('%0', '#T')).toBe('before');
});

test("a new agent's first prompt waits for a stalled tmux, while clients are still answered", async () => {
  const { sandbox, tmux } = await createScene();
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow());
  await tmux.whileStalled(async () => {
    await agent.start();
    await agent.prompt('Shrink the avatar uploads');
    expect(await sandbox.tabs()).toEqual([]);
    await expect.poll(() => sandbox.log()).toContain('cannot find a pane yet');
  });
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('Model title');
});
