import { hasBeenTitled } from './pane.ts';
import type { Conversation, HookEvent, Origin, Pane, World } from './types.ts';

const KEPT_CONVERSATIONS = 16;

/** A hook is never this slow, so a larger step back in time is the clock being set. */
const LONGEST_HOOK_DELAY_MS = 60_000;

/** The pane with the event's conversation as its current one, or undefined where the event came too late. */
export function enter(pane: Pane, event: Exclude<HookEvent, { type: 'end' }>, world: World): Pane | undefined {
  const { current } = pane;
  if (current?.id === event.id) return event.type === 'start' ? announce(pane, current, event.origin, world) : pane;

  const lateBy = pane.switchedAt - event.at;
  if (lateBy > 0 && lateBy < LONGEST_HOOK_DELAY_MS) return undefined;

  if (event.type === 'start') return switchTo(pane, event, event.origin, world);
  if (pane.left.some(({ id }) => id === event.id)) {
    const returns = pane.missedEvents || (event.type === 'prompt' && event.returns);
    return returns ? switchTo(pane, event, 'resume', world) : undefined;
  }
  const met = switchTo(pane, event, undefined, world);
  // An agent that was known only by its process has now told its id: the conversation is the same.
  const identified = current?.anonymous && current.agent === event.agent;
  return identified && !met.title ? { ...met, title: pane.title } : met;
}

/** The agent is gone: of its names, only one set with `rename` stays. */
export function leave(pane: Pane): Pane {
  return pane.current ? { ...retire(pane), agentName: null } : pane;
}

function retire(pane: Pane): Pane {
  const { current } = pane;
  const past = current && { id: current.id, prompt: current.prompt, standing: current.standing };
  const left = past && !current.anonymous ? [past, ...pane.left].slice(0, KEPT_CONVERSATIONS) : pane.left;
  return { ...pane, current: null, left, title: null, job: null, error: null };
}

function switchTo(pane: Pane, event: HookEvent, origin: Origin | undefined, world: World): Pane {
  const past = pane.left.find(({ id }) => id === event.id);
  const memory = world.recall(event.id);
  const others = { ...pane, left: pane.left.filter((conversation) => conversation !== past) };
  const sameAgent = pane.current?.agent === event.agent;
  const inherited = origin === 'fork' && sameAgent && !memory ? pane : undefined;
  const current: Conversation = {
    id: event.id,
    agent: event.agent,
    anonymous: event.type === 'start' && event.anonymous === true,
    learnsFrom: 'either',
    standing: hasBeenTitled(memory) ? 'settled' : (past?.standing ?? standingFrom(origin)),
    prompt: past?.prompt ?? inherited?.current?.prompt ?? null,
    attempted: memory?.attempted ?? false,
    name: memory?.name ?? inherited?.current?.name ?? null,
    seenName: (memory && origin !== 'new' ? memory.seenName : event.name) ?? null,
  };
  return {
    ...(sameAgent ? retire(others) : leave(others)),
    current,
    switchedAt: event.at,
    agentName: sameAgent ? agentNameAfter(pane, current, origin) : null,
    title: memory?.title ?? inherited?.title ?? null,
    job: null,
    error: null,
  };
}

/** A name given inside the agent outlasts a switch, unless the conversation that comes has one of its own. */
function agentNameAfter(
  { agentName, manual, current }: Pane,
  next: Conversation,
  origin: Origin | undefined,
): string | null {
  if (agentName) return next.name ?? agentName;
  return origin === 'new' && !manual ? (current?.name ?? null) : null;
}

/** A start for the current conversation: a repeat, or one that its own first prompt overtook. */
function announce(pane: Pane, current: Conversation, origin: Origin, world: World): Pane {
  const job = origin === 'resume' ? null : pane.job;
  if (current.standing !== 'unannounced') return { ...pane, job };
  const standing = standingFrom(origin);
  if (origin === 'new') return { ...pane, current: { ...current, standing } };

  const parent = origin === 'fork' ? pane.left[0] : undefined;
  const title = pane.title ?? (parent && world.recall(parent.id)?.title) ?? null;
  return { ...pane, job, title, current: { ...current, standing, prompt: parent?.prompt ?? null } };
}

function standingFrom(origin: Origin | undefined): Conversation['standing'] {
  if (origin === undefined) return 'unannounced';
  return origin === 'new' ? 'eligible' : 'settled';
}
