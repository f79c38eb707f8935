import { hasBeenTitled } from './naming.ts';
import type { Conversation, HookEvent, Naming, Origin, World } from './types.ts';

const KEPT_CONVERSATIONS = 16;

/** Makes the event's conversation the current one. Undefined where the event came too late to count. */
export function enter(naming: Naming, event: Exclude<HookEvent, { type: 'end' }>, world: World): Naming | undefined {
  const { current } = naming;
  if (current?.id === event.id) return event.type === 'start' ? announce(naming, current, event.origin, world) : naming;

  // A late hook was still running at the switch. If it seems to have finished before that, the clock was set back.
  if (event.at < naming.switchedAt && (event.writtenAt ?? Infinity) >= naming.switchedAt) return undefined;

  if (event.type === 'start') return switchTo(naming, event, event.origin, world);
  if (naming.left.some(({ id }) => id === event.id)) {
    const returns = naming.missedEvents || (event.type === 'prompt' && event.returns);
    return returns ? switchTo(naming, event, 'resume', world) : undefined;
  }
  const met = switchTo(naming, event, undefined, world);
  // An agent that was known only by its process has now told its id: the conversation is the same.
  const identified = current?.anonymous && current.agent === event.agent;
  return identified && !met.title ? { ...met, title: naming.title } : met;
}

/** The agent is gone: of its names, only one set with `rename` stays. */
export function leave(naming: Naming): Naming {
  return naming.current ? { ...retire(naming), agentName: null } : naming;
}

function retire(naming: Naming): Naming {
  const { current } = naming;
  const past = current && { id: current.id, prompt: current.prompt, standing: current.standing };
  const left = past && !current.anonymous ? [past, ...naming.left].slice(0, KEPT_CONVERSATIONS) : naming.left;
  return { ...naming, current: null, left, title: null, job: null, error: null };
}

function switchTo(naming: Naming, event: HookEvent, origin: Origin | undefined, world: World): Naming {
  const past = naming.left.find(({ id }) => id === event.id);
  const memory = world.recall(event.id);
  const others = { ...naming, left: naming.left.filter((conversation) => conversation !== past) };
  const sameAgent = naming.current?.agent === event.agent;
  const inherited = origin === 'fork' && sameAgent && !memory ? naming : undefined;
  const start = event.type === 'start' ? event : undefined;
  const parent = start?.parent && !memory ? world.recall(start.parent) : undefined;
  // A name that the agent merely carries over from the conversation before is no new rename.
  const isNewlyNamed = start?.named && event.name !== naming.current?.seenName;
  // The start that tells such a name may come after the first sign of the conversation.
  const toldName = event.name ?? (sameAgent && !start ? naming.current?.seenName : undefined);
  const current: Conversation = {
    id: event.id,
    agent: event.agent,
    anonymous: start?.anonymous === true,
    learnsFrom: 'either',
    standing: hasBeenTitled(memory) ? 'settled' : (past?.standing ?? standingFrom(origin)),
    prompt: past?.prompt ?? inherited?.current?.prompt ?? null,
    attempted: memory?.attempted ?? false,
    name: memory?.name ?? parent?.name ?? inherited?.current?.name ?? null,
    seenName: (memory && origin !== 'new' ? memory.seenName : isNewlyNamed ? undefined : toldName) ?? null,
  };
  return {
    ...(sameAgent ? retire(others) : leave(others)),
    current,
    switchedAt: event.at,
    agentName: sameAgent ? agentNameAfter(naming, current, origin) : null,
    title: memory?.title ?? parent?.title ?? inherited?.title ?? null,
    job: null,
    error: null,
  };
}

/** A name given inside the agent outlasts a switch, unless the conversation that comes has one of its own. */
function agentNameAfter(
  { agentName, manual, current }: Naming,
  next: Conversation,
  origin: Origin | undefined,
): string | null {
  if (agentName) return next.name ?? agentName;
  return origin === 'new' && !manual ? (current?.name ?? null) : null;
}

/** Handles a start for the current conversation: a repeat, or one that arrived after the conversation's first prompt. */
function announce(naming: Naming, current: Conversation, origin: Origin, world: World): Naming {
  const job = origin === 'resume' ? null : naming.job;
  if (current.standing !== 'unannounced') return { ...naming, job };
  const standing = standingFrom(origin);
  if (origin === 'new') return { ...naming, current: { ...current, standing } };

  const parent = origin === 'fork' ? naming.left[0] : undefined;
  const title = naming.title ?? (parent && world.recall(parent.id)?.title) ?? null;
  return { ...naming, job, title, current: { ...current, standing, prompt: parent?.prompt ?? null } };
}

function standingFrom(origin: Origin | undefined): Conversation['standing'] {
  if (origin === undefined) return 'unannounced';
  return origin === 'new' ? 'eligible' : 'settled';
}
