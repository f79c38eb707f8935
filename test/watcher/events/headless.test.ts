import { expect, test } from 'vitest';
import { FakeAgent } from '../../helpers/fake-agent.ts';
import { createScene } from '../../helpers/scene.ts';

test.each([
  ['', 'amp'],
  ['| cat', undefined],
  ['>answer.txt', undefined],
])('`amp %s` is listed as: %s', async (redirection, listed) => {
  const { tmux, tab } = await createScene();
  const agent = await FakeAgent.launch(tmux, '%0', { name: 'amp', wrap: (line) => `${line} ${redirection}` });
  await agent.send({ event: 'start', source: 'new', session_id: 'T-1' });
  await agent.send({ event: 'prompt', prompt: 'Backfill the orders table', session_id: 'T-1' });
  expect((await tab('%0'))?.agent).toBe(listed);
});
