import { isatty } from 'node:tty';
import { UserError } from '../../errors.ts';
import { Feed } from '../../ui/feed.ts';
import { prepareYoga } from '../../ui/terminal/yoga.ts';
import { reachWatcher } from '../with-watcher.ts';

export async function ui({ sidebar = false }: { sidebar?: boolean }): Promise<void> {
  if (!isatty(0) || !isatty(1) || process.env.TERM === 'dumb') {
    throw new UserError('the TUI needs a terminal; `alera-titles list` prints the same agents');
  }
  // Ask the watcher for the list first, so that it prepares its answer while Ink loads.
  const feed = new Feed(reachWatcher);
  await Promise.all([feed.asked, prepareYoga()]);
  // With one of these set, Ink would draw only its last frame, and with no colours.
  for (const name of ['CI', 'CONTINUOUS_INTEGRATION']) delete process.env[name];
  const { runUi } = await import('../../ui/run.tsx');
  await runUi({
    feed,
    sidebar,
    installedAgents: async () => (await import('../installed-agents.ts')).installedAgents(),
  });
}
