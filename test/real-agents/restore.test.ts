import { expect, test } from 'vitest';
import { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';
import { allClis } from './real-cli.ts';
import { createStage } from './stage.ts';

const COMMANDS = ['claude', 'codex', 'opencode', 'pi', 'claude', 'gemini', 'copilot', 'opencode2', 'qwen', 'codex'];
const SLOW = Number(process.env.PATIENCE ?? 120_000);

test('after tmux and the watcher are killed under ten mixed agents, one restore brings each conversation back', async () => {
  const clis = (await allClis()).filter(({ command }) => COMMANDS.includes(command));
  const { sandbox, model, tmux, named, launch, ask } = await createStage(...clis);
  model.titleFor = ({ messages }) => `Solve ${/SHOP-\d+/.exec(JSON.stringify(messages))}`;
  const tickets = COMMANDS.map((_, index) => `SHOP-${100 + index}`);
  const panes: string[] = [];
  // OpenCode 2 opens with release notes if it finds a conversation of OpenCode 1, so all start before any prompt.
  for (const command of COMMANDS) panes.push(await launch(clis.find((cli) => cli.command === command)!));
  for (const [index, pane] of panes.entries()) await ask(pane, `Fix the checkout bug in ${tickets[index]}`);
  for (const [index, pane] of panes.entries()) await named(pane, `Solve ${tickets[index]}`);

  await sandbox.killWatcher();
  await tmux.kill();
  const again = await Tmux.start(sandbox);
  const { exitCode, stderr } = await again.cli('%0', 'restore', '--yes');
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });

  const tabs = await sandbox.tabs();
  expect(tabs).toHaveLength(10);
  for (const [index, ticket] of tickets.entries()) {
    const { pane, agent } = tabs.find(({ title }) => title === `Solve ${ticket}`)!;
    expect(agent).toBe(COMMANDS[index]!.replace('2', ''));
    const prompt = `Fix the checkout bug in ${ticket}`;
    await until(prompt, async () => (await again.screen(pane)).includes(prompt), SLOW).catch(() => undefined);
    expect.soft(await again.screen(pane)).toContain(prompt);
    expect.soft(await again.windowName(pane)).toBe(`Solve ${ticket}`);
  }
  expect((await again.cli('%0', 'restore', '--yes')).stdout).toContain('Nothing to restore');
  expect(model.titleRequests).toHaveLength(10);
  expect(sandbox.log()).toBe('');
}, 900_000);
