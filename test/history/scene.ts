import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PastEntry } from '../../src/protocol/types.ts';
import { shellQuote } from '../../src/text/shell-quote.ts';
import { FakeAgent } from '../helpers/fake-agent.ts';
import { FakeProvider } from '../helpers/fake-provider.ts';
import type { Sandbox } from '../helpers/sandbox.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { until } from '../helpers/wait.ts';

/** Notes how it was started. It reports a resume, or with `NEW_SESSION` a first prompt, unless `~/silent` exists. */
const agentScript = (hook: string) => `#!/bin/sh
printf '%s\\n' "$PWD|\${CLAUDE_CONFIG_DIR-}|$*" >>~/starts
[ -e ~/refuse ] && exit 1
for word; do [ "\${last-}" = --resume ] && id=$word; last=$word; done
report() {
  printf '{"session_id":"%s",%s}' "\${id-$NEW_SESSION}" "$1" >~/payload.$$
  [ -e ~/silent ] || ${hook} claude <~/payload.$$
}
if [ -n "\${id-}" ]; then report '"hook_event_name":"SessionStart","source":"resume"'; else
  report '"hook_event_name":"SessionStart","source":"startup"'
  report '"hook_event_name":"UserPromptSubmit","prompt":"Review the login change"'
fi
read -r _
`;

/** Puts a `claude` that can resume on the PATH. Returns its runs so far, each as `folder|config folder|arguments`. */
export function addResumableAgent(sandbox: Sandbox) {
  sandbox.write(join(sandbox.bin, 'claude'), agentScript(sandbox.managed.hook), 0o755);
  const file = join(sandbox.home, 'starts');
  return () => (existsSync(file) ? readFileSync(file, 'utf8').trimEnd().split('\n') : []);
}

export async function createHistoryScene(settings: object = {}) {
  const sandbox = createSandbox();
  const provider = new FakeProvider(sandbox, 'titler');
  sandbox.configure({ provider: 'command', command: 'titler', ...settings });
  const starts = addResumableAgent(sandbox);
  const tmux = await Tmux.start(sandbox);
  await sandbox.watch(tmux.env());

  const history = async (...query: string[]): Promise<PastEntry[]> =>
    JSON.parse((await sandbox.cli(['history', '--json', ...query])).stdout);

  /** An agent whose conversation has this title. */
  async function converse(title: string, options: ConverseOptions = {}) {
    const { cwd = sandbox.project, session, fields, on = tmux, ...launch } = options;
    provider.reply(title);
    const pane = options.pane ?? (await tmux.newWindow('-t', 'work:'));
    await on.type(pane, `cd ${shellQuote(cwd)}`);
    const agent = await FakeAgent.launch(on, pane, launch);
    if (session) agent.session = session;
    await agent.event('SessionStart', { source: 'startup', cwd, ...fields });
    await agent.event('UserPromptSubmit', { prompt: 'Fix the quokka redirect loop', cwd, ...fields });
    const watcher = await sandbox.client();
    const isListed = async () => (await watcher.request('history.list')).some((each) => each.title === title);
    await until('the entry', isListed).catch(async (error) => {
      const known = [await sandbox.tabs(), await watcher.request('history.list')];
      throw new Error(`${error.message}\n${JSON.stringify(known, undefined, 1)}\n${sandbox.log()}`);
    });
    return agent;
  }

  /** The same, after its window has been closed. */
  async function closed(title: string, options?: ConverseOptions) {
    const agent = await converse(title, options);
    await tmux.run('kill-pane', '-t', agent.pane);
    await until('it to close', async () => (await history(title))[0]?.tabId === null);
    return agent;
  }

  return { sandbox, provider, tmux, starts, history, converse, closed };
}

interface ConverseOptions {
  on?: Parameters<typeof FakeAgent.launch>[0];
  pane?: string;
  cwd?: string;
  session?: string;
  fields?: object;
  env?: Record<string, string>;
  args?: string[];
}
