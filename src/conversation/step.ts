import { enter, leave } from './identity.ts';
import { awaitsScreen, emptyPane, memoryOf, sameTitle, shownTitle } from './pane.ts';
import {
  adoptMemory,
  amend,
  applyResult,
  attempt,
  dropManualNames,
  obeySwitches,
  refusalOf,
  startJob,
  yieldToRename,
} from './titling.ts';
import type { Effect, HookEvent, Memory, Pane, PaneEvent, World } from './types.ts';

export interface Outcome {
  /** The very same object when nothing changed. */
  pane: Pane;
  /** To be carried out in order: an attempt is remembered before its job starts. */
  effects: Effect[];
}

const NOTHING: Memory = { title: null, name: null, attempted: false };

/** All the rules: one event applied to one pane. */
export function step(before: Pane, event: PaneEvent, world: World): Outcome {
  const after = transition(before, event, world);
  const effects: Effect[] = [];

  const memory = memoryOf(after);
  if (after.current && memory && event.type !== 'shared') {
    // Comparing with the pane, not the store, keeps two panes on one conversation from overwriting each other.
    const stayed = before.current?.id === after.current.id && event.type !== 'restart';
    const known = (stayed ? memoryOf(before) : world.recall(after.current.id)) ?? NOTHING;
    if (!sameMemory(known, memory)) {
      // A pane that is behind the other must not undo its attempt or its title.
      const stored = world.recall(after.current.id) ?? NOTHING;
      const merged = {
        ...memory,
        title: memory.title ?? stored.title,
        attempted: memory.attempted || stored.attempted,
      };
      effects.push({ type: 'remember', id: after.current.id, memory: merged });
    }
  }
  if (before.job && !after.job && !endsJob(event)) effects.push({ type: 'cancel-job', job: before.job });
  if (after.job && after.job.id !== before.job?.id) {
    if (before.job) effects.push({ type: 'cancel-job', job: before.job });
    effects.push({ type: 'start-job', job: after.job });
  }

  const visible = before.current?.id !== after.current?.id || !sameTitle(shownTitle(before), shownTitle(after));
  return { pane: visible ? { ...after, revision: before.revision + 1 } : after, effects };
}

function transition(pane: Pane, event: PaneEvent, world: World): Pane {
  switch (event.type) {
    case 'start':
    case 'prompt':
    case 'activity':
    case 'end':
      return event.child ? pane : onHook(pane, event, world);
    case 'exit':
      return leave(pane);
    case 'close':
      return emptyPane;
    case 'screen-ready':
      return awaitsScreen(pane) ? attempt(pane, world) : pane;
    case 'rename':
      return yieldToRename({ ...dropManualNames(pane), manual: event.text });
    case 'reset':
      // With no agent, nothing else would ever take a requested title away.
      return { ...dropManualNames(pane), title: pane.current ? pane.title : null, error: null };
    case 'regenerate':
      return refusalOf(pane, event.by, world) ? pane : startJob(pane, event.by);
    case 'result':
      return pane.job?.id === event.job ? applyResult(pane, event.title) : pane;
    case 'failure':
      return pane.job?.id === event.job ? { ...pane, job: null, error: event.error } : pane;
    case 'shared':
      return adoptMemory(pane, event.memory);
    case 'hooks-paused':
      return { ...pane, missedEvents: true };
    case 'switches-changed':
      return obeySwitches(pane, world);
    case 'restart':
      return pane.job ? { ...pane, job: null, error: 'the watcher stopped before the title was ready' } : pane;
  }
}

function onHook(before: Pane, event: HookEvent, world: World): Pane {
  if (event.type === 'end') return before.current?.id === event.id ? leave(before) : before;
  let pane = enter(before, event, world);
  if (!pane?.current) return before;

  const { learnsFrom, standing, prompt, seenName } = pane.current;
  if (pane.missedEvents) pane = { ...pane, missedEvents: false };
  if (event.name && event.name !== seenName) {
    pane = amend(pane, { seenName: event.name });
    const isRename = event.type !== 'start' || (event.origin === 'resume' && world.recall(event.id) !== undefined);
    if (isRename) pane = yieldToRename({ ...amend(pane, { name: event.name }), agentName: event.name });
  }

  if (event.type === 'prompt') {
    if (learnsFrom !== 'prompt') pane = amend(pane, { learnsFrom: 'prompt' });
    if (event.text && !prompt && standing !== 'settled') pane = amend(pane, { prompt: event.text });
  } else if (event.promptless && learnsFrom === 'either') {
    pane = obeySwitches(amend(pane, { learnsFrom: 'screen' }), world);
  }
  return pane.current?.prompt ? attempt(pane, world) : pane;
}

function endsJob(event: PaneEvent): boolean {
  return event.type === 'result' || event.type === 'failure' || event.type === 'restart';
}

function sameMemory(a: Memory, b: Memory): boolean {
  return sameTitle(a.title, b.title) && a.name === b.name && a.seenName === b.seenName && a.attempted === b.attempted;
}
