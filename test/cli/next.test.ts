import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createScene } from '../helpers/scene.ts';

/** Three agents, the last in another session. They begin to wait in the order second, third, first. */
async function waitingScene() {
  const scene = await createScene({ settings: { format: '{state} {title}' } });
  const { tmux, titledAgent, tab } = scene;
  const agents = [await titledAgent('One'), await titledAgent('Two')];
  const elsewhere = await tmux.run('new-session', '-d', '-s', 'other', '-P', '-F', '#{pane_id}');
  agents.push(await titledAgent('Three', elsewhere));
  const line = [agents[1], agents[2], agents[0]];
  for (const agent of line) {
    await agent.event('PermissionRequest', { tool_name: 'Bash' });
    expect(await tab(agent.pane)).toMatchObject({ state: 'waiting' });
  }
  const client = await tmux.attach();
  await tmux.run('switch-client', '-t', '%0');
  const isAt = (pane: string) => expect.poll(() => tmux.run('list-clients', '-F', '#{pane_id}')).toBe(pane);
  return { ...scene, line, client, isAt };
}

test('from a key binding, next visits the waiting agents longest first, across sessions, and starts over', async () => {
  const { sandbox, tmux, line, client, isAt } = await waitingScene();
  await tmux.run('bind', 'N', 'run-shell', '-b', `${sandbox.managed.launcher} next`);
  for (const { pane } of [...line, line[0]]) {
    await client.keys('C-b', 'N');
    await isAt(pane);
    expect(await tmux.format(pane, '#{pane_in_mode} #{@alera_state}')).toBe('0 waiting');
  }
  expect(await tmux.windowName(line[0].pane)).toBe('waiting Two');
});

test('an agent that got its answer leaves the line', async () => {
  const { tmux, line, isAt } = await waitingScene();
  await line[0].event('PostToolUse', { tool_name: 'Bash' });
  expect(await tmux.cli('%0', 'next')).toMatchObject({ exitCode: 0, stdout: '', stderr: '' });
  await isAt(line[1].pane);
});

test('outside any pane, repeats still move on', async () => {
  const { sandbox, line, isAt } = await waitingScene();
  for (const { pane } of line) {
    await sandbox.cli(['next']);
    await isAt(pane);
  }
});

test('with nobody waiting, next says so and stays', async () => {
  const { tmux } = await createScene();
  await (await FakeAgent.launch(tmux, await tmux.newWindow())).start();
  expect(await tmux.cli('%0', 'next')).toMatchObject({
    exitCode: 0,
    stdout: '',
    stderr: 'No agent is waiting for you.',
  });
  expect(await tmux.format('work:', '#{pane_id}')).toBe('%0');
});
