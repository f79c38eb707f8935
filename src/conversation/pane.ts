import type { Memory, Pane, Title } from './types.ts';

export const emptyPane: Pane = {
  current: null,
  left: [],
  switchedAt: 0,
  missedEvents: false,
  title: null,
  manual: null,
  agentName: null,
  job: null,
  jobsStarted: 0,
  error: null,
  revision: 0,
};

export function shownTitle(pane: Pane): Title | null {
  const manual = pane.agentName ?? pane.manual ?? pane.current?.name;
  return manual ? { text: manual, source: 'manual' } : pane.title;
}

export function statusOf(pane: Pane): 'idle' | 'generating' | 'failed' {
  if (pane.job) return 'generating';
  return pane.error ? 'failed' : 'idle';
}

export function awaitsScreen({ current }: Pane): boolean {
  return current?.standing === 'eligible' && current.learnsFrom === 'screen';
}

/** Undefined without a conversation that could be resumed. */
export function memoryOf({ current, title }: Pane): Memory | undefined {
  if (!current || current.anonymous) return undefined;
  return { title, name: current.name, seenName: current.seenName ?? undefined, attempted: current.attempted };
}

/** A name alone does not use up the first prompt. */
export function hasBeenTitled(memory: Memory | undefined): memory is Memory {
  return memory !== undefined && (memory.attempted || memory.title !== null);
}

export function sameTitle(a: Title | null | undefined, b: Title | null | undefined): boolean {
  return a?.text === b?.text && a?.source === b?.source;
}
