import { onTestFinished } from 'vitest';
import { safeText } from '../../src/multiplexers/tmux/text.ts';
import { FakeAgent } from './fake-agent.ts';
import { FakeProvider } from './fake-provider.ts';
import { Sandbox } from './sandbox.ts';
import { Tmux } from './tmux.ts';
import { until } from './wait.ts';

/** Removed when the test ends. */
export function createSandbox() {
  const sandbox = new Sandbox();
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') console.error(await sandbox.describeWatcher());
    await sandbox.dispose();
  });
  return sandbox;
}

/** Real tmux, the real watcher and hook, and a stand-in provider. */
export async function createScene({ settings = undefined as object | undefined, config = '' } = {}) {
  const sandbox = createSandbox();
  if (settings) sandbox.configure(settings);
  const provider = new FakeProvider(sandbox);
  const tmux = await Tmux.start(sandbox, { config });
  await sandbox.watch(tmux.env());
  const tab = async (pane: string) => (await sandbox.tabs()).find((listed) => listed.pane === pane);

  /** An agent in a new background window, or in `pane`, whose first conversation has its generated title. */
  async function titledAgent(title: string, pane?: string) {
    provider.reply(title);
    const agent = await FakeAgent.launch(tmux, pane ?? (await tmux.newWindow()));
    await agent.start();
    await agent.prompt('Fix the login redirect loop');
    await until('the generated title', async () => (await tab(agent.pane))?.source === 'generated');
    const shown = safeText((await tab(agent.pane))!.title!);
    await until('tmux to have it', async () => (await tmux.title(agent.pane)) === shown);
    return agent;
  }
  return { sandbox, provider, tmux, tab, titledAgent };
}
