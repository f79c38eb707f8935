import { fileURLToPath } from 'node:url';
import { UserError } from '../../errors.ts';
import type { PaneInfo } from '../types.ts';
import { ServerEndedError, type Cli } from './cli.ts';

/** The fields that we use of an entry in `wezterm cli list --format json`. */
export interface ListedPane {
  pane_id: number;
  tab_id: number;
  workspace: string;
  size: { rows: number; cols: number };
  title: string;
  tab_title: string;
  cwd: string;
  is_active: boolean;
  tty_name: string | null;
}

/** A server that has ended has no panes. */
export async function listPanes(cli: Cli): Promise<ListedPane[]> {
  try {
    return JSON.parse(await cli.run('list', '--format', 'json')) as ListedPane[];
  } catch (error) {
    if (error instanceof ServerEndedError) return [];
    throw error instanceof SyntaxError ? new UserError('wezterm cli list did not print JSON') : error;
  }
}

export function findPane(panes: ListedPane[], id: string): ListedPane | undefined {
  return panes.find((pane) => String(pane.pane_id) === id);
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
function pathOf(url: string): string {
  try {
    return fileURLToPath(url.replace(/^file:\/\/[^/]*/, 'file://')).replace(/(?<=.)\/$/, '');
  } catch {
    return '';
  }
}
