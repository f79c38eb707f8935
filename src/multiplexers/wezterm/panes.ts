import { fileURLToPath } from 'node:url';
import { UserError } from '../../errors.ts';
import type { PaneInfo } from '../types.ts';
import { ServerEndedError, type Cli } from './cli.ts';

/** The fields that we use of an entry in `wezterm cli list --format json`. */
export interface ListedPane {
  pane_id: number;
  tab_id: number;
  window_id: number;
  workspace: string;
  size: { rows: number; cols: number };
  title: string;
  tab_title: string;
  cwd: string;
  is_active: boolean;
  is_zoomed: boolean;
  tty_name: string | null;
}

/** The same for `list-clients`. A GUI is a client of its own server, and each `wezterm cli` call is one with no focus. */
export interface ListedClient {
  focused_pane_id: number | null;
  idle_time: { secs: number };
}

export function listPanes(cli: Cli): Promise<ListedPane[]> {
  return list(cli, 'list');
}

export function listClients(cli: Cli): Promise<ListedClient[]> {
  return list(cli, 'list-clients');
}

/** A server that has ended has nothing to list. */
async function list<Entry>(cli: Cli, command: string): Promise<Entry[]> {
  try {
    return JSON.parse(await cli.run(command, '--format', 'json')) as Entry[];
  } catch (error) {
    if (error instanceof ServerEndedError) return [];
    throw error instanceof SyntaxError ? new UserError(`wezterm cli ${command} did not print JSON`) : error;
  }
}

export function findPane(panes: ListedPane[], id: string): ListedPane | undefined {
  return panes.find((pane) => String(pane.pane_id) === id);
}

/** Panes are listed in the order of their tabs, which the tab bar numbers from 1 in each window. */
export function toPaneInfos(panes: ListedPane[]): PaneInfo[] {
  const tabsByWindow = new Map<number, Set<number>>();
  return panes.map((pane) => {
    const tabs = (tabsByWindow.get(pane.window_id) ?? new Set<number>()).add(pane.tab_id);
    tabsByWindow.set(pane.window_id, tabs);
    return { ...toPaneInfo(pane), windowNumber: tabs.size };
  });
}

export function toPaneInfo(pane: ListedPane): PaneInfo {
  return {
    id: String(pane.pane_id),
    windowId: String(pane.tab_id),
    workspace: pane.workspace,
    tty: pane.tty_name ?? '',
    cwd: pathOf(pane.cwd),
    terminalTitle: pane.title,
    rows: pane.size.rows,
  };
}

/** Shells report their folder with a host name, which Node refuses, and a program may report anything. */
export function pathOf(url: string): string {
  try {
    return fileURLToPath(url.replace(/^file:\/\/[^/]*/, 'file://')).replace(/(?<=.)\/$/, '');
  } catch {
    return '';
  }
}
