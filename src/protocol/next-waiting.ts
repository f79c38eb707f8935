import type { Tab } from './types.ts';

export function needsUser({ state, unseen }: { state: Tab['state']; unseen?: boolean }): boolean {
  return state === 'waiting' || unseen === true;
}

/** The agents that need the user: those that wait, longest first, and then the unseen. */
export function inNeed(tabs: Iterable<Tab>): Tab[] {
  const urgency = ({ state }: Tab): number => (state === 'waiting' ? 0 : 1);
  return [...tabs]
    .filter(needsUser)
    .sort(
      (a, b) => urgency(a) - urgency(b) || (a.stateSince ?? 0) - (b.stateSince ?? 0) || (a.tabId < b.tabId ? -1 : 1),
    );
}

/** The first of those or, from one of them, the next in line, so that repeats visit them all. */
export function nextWaiting(tabs: Iterable<Tab>, fromTabId: string | null | undefined): Tab | undefined {
  const line = inNeed(tabs);
  return line[line.findIndex(({ tabId }) => tabId === fromTabId) + 1] ?? line[0];
}
