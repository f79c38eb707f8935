import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { createScene } from '../helpers/scene.ts';
import { until } from '../helpers/wait.ts';
import { LIMIT, size } from './support.ts';

test('after a tmux stall that fails calls, every loop goes on', { timeout: LIMIT }, async () => {
  const { sandbox, tmux, provider, titledAgent } = await createScene({
    settings: { provider: 'command', command: 'claude' },
  });
  const dying = await titledAgent('Dies in the stall');
  const closing = await titledAgent('Closes after the stall');
  await tmux.cli(closing.pane, 'rename', 'Kept until the pane closes');
  await closing.kill();
  const hookless = await FakeAgent.launch(tmux, await tmux.newWindow(), { name: 'aider' });
  await hookless.send({}, { args: ['aider', 'launch'] });
  await until('the hookless agent', async () => (await sandbox.tabs()).some(({ agent }) => agent === 'aider'));
  const prompted = await titledAgent('Before the stall');
  const client = await sandbox.client();
  const removed: string[] = [];
  client.onChanges = (changes) => removed.push(...changes.removed);
  const { tabId } = (await client.request('tabs.subscribe')).find(({ pane }) => pane === closing.pane)!;
  provider.reply('After the stall');

  // The signal makes the layout watch call tmux a moment later, when it has stalled.
  await tmux.run('wait-for', '-S', 'alera-titles');
  await tmux.whileStalled(async () => {
    await dying.kill();
    await prompted.start('clear');
    await prompted.prompt('Write the release notes');
    await until('calls to fail', () => /read a pane/.test(sandbox.log()) && /show a title/.test(sandbox.log()));
    // The length of the stall is the fault itself.
    await delay(size(1000, 62_000));
  });

  await expect.poll(() => tmux.title(dying.pane), { timeout: 10_000 }).toBe('');
  await expect.poll(() => tmux.windowName(prompted.pane)).toBe('After the stall');
  await hookless.print('> Add pagination to the orders page\nI have added a page size to the query.');
  await expect.poll(() => tmux.windowName(hookless.pane)).toBe('After the stall');
  await tmux.run('kill-pane', '-t', closing.pane);
  await expect.poll(() => removed).toContain(tabId);
});

test('a stalled tmux does not hold up the model', async () => {
  const { sandbox, tmux, provider, titledAgent } = await createScene();
  const agent = await titledAgent('Before the stall');
  await agent.start('clear');
  await expect.poll(() => tmux.title(agent.pane)).toBe('');
  provider.reply('Release notes');
  await tmux.whileStalled(async () => {
    await agent.prompt('Write the release notes');
    await provider.call(2);
    expect(sandbox.log()).not.toContain('cannot show a title');
  });
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('Release notes');
});

test.each([2000, 30_000, 3_600_000])('a clock that steps back %i ms loses no new conversation', async (step) => {
  const { sandbox, tmux, provider, titledAgent } = await createScene();
  const agent = await titledAgent('Before the step');
  // What was stored before such a step lies in the future afterwards.
  await sandbox.killWatcher();
  const file = join(sandbox.state.panes, readdirSync(sandbox.state.panes)[0]!);
  const record = JSON.parse(readFileSync(file, 'utf8'));
  record.rules.switchedAt = Date.now() + step;
  writeFileSync(file, JSON.stringify(record));

  provider.reply('After the step');
  await agent.start('clear');
  await agent.prompt('Write the release notes');
  await expect.poll(() => tmux.windowName(agent.pane)).toBe('After the step');
});
