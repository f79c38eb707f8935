import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createScene } from '../helpers/scene.ts';
import { whileStopped } from '../helpers/wait.ts';
import { LIMIT, settledTabs, size } from './support.ts';

const timeoutSeconds = 3;

test('a reply that waits while the machine sleeps past the timeout is taken', { timeout: LIMIT }, async () => {
  const { sandbox, tmux, provider } = await createScene({ settings: { timeoutSeconds } });
  const watcher = (await sandbox.watcherPid())!;
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow());
  provider.hold();
  await agent.start();
  await agent.prompt('Fix the login redirect loop');
  await provider.call(1);

  await whileStopped(watcher, async () => {
    provider.release();
    // The pause is the fault itself.
    await delay((timeoutSeconds + size(0.5, 60)) * 1000);
  });

  expect(await settledTabs(sandbox)).toMatchObject([{ title: 'Model title', status: 'idle', error: null }]);
});
