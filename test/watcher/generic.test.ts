import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createScene } from '../helpers/scene.ts';

async function genericScene() {
  const scene = await createScene({ settings: { provider: 'command', command: 'claude' } });
  const pane = await scene.tmux.newWindow();
  const agent = await FakeAgent.launch(scene.tmux, pane, { name: 'mine' });
  const titled = (title: string) => expect.poll(() => scene.tmux.title(pane)).toBe(title);
  return { ...scene, pane, agent, titled };
}

test('an agent that we have no code for is titled, resumed, renamed and released', async () => {
  const { agent, provider, pane, tab, titled } = await genericScene();
  await agent.send({ event: 'start', session_id: 'a' });
  await agent.send({ event: 'prompt', session_id: 'a', prompt: 'Backfill the orders table' });
  await titled('Model title');
  await agent.send({ event: 'start', session_id: 'child', parent_id: 'a' });
  await agent.send({ event: 'tool', session_id: 'child', parent_id: 'a', tool_name: 'grep' });
  expect(await tab(pane)).toMatchObject({ agent: 'mine', title: 'Model title', activity: 'grep' });

  await agent.send({ event: 'start', session_id: 'b' });
  await titled('');
  await agent.send({ event: 'start', session_id: 'a', source: 'resume' });
  await titled('Model title');
  await agent.send({ event: 'rename', session_id: 'a', session_name: 'My own name' });
  await titled('My own name');
  await agent.send({ event: 'end', session_id: 'a' });
  await titled('');
  expect(provider.calls()).toHaveLength(1);
});

test('with no id, a run gets one title whatever it sends later', async () => {
  const { agent, provider, pane, tab, titled } = await genericScene();
  await agent.send({ prompt: 'Backfill the orders table' });
  await titled('Model title');
  await agent.send({ event: 'start' });
  await agent.send({ prompt: 'Write the release notes' });
  expect(await tab(pane)).toMatchObject({ title: 'Model title' });
  expect(provider.calls()).toHaveLength(1);
  await agent.send({ event: 'end' });
  await titled('');
});

test('an agent that only reports the end of a turn is titled from its screen', async () => {
  const { agent, provider, titled } = await genericScene();
  await agent.print('> Backfill the orders table\nI will look into that now.');
  await agent.send({}, { args: ['mine', 'stop'] });
  await titled('Model title');
  expect((await provider.call(1)).request).toContain('orders table');
});

test("the end of the user's own hook script is not the end of the agent", async () => {
  const { sandbox, agent, pane, tab, titled } = await genericScene();
  // It stays until the watcher has looked.
  const script = sandbox.write(
    'forward',
    `#!/bin/sh\necho '{"prompt":"Backfill the orders table"}' | ${sandbox.managed.hook} mine\nwhile [ -n "$(ls ${sandbox.state.inbox})" ]; do sleep 0.02; done\n`,
    0o700,
  );
  await agent.run(script);
  await titled('Model title');
  const before = await tab(pane);
  await agent.run(script);
  expect(await tab(pane)).toMatchObject({ title: 'Model title', conversationId: before!.conversationId });
});

test('a payload with no event is logged by its cause alone', async () => {
  const { sandbox, agent, pane, tab } = await genericScene();
  await agent.send({ session_id: 'a', note: 'private words' });
  expect(await tab(pane)).toBeUndefined();
  expect(sandbox.log()).toContain('names no event');
  expect(sandbox.log()).not.toContain('private');
});
