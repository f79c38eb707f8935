import fuzzysort from 'fuzzysort';
import type { Tab } from '../../protocol/types.ts';
import { plain } from '../../text/plain.ts';

/** The lowest score that counts as a match. A query may skip letters, but not pick them from all over a title. */
const WEAKEST_MATCH = 0.25;

export interface Row {
  tab: Tab;
  group: string;
  /** The title or the activity; empty when there is none. */
  text: string;
  /** The places in `text` that match the search. */
  matches: readonly number[];
}

/**
 * Sorts by workspace, then by pane number, so that a change of state moves no row. A search puts the best match first.
 */
export function rowsOf(tabs: readonly Tab[], showTitles: boolean, query: string): Row[] {
  const mixed = tabs.some(({ multiplexer }) => multiplexer !== tabs[0]?.multiplexer);
  const rows = tabs
    .map((tab) => ({
      tab,
      group: mixed ? `${tab.workspace} (${tab.multiplexer})` : tab.workspace,
      text: plain((showTitles ? tab.title : tab.activity) ?? ''),
      matches: [],
    }))
    .sort((a, b) => compare(a.group, b.group) || paneNumber(a) - paneNumber(b) || compare(a.tab.tabId, b.tab.tabId));
  return query.trim() ? regrouped(search(rows, query)) : rows;
}

function search(rows: Row[], query: string): Row[] {
  const keys = ['text', 'tab.title', 'tab.project', 'tab.agent', 'group', 'tab.state'];
  // A tmux pane id, such as %3, cannot be taken for a ticket number.
  if (query.includes('%')) keys.push('tab.pane');
  const found = fuzzysort
    .go(query, rows, { keys, limit: 0, threshold: WEAKEST_MATCH })
    .map((result) => ({ ...result.obj, matches: result[0]?.score ? [...result[0].indexes] : [] }));
  // A WezTerm pane id is a bare number. It counts only when typed in full, and ranks after titles with that number.
  const byId = rows.filter(({ tab }) => tab.pane === query.trim() && !found.some((row) => row.tab === tab));
  return [...found, ...byId];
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
