import { expect, onTestFinished, test } from 'vitest';
import { createScene } from '../helpers/scene.ts';

async function undoScene() {
  const scene = await createScene();
  const agent = await scene.titledAgent('First title');
  const client = await scene.sandbox.client();
  onTestFinished(() => client.close());
  const { tabId } = (await scene.tab(agent.pane))!;
  const ask = (action: string, params = {}) => client.request(`aiText.agentTitle.${action}`, { tabId, ...params });
  const generate = async () => client.generate(await scene.tab(agent.pane));
  return { ...scene, agent, ask, generate };
}

test('undo steps back through generate, reset and rename, with the name of the window', async () => {
  const { tmux, provider, agent, ask, generate } = await undoScene();
  await ask('rename', { title: 'Mine' });
  expect(await ask('dropsWindowName')).toEqual({ generate: false, reset: false });
  await tmux.run('rename-window', '-t', agent.pane, 'release');
  expect(await ask('dropsWindowName')).toEqual({ generate: true, reset: true });
  provider.reply('Second title');
  for (const [change, shown] of [
    [generate, 'Second title'],
    [() => ask('reset'), 'First title'],
  ] as const) {
    await change();
    await expect.poll(() => tmux.windowName(agent.pane)).toBe(shown);
    expect(await ask('undo')).toMatchObject({ title: 'Mine', source: 'manual' });
    expect(await tmux.windowName(agent.pane)).toBe('release');
  }
  expect(await ask('undo')).toMatchObject({ title: 'First title', source: 'generated' });
  await expect(ask('undo')).rejects.toThrow('nothing to undo');
});

test('undo stops a job that is under way, skips one that failed, and does not reach into another conversation', async () => {
  const { provider, agent, tab, ask, generate } = await undoScene();
  await ask('rename', { title: 'Mine' });
  await ask('rename', { title: 'Mine too' });
  provider.hold();
  const cancelled = expect(generate()).rejects.toThrow();
  await provider.call(2);
  expect(await ask('undo')).toMatchObject({ title: 'Mine too', status: 'idle' });
  await cancelled;
  provider.reply('');
  provider.release();
  await expect(generate()).rejects.toThrow('failed');
  expect(await ask('undo')).toMatchObject({ title: 'Mine' });

  await agent.start('clear');
  await tab(agent.pane);
  await expect(ask('undo')).rejects.toThrow('nothing to undo');
});

test("undo brings back the window's name after a reset that failed halfway", async () => {
  const { tmux, agent, ask } = await undoScene();
  await ask('rename', { title: 'Mine' });
  await tmux.run('rename-window', '-t', agent.pane, 'release');
  // This runs after our routine, so tmux reports a failure when it has already dropped the name.
  await tmux.run('set-hook', '-g', 'after-show-messages[99]', 'select-window -t nowhere');
  await expect(ask('reset')).rejects.toThrow('tmux refused');
  await tmux.run('set-hook', '-gu', 'after-show-messages[99]');
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('First title');
  expect(await ask('undo')).toMatchObject({ title: 'Mine', source: 'manual' });
  expect(await tmux.windowName(agent.pane)).toBe('release');
});
