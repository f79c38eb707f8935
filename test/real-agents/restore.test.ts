import { readFileSync, renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { processes } from '../../src/system/processes.ts';
import type { Sandbox } from '../helpers/sandbox.ts';
import { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';
import claude from './clis/claude.ts';
import codex, { stopDaemon } from './clis/codex.ts';
import qwen from './clis/qwen.ts';
import { allClis, type RealCli } from './real-cli.ts';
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

/** Each sets up an account that a new shell does not have, and returns the variables that choose it. */
const SECOND_ACCOUNTS: [string, RealCli, (sandbox: Sandbox) => Record<string, string>][] = [
  [
    'CLAUDE_CONFIG_DIR',
    claude,
    ({ home }) => {
      renameSync(join(home, '.claude'), join(home, 'second account'));
      renameSync(join(home, '.claude.json'), join(home, 'second account/.claude.json'));
      return { CLAUDE_CONFIG_DIR: join(home, 'second account') };
    },
  ],
  [
    'CODEX_HOME',
    codex,
    (sandbox) => {
      const [first, second] = [join(sandbox.home, '.codex'), join(sandbox.home, 'second')];
      renameSync(first, second);
      const config = join(second, 'config.toml');
      sandbox.write(config, readFileSync(config, 'utf8').replaceAll(first, second));
      sandbox.onDispose(() => stopDaemon(sandbox, 'second'));
      return { CODEX_HOME: second };
    },
  ],
  [
    "a project's .env",
    qwen,
    (sandbox) => {
      sandbox.write('project/.env', 'OPENAI_API_KEY=key-of-the-project\n');
      return {};
    },
  ],
];

test.for(SECOND_ACCOUNTS)('with %s, an agent that a shutdown ends before tmux is restored', async ([, cli, setUp]) => {
  const { sandbox, tmux, named, launch, ask, waitFor } = await createStage(cli);
  const pane = await launch(cli, { env: setUp(sandbox) });
  const prompt = 'Fix the checkout bug in SHOP-100';
  await ask(pane, prompt);
  await named(pane, 'Model title');
  await sandbox.cli(['history']);

  // As if the last key were an hour old.
  utimesSync(await tmux.format(pane, '#{pane_tty}'), new Date(Date.now() - 3_600_000), new Date());
  process.kill(-processes.inspect(Number(await tmux.format(pane, '#{pane_pid}')))!.foreground, 'SIGTERM');
  await waitFor(pane, 'the agent to end', async () => (await tmux.title(pane)) === '');
  await sandbox.cli(['history']);
  await tmux.kill();

  const again = await Tmux.start(sandbox);
  expect(await again.cli('%0', 'restore', '--yes')).toMatchObject({ exitCode: 0, stderr: '' });
  await expect.poll(() => again.screen('%1'), { timeout: SLOW }).toContain(prompt);
  expect(await again.windowName('%1')).toBe('Model title');
});
