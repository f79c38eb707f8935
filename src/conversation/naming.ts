import type { Memory, Naming, Title } from './types.ts';

export const emptyNaming: Naming = {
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

export function shownTitle(naming: Naming): Title | null {
  const manual = naming.agentName ?? naming.manual ?? naming.current?.name;
  return manual ? { text: manual, source: 'manual' } : naming.title;
}

export function statusOf(naming: Naming): 'idle' | 'generating' | 'failed' {
  if (naming.job) return 'generating';
  return naming.error ? 'failed' : 'idle';
}

export function awaitsScreen({ current }: Naming): boolean {
  return current?.standing === 'eligible' && current.learnsFrom === 'screen';
}

/** Undefined without a conversation that could be resumed. */
export function memoryOf({ current, title }: Naming): Memory | undefined {
  if (!current || current.anonymous) return undefined;
  return { title, name: current.name, seenName: current.seenName ?? undefined, attempted: current.attempted };
}

/** A conversation that has only a manual name still has its automatic attempt. */
export function hasBeenTitled(memory: Memory | undefined): memory is Memory {
  return memory !== undefined && (memory.attempted || memory.title !== null);
}

export function sameTitle(a: Title | null | undefined, b: Title | null | undefined): boolean {
  return a?.text === b?.text && a?.source === b?.source;
}
