import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentState } from '../../src/protocol/types.ts';
import { FakeAgent } from '../../test/helpers/fake-agent.ts';
import { FakeProvider } from '../../test/helpers/fake-provider.ts';
import type { Sandbox } from '../../test/helpers/sandbox.ts';
import { Tmux } from '../../test/helpers/tmux.ts';
import { until } from '../../test/helpers/wait.ts';

type Part = [workspace: string, project: string, agent: string, state: AgentState, minutes: number, title: string];

const CAST: Part[] = [
  ['shop', 'storefront', 'claude', 'waiting', 6, 'Fix login redirect loop'],
  ['shop', 'payments', 'codex', 'working', 2, 'Retry failed Stripe webhooks'],
  ['shop', 'storefront', 'pi', 'idle', 48, 'Lazy-load product images'],
  ['shop', 'search', 'claude', 'working', 0, '商品検索の表記ゆれを修正'],
  ['infra', 'terraform', 'claude', 'working', 14, 'Move staging to Postgres 17'],
  ['infra', 'ci', 'opencode', 'waiting', 1, 'Cache Docker layers between builds'],
  ['infra', 'alerts', 'amp', 'idle', 190, 'Explain last night’s latency spike'],
  ['mobile', 'ios-app', 'codex', 'working', 9, 'Add offline mode to the cart'],
  ['mobile', 'android-app', 'claude', 'idle', 25, 'Track down the flaky checkout test'],
];

/** Sets the watcher's clock back by the minutes in a file, so that the agents have ages. */
const CLOCK = `const { now } = Date;
Date.now = () => now() - 60000 * require('node:fs').readFileSync(process.env.HOME + '/minutes', 'utf8');`;

const QUESTION = `The loop starts in requireSession(): an expired cookie redirects to /login,
which sees the same cookie and redirects back. I now clear it first.

  Bash: npm test -- auth/session.test.ts
  Do you want to proceed?
  ❯ 1. Yes
    2. No`;

const TMUX_STYLE = `set -g default-terminal tmux-256color
set -g status-style bg=colour236,fg=colour250
set -g status-left ' #S '
set -g status-right ''
set -g window-status-format ' #W '
set -g window-status-current-format '#[bg=colour239,fg=colour231] #W '`;

/** Agents that send their hooks through the real watcher. `home` is the pane that the user is in. */
export async function stageAgents(sandbox: Sandbox): Promise<{ tmux: Tmux; home: string }> {
  sandbox.configure({ provider: 'command', command: 'titler' });
  const provider = new FakeProvider(sandbox, 'titler');
  const tmux = await Tmux.start(sandbox, { config: TMUX_STYLE });
  sandbox.write('minutes', '0');
  await sandbox.watch({ ...tmux.env(), NODE_OPTIONS: `--require ${sandbox.write('clock.cjs', CLOCK)}` });
  const agents: FakeAgent[] = [];
  for (const [index, [workspace, project, name, state, minutes, title]] of CAST.entries()) {
    const cwd = join(sandbox.home, project);
    mkdirSync(cwd, { recursive: true });
    const place =
      workspace === CAST[index - 1]?.[0] ? ['new-window', '-t', `${workspace}:`] : ['new-session', '-s', workspace];
    const agent = await FakeAgent.launch(tmux, await tmux.run(...place, '-d', '-c', cwd, '-P', '-F', '#{pane_id}'), {
      name,
    });
    provider.reply(title);
    sandbox.write('minutes', String(minutes));
    await agent.event('SessionStart', { cwd, source: 'startup' });
    await agent.event('UserPromptSubmit', { cwd, prompt: `Please do this: ${title}` });
    await until(title, async () => (await sandbox.tabs()).some((tab) => tab.title === title && tab.status === 'idle'));
    if (state !== 'working')
      await agent.event(state === 'idle' ? 'Stop' : 'PermissionRequest', { cwd, tool_name: 'Bash' });
    await sandbox.tabs();
    await agent.run('clear');
    if (state === 'waiting') await agent.print(QUESTION);
    agents.push(agent);
  }
  sandbox.write('minutes', '0');
  await tmux.run('kill-session', '-t', 'work');
  provider.reply('Fix login redirect loop');
  return { tmux, home: agents[1]?.pane ?? '' };
}
