import { enter, leave } from './identity.ts';
import { awaitsScreen, emptyNaming, memoryOf, sameTitle, shownTitle } from './naming.ts';
import {
  adoptMemory,
  amend,
  applyResult,
  attempt,
  dropManualNames,
  followFarTitle,
  followTopic,
  obeySwitches,
  refusalOf,
  startJob,
  wantsOwnTitle,
  yieldToRename,
} from './titling.ts';
import type { Effect, HookEvent, Memory, Naming, NamingEvent, World } from './types.ts';

export interface Outcome {
  /** The very same object when nothing changed. */
  naming: Naming;
  /** To be carried out in order: an attempt is remembered before its job starts. */
  effects: Effect[];
}

const NOTHING: Memory = { title: null, name: null, attempted: false };

/** All the rules: one event applied to one pane. */
export function step(before: Naming, event: NamingEvent, world: World): Outcome {
  const after = transition(before, event, world);
  const effects: Effect[] = event.type === 'shared' ? [] : remember(before, after, event, world);
  if (before.job && !after.job && !endsJob(event)) effects.push({ type: 'cancel-job', job: before.job });
  if (after.job && after.job.id !== before.job?.id) {
    if (before.job) effects.push({ type: 'cancel-job', job: before.job });
    effects.push({ type: 'start-job', job: after.job });
  }

  const visible = before.current?.id !== after.current?.id || !sameTitle(shownTitle(before), shownTitle(after));
  return { naming: visible ? { ...after, revision: before.revision + 1 } : after, effects };
}

/** Stores what has changed about the current conversation. Another pane may show the same one, and be ahead of this. */
function remember(before: Naming, after: Naming, event: NamingEvent, world: World): Effect[] {
  const memory = memoryOf(after);
  if (!after.current || !memory) return [];
  const { id } = after.current;
  const stayed = before.current?.id === id && event.type !== 'restart';
  if (stayed && sameMemory(memoryOf(before) ?? NOTHING, memory)) return [];
  const stored = world.recall(id) ?? NOTHING;
  if (!stayed && sameMemory(stored, memory)) return [];
  const merged = { ...memory, title: memory.title ?? stored.title, attempted: memory.attempted || stored.attempted };
  return [{ type: 'remember', id, memory: merged }];
}

function transition(naming: Naming, event: NamingEvent, world: World): Naming {
  switch (event.type) {
    case 'start':
    case 'prompt':
    case 'activity':
    case 'end':
      return event.child ? naming : onHook(naming, event, world);
    case 'exit':
      return leave(naming);
    case 'close':
      return emptyNaming;
    case 'screen-ready':
      return awaitsScreen(naming) ? attempt(naming, world) : naming;
    case 'rename':
      // The conversation takes the name too, so that it shows again wherever that is resumed.
      return yieldToRename({ ...amend(dropManualNames(naming), { name: event.text }), manual: event.text });
    case 'reset':
      // In a pane with no agent, no exit will come to remove a title that `regenerate` made.
      return { ...dropManualNames(naming), title: naming.current ? naming.title : null, error: null };
    case 'undo': {
      const { name, ...names } = event.names;
      return yieldToRename({ ...amend(naming, { name }), ...names });
    }
    case 'regenerate':
      return refusalOf(naming, event.by, world) ? naming : startJob(naming, event.by);
    case 'topic-moved':
      return followTopic(naming, event.at, world);
    case 'result':
      return naming.job?.id === event.job ? applyResult(naming, event.title) : naming;
    case 'failure':
      return naming.job?.id === event.job ? { ...naming, job: null, error: event.error } : naming;
    case 'own-title':
      // The error stays, so that `list` and `doctor` still give the cause.
      if (!wantsOwnTitle(naming, event.job, world)) return naming;
      return { ...naming, title: { text: event.text, source: 'generated' } };
    case 'far-title':
      return followFarTitle(naming, event.text, world);
    case 'shared':
      return adoptMemory(naming, event.memory);
    case 'hooks-paused':
      return { ...naming, missedEvents: true };
    case 'switches-changed':
      return obeySwitches(naming, world);
    case 'restart':
      return naming.job ? { ...naming, job: null, error: 'the watcher stopped before the title was ready' } : naming;
  }
}

function onHook(before: Naming, event: HookEvent, world: World): Naming {
  if (event.type === 'end') return before.current?.id === event.id ? leave(before) : before;
  let naming = enter(before, event, world);
  if (!naming?.current) return before;

  const { learnsFrom, standing, prompt, seenName } = naming.current;
  if (naming.missedEvents) naming = { ...naming, missedEvents: false };
  if (event.name && event.name !== seenName) {
    naming = amend(naming, { seenName: event.name });
    const isRename =
      event.type !== 'start' || event.named || (event.origin === 'resume' && world.recall(event.id) !== undefined);
    if (isRename) naming = yieldToRename({ ...amend(naming, { name: event.name }), agentName: event.name });
  }

  if (event.type === 'prompt') {
    if (learnsFrom !== 'prompt') naming = amend(naming, { learnsFrom: 'prompt' });
    if (event.text && !prompt && standing !== 'settled') naming = amend(naming, { prompt: event.text });
  } else if (event.promptless && learnsFrom === 'either') {
    naming = obeySwitches(amend(naming, { learnsFrom: 'screen' }), world);
  }
  return naming.current?.prompt ? attempt(naming, world) : naming;
}

function endsJob(event: NamingEvent): boolean {
  return event.type === 'result' || event.type === 'failure' || event.type === 'restart';
}

function sameMemory(a: Memory, b: Memory): boolean {
  return sameTitle(a.title, b.title) && a.name === b.name && a.seenName === b.seenName && a.attempted === b.attempted;
}
