import type { Tab } from './types.ts';

/** The agent that has waited longest or, from one that waits, the next in line, so that repeats visit them all. */
export function nextWaiting(tabs: Iterable<Tab>, fromTabId: string | null | undefined): Tab | undefined {
  const line = [...tabs]
    .filter(({ state }) => state === 'waiting')
    .sort((a, b) => (a.stateSince ?? 0) - (b.stateSince ?? 0) || (a.tabId < b.tabId ? -1 : 1));
  return line[line.findIndex(({ tabId }) => tabId === fromTabId) + 1] ?? line[0];
}
