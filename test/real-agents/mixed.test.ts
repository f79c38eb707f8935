import { expect, test } from 'vitest';
import { allClis } from './real-cli.ts';
import { createStage } from './stage.ts';

const COMMANDS = ['claude', 'codex', 'opencode', 'pi', 'codex', 'gemini', 'copilot', 'opencode2', 'qwen', 'codex'];

test('ten mixed agents in one tmux server each get their own title, with one call', async () => {
  const clis = (await allClis()).filter(({ command }) => COMMANDS.includes(command));
  const { sandbox, model, tmux, named, launch, submit } = await createStage(...clis);
  model.titleFor = ({ messages }) => `Solve ${/SHOP-\d+/.exec(JSON.stringify(messages))}`;
  const panes: string[] = [];
  for (const command of COMMANDS) panes.push(await launch(clis.find((cli) => cli.command === command)!));

  for (const [index, pane] of panes.entries()) await submit(pane, `Fix the checkout bug in SHOP-${100 + index}`);
  for (const [index, pane] of panes.entries()) await named(pane, `Solve SHOP-${100 + index}`);
  expect(model.titleRequests).toHaveLength(10);
  const tabs = await sandbox.tabs();
  expect(panes.map((pane) => tabs.find((tab) => tab.pane === pane)?.agent)).toEqual(
    COMMANDS.map((name) => name.replace('2', '')),
  );

  const client = await tmux.attach({ columns: 150 });
  await client.keys('C-b', 'A');
  await expect.poll(client.screen).toContain('Solve SHOP-109');
  await expect.poll(client.screen).toContain('All done.');
  await client.keys('/');
  await client.keys('-l', 'gemini');
  await client.keys('Enter');
  await expect.poll(() => tmux.run('list-clients', '-F', '#{window_name}')).toBe('Solve SHOP-105');
  expect(sandbox.log()).toBe('');
});
