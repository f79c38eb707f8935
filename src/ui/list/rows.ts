import fuzzysort from 'fuzzysort';
import { inNeed } from '../../protocol/next-waiting.ts';
import { serverNames } from '../../protocol/servers.ts';
import type { Tab } from '../../protocol/types.ts';
import { printable } from '../text.ts';
import { shownState } from '../theme.ts';

/** The lowest score that counts as a match. A query may skip letters, but not pick them from all over a title. */
const WEAKEST_MATCH = 0.25;

export const IN_NEED = 'Needs you';

export interface Row {
  id: string;
  tab: Tab;
  group: string;
  /** The workspace and the window's number, such as `shop:3`. */
  place: string;
  /** The title or the activity; empty when there is none. */
  text: string;
  /** The places in `text` that match the search. */
  matches: readonly number[];
}

/** Sorted like the tab bar, by workspace and window, so that a change of state moves no row. */
export function rowsOf(tabs: readonly Tab[], showTitles: boolean): Row[] {
  const servers = serverNames(tabs);
  return tabs
    .map((tab) => ({
      id: tab.tabId,
      tab,
      group: servers.size > 1 ? `${tab.workspace} (${servers.get(tab.server)})` : tab.workspace,
      place: `${tab.workspace}:${tab.window ?? ''}`,
      text: printable((showTitles ? tab.title : tab.activity) ?? ''),
      matches: [],
    }))
    .sort(
      (a, b) => compare(a.group, b.group) || (a.tab.window ?? 0) - (b.tab.window ?? 0) || paneNumber(a) - paneNumber(b),
    );
}

/** Takes the agents that need the user out of their workspaces, into a group at the top. */
export function withNeedFirst(rows: readonly Row[]): Row[] {
  const rank = new Map(inNeed(rows.map(({ tab }) => tab)).map(({ tabId }, index) => [tabId, index]));
  const first = rows.filter(({ id }) => rank.has(id)).sort((a, b) => (rank.get(a.id) ?? 0) - (rank.get(b.id) ?? 0));
  return [...first.map((row) => ({ ...row, group: IN_NEED })), ...rows.filter(({ id }) => !rank.has(id))];
}

/** The rows that match, with the best match and its group first. */
export function search(rows: readonly Row[], query: string): Row[] {
  const state = ({ tab }: Row): string => shownState(tab) ?? '';
  const keys = ['text', 'tab.title', 'tab.project', 'tab.branch', 'tab.agent', 'group', 'place', state];
  // A tmux pane id, such as %3, cannot be taken for a ticket number.
  if (query.includes('%')) keys.push('tab.pane');
  const found = fuzzysort
    .go(query, rows, { keys, limit: 0, threshold: WEAKEST_MATCH })
    .map((result) => ({ ...result.obj, matches: result[0]?.score ? [...result[0].indexes] : [] }));
  const byWindow = rows.filter(({ tab }) => String(tab.window) === query);
  // A WezTerm pane id is a bare number. It counts only when typed in full, and ranks after titles with that number.
  const byPane = rows.filter(({ tab }) => tab.pane === query);
  return regrouped([...new Map([...byWindow, ...found, ...byPane].map((row) => [row.id, row])).values()]);
}

function regrouped(rows: Row[]): Row[] {
  const groups = [...new Set(rows.map(({ group }) => group))];
  const rank = new Map(groups.map((group, index) => [group, index]));
  return rows.sort((a, b) => (rank.get(a.group) ?? 0) - (rank.get(b.group) ?? 0));
}

/** Compares by character code, which is how tmux orders its sessions. */
function compare(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

function paneNumber({ tab }: Row): number {
  return Number(tab.pane.replace('%', ''));
}
