import type { JumpStart } from '../types.ts';
import type { Scripts } from './run.ts';
import { jumpWithSidebar } from './sidebar.ts';
import { quote } from './text.ts';

/** Brings the pane to the front. Resolves with the pid of the client that shows it, if there is one. */
export async function jumpTo(server: Scripts, id: string, from: JumpStart): Promise<number | undefined> {
  const { client } = from;
  const target = client ? await targetFor(server, id, client) : id;
  const switchClient = client
    ? `switch-client -c ${quote(client)} -t ${target}`
    : `if -F '#{client_name}' { switch-client -t ${target} }`;
  const select = server.inPane(id, `select-window -t ${target} ; select-pane -t ${target} ; ${switchClient}`);
  const jump = `${select}\ndisplay -p '#{client_name}'\nlist-clients -F '#{client_pid} #{client_name}'`;
  const [used = '', ...clients] = (await jumpWithSidebar(server, id, from, jump)).split('\n');
  return Number.parseInt(clients.find((row) => row.endsWith(` ${client ?? used}`)) ?? '', 10) || undefined;
}

/** Keeps the client in its own session, if that has the pane. Of several that share it, tmux would take the one used last. */
async function targetFor(server: Scripts, id: string, client: string): Promise<string> {
  const listing = await server.run(`list-clients -F '#{client_name} #{session_id} #{W:#{P:#{pane_id} }}'`);
  const rows = listing.split('\n').map((row) => row.split(' '));
  const [, session, ...panes] = rows.find(([name]) => name === client) ?? [];
  return panes.includes(id) ? `'${session}:.${id}'` : id;
}
