import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { agentNamed } from '../../src/agents/index.ts';
import { FakeAgent } from './fake-agent.ts';
import { createSandbox, createScene } from './scene.ts';
import { until } from './wait.ts';

/** The file that `install` writes, loaded into this process, with a hook that only records its calls. */
export async function loadPlugin(agent: string) {
  const sandbox = createSandbox();
  const log = sandbox.write('calls', '');
  const hook = sandbox.write('a "strange" $& folder/hook', `#!/bin/sh\n{ cat; echo; } >>${log}\n`, 0o700);
  const [site] = agentNamed(agent)!.hookSites({ env: sandbox.env, hook });
  const file = sandbox.write(join(sandbox.root, 'plugin.mjs'), site?.type === 'file' ? site.content : '');
  let taken = 0;

  /** The payloads since the last call, once every hook has ended. */
  async function sent() {
    await new Promise((resolve) => setImmediate(resolve));
    await (globalThis as { aleraTitlesQueue?: { last: Promise<void> } }).aleraTitlesQueue?.last;
    const lines = readFileSync(log, 'utf8').split('\n').filter(Boolean);
    const fresh = lines.slice(taken);
    taken = lines.length;
    return fresh.map((line) => JSON.parse(line));
  }
  return { plugin: (await import(file)).default, hook, sent };
}

/** A pane in which a plugin's payloads reach the real watcher. Each provider call has a title of its own. */
export async function paneFor(name: string) {
  const { tmux, provider, tab } = await createScene({ settings: { provider: 'command', command: 'claude' } });
  const agent = await FakeAgent.launch(tmux, await tmux.newWindow(), { name });
  /** Returns the pane as listed once no job runs. */
  async function deliver(payloads: object[]) {
    provider.reply(`Task number ${provider.calls().length + 1}`);
    await agent.run(payloads.map((payload) => agent.hookLine(payload)).join(''));
    await until('the job', async () => (await tab(agent.pane))?.status !== 'generating');
    return tab(agent.pane);
  }
  return { deliver, provider };
}
