import { serverNames } from '../../protocol/servers.ts';
import { plain } from '../../text/plain.ts';
import { formatTable } from '../table.ts';
import { withWatcher } from '../with-watcher.ts';

export async function list({ json }: { json?: boolean }): Promise<void> {
  const [tabs, { settingsError }] = await withWatcher((watcher) =>
    Promise.all([watcher.request('tabs.list'), watcher.request('hello')]),
  );
  if (settingsError) console.error(`alera-titles: generation is off: ${settingsError}`);
  if (json) return console.log(JSON.stringify(tabs, undefined, 2));
  if (tabs.length === 0) return console.log('No agents yet. Start one in a pane, or run `alera-titles doctor`.');

  const servers = serverNames(tabs);
  const ifSeveral = (cell = ''): string[] => (servers.size > 1 ? [plain(cell)] : []);
  const header = ['PANE', ...ifSeveral('SERVER'), 'WORKSPACE', 'AGENT', 'STATE', 'SOURCE', 'TITLE'];
  const rows = tabs.map(({ pane, server, workspace, agent, state, source, title, status, error }) => {
    const note = status === 'idle' ? '' : ` [${error ?? status}]`;
    const place = [pane, ...ifSeveral(servers.get(server)), workspace];
    return [...place, agent ?? '-', state ?? '-', source ?? '-', `${title ?? '-'}${note}`];
  });
  console.log(formatTable([header, ...rows]));
}
