import { awaitsScreen, hasBeenTitled, shownTitle } from './pane.ts';
import type { Conversation, Job, Memory, Pane, Title, World } from './types.ts';

export type Refusal = 'disabled' | 'busy' | 'manual' | 'no-agent';

export function refusalOf(pane: Pane, by: 'user' | 'bulk', world: World): Refusal | undefined {
  if (!world.enabled) return 'disabled';
  if (pane.job) return 'busy';
  if (by === 'user') return undefined;
  if (!pane.current) return 'no-agent';
  return shownTitle(pane)?.source === 'manual' ? 'manual' : undefined;
}

/** Spends the conversation's one automatic attempt, whether or not a call can follow. */
export function attempt(pane: Pane, world: World): Pane {
  const { current } = pane;
  if (current?.standing !== 'eligible') return pane;

  // The same conversation may be open in another pane that got there first.
  const memory = world.recall(current.id);
  if (hasBeenTitled(memory))
    return { ...amend(pane, { standing: 'settled', attempted: memory.attempted }), title: memory.title };
  if (!generatesAutomatically(world)) return amend(pane, { standing: 'settled' });

  const draft = world.draft && current.prompt ? world.draftOf(current.prompt) : undefined;
  const spent: Pane = {
    ...amend(pane, { standing: 'settled', attempted: true }),
    title: draft ? { text: draft, source: 'draft' } : pane.title,
  };
  // A manual name would hide the result, so the call is saved; the draft is there for `reset`.
  return pane.job || shownTitle(pane)?.source === 'manual' ? spent : startJob(spent, 'auto');
}

export function adoptMemory(pane: Pane, memory: Memory): Pane {
  const { title, name, attempted } = memory;
  const standing = hasBeenTitled(memory) ? { standing: 'settled' as const } : {};
  return pane.current ? { ...amend(pane, { name, attempted, ...standing }), title } : pane;
}

export function startJob(pane: Pane, by: Job['by']): Pane {
  const id = pane.jobsStarted + 1;
  return { ...pane, job: { id, by }, jobsStarted: id, error: null };
}

export function applyResult(pane: Pane, title: Title): Pane {
  const titled = { ...amend(pane, { standing: 'settled' }), title, job: null };
  return pane.job?.by === 'user' ? dropManualNames(titled) : titled;
}

/** A requested job would replace the new name, so it ends. An automatic one finishes out of sight. */
export function yieldToRename(pane: Pane): Pane {
  return { ...pane, job: pane.job?.by === 'auto' ? pane.job : null, error: null };
}

export function dropManualNames(pane: Pane): Pane {
  return { ...amend(pane, { name: null }), manual: null, agentName: null };
}

export function obeySwitches(pane: Pane, world: World): Pane {
  if (generatesAutomatically(world)) return pane;
  const waived = awaitsScreen(pane) ? amend(pane, { standing: 'settled' }) : pane;
  return pane.job && (!world.enabled || pane.job.by === 'auto') ? { ...waived, job: null } : waived;
}

export function amend(pane: Pane, change: Partial<Conversation>): Pane {
  return pane.current ? { ...pane, current: { ...pane.current, ...change } } : pane;
}

function generatesAutomatically(world: World): boolean {
  return world.enabled && world.autoGenerate;
}
