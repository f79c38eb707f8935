import type { PaneInfo } from '../types.ts';
import { TERMINAL_TITLE } from './terminal-title.ts';
import { quote } from './text.ts';

/** Free text comes last or has its control characters replaced, so that it cannot break a row. */
const ROW = quote(
  [
    '#{pid}',
    '#{session_id}',
    '#{pane_id}',
    '#{window_id}:#{window_index}',
    // A dead pane keeps the name of its terminal, which a live pane may have by now.
    '#{?pane_dead,,#{pane_tty}}',
    '#{pane_pid}',
    '#{!=:#{@alera_title}#{@alera_state},}#{alternate_on}',
    '#{window_index}.#{pane_index}',
    '#{session_name}',
    '#{s/[\t\n]/ /:pane_current_path}',
    TERMINAL_TITLE,
  ].join('\t'),
);

export const LIST_PANES = `list-panes -a -F ${ROW}`;

/** Prints the pane's row, once for each session that has its window. */
export function listPane(id: string): string {
  const inEachSession = `${LIST_PANES} -f '#{==:#{pane_id},${id}}'`;
  return `if -F -t ${id} '#{||:#{session_grouped},#{window_linked}}' { ${inEachSession} } { display -p -t ${id} ${ROW} }`;
}

/**
 * A window that several sessions share counts as the oldest one's. The others, such as `work-1` from
 * `new-session -t work`, come and go with their terminals.
 */
export function parsePanes(output: string, serverPid: number): PaneInfo[] {
  const panes = new Map<string, Row>();
  for (const row of output.split('\n').map(parseRow)) {
    const known = panes.get(row.pane.id);
    if (row.server === serverPid && (!known || row.session < known.session)) panes.set(row.pane.id, row);
  }
  return Array.from(panes.values(), ({ pane }) => pane);
}

interface Row {
  server: number;
  /** tmux numbers its sessions as it makes them. */
  session: number;
  pane: PaneInfo;
}

function parseRow(row: string): Row {
  const [
    server,
    session = '',
    id = '',
    window = '',
    tty = '',
    pid,
    flags = '',
    position,
    workspace = '',
    cwd = '',
    terminalTitle = '',
  ] = row.split('\t');
  const [windowId = '', index] = window.split(':');
  const pane = {
    id,
    windowId,
    windowNumber: Number(index),
    position,
    tty,
    pid: Number(pid),
    workspace,
    cwd,
    terminalTitle,
    showsOurs: flags[0] === '1',
    hasOwnScreen: flags[1] === '1',
  };
  return { server: Number(server), session: Number(session.replace(/^\D+/, '')), pane };
}
