import { awaitsScreen, hasBeenTitled, shownTitle } from './naming.ts';
import type { Conversation, Job, Memory, Naming, Title, World } from './types.ts';

const FOLLOW_PAUSE_MS = 10 * 60_000;

export type Refusal = 'disabled' | 'busy' | 'manual' | 'no-agent';

export function refusalOf(naming: Naming, by: 'user' | 'bulk', world: World): Refusal | undefined {
  if (!world.enabled) return 'disabled';
  if (naming.job) return 'busy';
  if (by === 'user') return undefined;
  if (!naming.current) return 'no-agent';
  return shownTitle(naming)?.source === 'manual' ? 'manual' : undefined;
}

/** Spends the conversation's one automatic attempt, whether or not a call can follow. */
export function attempt(naming: Naming, world: World): Naming {
  const { current } = naming;
  if (current?.standing !== 'eligible') return naming;

  // The same conversation may be open in another pane that got there first.
  const memory = world.recall(current.id);
  if (hasBeenTitled(memory))
    return { ...amend(naming, { standing: 'settled', attempted: memory.attempted }), title: memory.title };
  if (!generatesAutomatically(world)) return amend(naming, { standing: 'settled' });

  const draft = world.draft && current.prompt ? world.draftOf(current.prompt) : undefined;
  const spent: Naming = {
    ...amend(naming, { standing: 'settled', attempted: true }),
    title: draft ? { text: draft, source: 'draft' } : naming.title,
  };
  // A manual name would hide the result, so no call is made. The draft is kept for `reset` to show.
  return naming.job || shownTitle(naming)?.source === 'manual' ? spent : startJob(spent, 'auto');
}

/** Renews an automatic title. A conversation with no title is left alone until the user asks. */
export function followTopic(naming: Naming, at: number, world: World): Naming {
  // The distance counts both ways, so that a clock that was set back does not make the pause last for hours.
  const isTooSoon = Math.abs(at - (naming.followedAt ?? -Infinity)) < FOLLOW_PAUSE_MS;
  if (!followsTopic(world) || !naming.title || isTooSoon || refusalOf(naming, 'bulk', world)) return naming;
  return { ...startJob(naming, 'topic'), followedAt: at };
}

export function adoptMemory(naming: Naming, memory: Memory): Naming {
  const { title, name, seenName = null, attempted } = memory;
  const standing = hasBeenTitled(memory) ? { standing: 'settled' as const } : {};
  return naming.current ? { ...amend(naming, { name, seenName, attempted, ...standing }), title } : naming;
}

export function startJob(naming: Naming, by: Job['by']): Naming {
  const id = naming.jobsStarted + 1;
  return { ...naming, job: { id, by }, jobsStarted: id, error: null };
}

export function applyResult(naming: Naming, title: Title): Naming {
  const titled = { ...amend(naming, { standing: 'settled' }), title, job: null };
  return naming.job?.by === 'user' ? dropManualNames(titled) : titled;
}

/** Whether this job was the last, has failed, and has left at most a draft. */
export function wantsOwnTitle(naming: Naming, job: number, world: World): boolean {
  const hasFailed = naming.jobsStarted === job && naming.error !== null;
  const hasOnlyDraft = !naming.title || naming.title.source === 'draft';
  return hasFailed && hasOnlyDraft && naming.current?.attempted === true && generatesAutomatically(world);
}

/** Another name may mean another conversation, so the old title goes even where no new one may come. */
export function followFarTitle(naming: Naming, text: string | null, world: World): Naming {
  if (!naming.current || text === (naming.title?.text ?? null)) return naming;
  const title: Title | null = text && generatesAutomatically(world) ? { text, source: 'generated' } : null;
  return { ...naming, title, error: null };
}

/** A job that the user asked for would replace the new name, so it ends. An automatic one goes on, hidden by that name. */
export function yieldToRename(naming: Naming): Naming {
  return { ...naming, job: naming.job?.by === 'auto' ? naming.job : null, error: null };
}

export function dropManualNames(naming: Naming): Naming {
  return { ...amend(naming, { name: null }), manual: null, agentName: null };
}

export function obeySwitches(naming: Naming, world: World): Naming {
  if (naming.job?.by === 'topic' && !followsTopic(world)) return { ...naming, job: null };
  if (generatesAutomatically(world)) return naming;
  const waived = awaitsScreen(naming) ? amend(naming, { standing: 'settled' }) : naming;
  return naming.job && (!world.enabled || naming.job.by === 'auto') ? { ...waived, job: null } : waived;
}

export function amend(naming: Naming, change: Partial<Conversation>): Naming {
  return naming.current ? { ...naming, current: { ...naming.current, ...change } } : naming;
}

function followsTopic(world: World): boolean {
  return world.followTopic && generatesAutomatically(world);
}

function generatesAutomatically(world: World): boolean {
  return world.enabled && world.autoGenerate;
}
