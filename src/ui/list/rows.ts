import fuzzysort from 'fuzzysort';
import type { Tab } from '../../protocol/types.ts';
import { plain } from '../text.ts';

/** Lets letters be left out, but not be picked from all over a title. */
const WEAKEST_MATCH = 0.25;

export interface Row {
  tab: Tab;
  group: string;
  /** The title or the activity; empty when there is none. */
  text: string;
  /** The places in `text` that match the search. */
  matches: readonly number[];
}

/** By workspace, then as the panes were opened, so that a change of state moves nothing. A search puts the best first. */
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
  // A bare number means a ticket.
  if (query.includes('%')) keys.push('tab.pane');
  return fuzzysort
    .go(query, rows, { keys, limit: 0, threshold: WEAKEST_MATCH })
    .map((result) => ({ ...result.obj, matches: result[0]?.score ? [...result[0].indexes] : [] }));
}

function regrouped(rows: Row[]): Row[] {
  const groups = [...new Set(rows.map(({ group }) => group))];
  const rank = new Map(groups.map((group, index) => [group, index]));
  return rows.sort((a, b) => (rank.get(a.group) ?? 0) - (rank.get(b.group) ?? 0));
}

/** As tmux orders sessions. */
function compare(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

function paneNumber({ tab }: Row): number {
  return Number(tab.pane.replace('%', ''));
}
