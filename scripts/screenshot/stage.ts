import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ShownState } from '../../src/ui/theme.ts';
import { FakeAgent } from '../../test/helpers/fake-agent.ts';
import { FakeProvider } from '../../test/helpers/fake-provider.ts';
import type { Sandbox } from '../../test/helpers/sandbox.ts';
import { Tmux } from '../../test/helpers/tmux.ts';
import { until } from '../../test/helpers/wait.ts';

type Part = [workspace: string, project: string, agent: string, state: ShownState, minutes: number, title: string];

const CAST: Part[] = [
  ['shop', 'storefront', 'claude', 'waiting', 6, 'Fix login redirect loop'],
  ['shop', 'payments', 'codex', 'working', 2, 'Retry failed Stripe webhooks'],
  ['shop', 'catalog', 'pi', 'unseen', 4, 'Lazy-load product images'],
  ['shop', 'search', 'claude', 'working', 0, '商品検索の表記ゆれを修正'],
  ['infra', 'terraform', 'claude', 'working', 14, 'Move staging to Postgres 17'],
  ['infra', 'ci', 'opencode', 'waiting', 1, 'Cache Docker layers between builds'],
  ['infra', 'alerts', 'amp', 'idle', 190, 'Explain last night’s latency spike'],
  ['mobile', 'ios-app', 'codex', 'working', 9, 'Add offline mode to the cart'],
  ['mobile', 'android-app', 'claude', 'idle', 25, 'Track down the flaky checkout test'],
];

/** By project. The others are on `main`. */
const BRANCHES: Record<string, string> = {
  storefront: 'fix/login-loop',
  payments: 'webhook-retries',
  catalog: 'lazy-images',
  terraform: 'postgres-17',
  'ios-app': 'offline-cart',
};

const QUESTION = `The loop starts in requireSession(): an expired cookie redirects to /login,
which sees the same cookie and redirects back. I now clear it first.

  \x1b[31m-  if (isExpired(cookie)) return redirect('/login');\x1b[m
  \x1b[32m+  if (isExpired(cookie)) return clear(cookie).redirect('/login');\x1b[m

  \x1b[1mBash:\x1b[m npm test -- auth/session.test.ts
  Do you want to proceed?
  \x1b[34m❯ 1. Yes\x1b[m
    2. No`;

const TMUX_STYLE = `set -g default-terminal tmux-256color
set -g base-index 1
set -g status-style bg=colour236,fg=colour250
set -g status-left ' #S '
set -g status-right '#{@alera_attention} '
set -g window-status-format ' #I #W '
set -g window-status-current-format '#[bg=colour239,fg=colour231] #I #W '`;

/** Agents that send their hooks through the real watcher. `home` is the pane that the user is in. */
export async function stageAgents(sandbox: Sandbox): Promise<{ tmux: Tmux; home: string }> {
  sandbox.configure({ provider: 'command', command: 'titler' });
  const provider = new FakeProvider(sandbox, 'titler');
  const tmux = await Tmux.start(sandbox, { config: TMUX_STYLE });
  await sandbox.watch(tmux.env());
  const watcher = await sandbox.client();
  const agents: FakeAgent[] = [];
  for (const [index, [workspace, project, name, state, , title]] of CAST.entries()) {
    const cwd = join(sandbox.home, project);
    sandbox.write(join(cwd, '.git', 'HEAD'), `ref: refs/heads/${BRANCHES[project] ?? 'main'}\n`);
    const place =
      workspace === CAST[index - 1]?.[0] ? ['new-window', '-t', `${workspace}:`] : ['new-session', '-s', workspace];
    const agent = await FakeAgent.launch(tmux, await tmux.run(...place, '-d', '-c', cwd, '-P', '-F', '#{pane_id}'), {
      name,
    });
    provider.reply(title);
    await agent.event('SessionStart', { cwd, source: 'startup' });
    await agent.event('UserPromptSubmit', { cwd, prompt: `Please do this: ${title}` });
    await until(title, async () => (await sandbox.tabs()).some((tab) => tab.title === title && tab.status === 'idle'));
    if (state !== 'working')
      await agent.event(state === 'waiting' ? 'PermissionRequest' : 'Stop', { cwd, tool_name: 'Bash' });
    const tabId = (await sandbox.tabs()).find(({ pane }) => pane === agent.pane)?.tabId ?? '';
    if (state === 'idle') await watcher.request('tabs.focus', { tabId });
    await agent.run('clear');
    if (state === 'waiting') await agent.print(QUESTION);
    agents.push(agent);
  }
  watcher.close();
  await tmux.run('kill-session', '-t', 'work');
  await backdate(sandbox, tmux, agents);
  provider.reply('Fix login redirect loop');
  return { tmux, home: agents[1]?.pane ?? '' };
}

/** Gives the agents their ages, by changing what the watcher has stored while it is down. */
async function backdate(sandbox: Sandbox, tmux: Tmux, agents: FakeAgent[]): Promise<void> {
  await sandbox.killWatcher();
  const folder = join(sandbox.state.folder, 'states');
  for (const name of readdirSync(folder)) {
    const minutes = CAST[agents.findIndex(({ pane }) => name.endsWith(`-${pane.slice(1)}.json`))]?.[4] ?? 0;
    const doing = JSON.parse(readFileSync(join(folder, name), 'utf8')) as object;
    writeFileSync(join(folder, name), JSON.stringify({ ...doing, since: Date.now() - minutes * 60_000 }));
  }
  await sandbox.watch(tmux.env(agents[0]?.pane));
}
