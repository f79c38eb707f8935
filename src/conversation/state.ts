import type { AgentState } from './types.ts';

/** Decides whether an agent is working, waiting or idle, from its hooks and from its own record. */

/** An agent writes its record at about the time of its hook. This long after a hook, the record is up to date. */
export const RECORD_LAG_MS = 500;

export interface Doing {
  state: AgentState;
  since: number;
  /** Its turn ended while no client showed its pane, and none has since. */
  unseen?: boolean;
  /** The sub-agent whose dialog is open. Absent for the agent itself. */
  askedBy?: string;
  /** The agent's record shows the dialog, and so will show when it closes. */
  isOnRecord?: boolean;
  /** When a hook last began or ended a turn. */
  turnAt?: number;
}

export interface StateReport {
  state?: AgentState;
  /** When the hook started. */
  at: number;
  /** Which sub-agent sent it, if one did. */
  subAgent?: string;
  isPrompt: boolean;
}

export function afterHook(doing: Doing, { state, at, subAgent, isPrompt }: StateReport, now: number): Doing {
  if (!state) return doing;
  // Only the one that opened a dialog can show that it has closed.
  if (doing.state === 'waiting' && state !== 'waiting' && subAgent !== undefined && subAgent !== doing.askedBy)
    return doing;
  // Some agents do not say which tool calls are a sub-agent's.
  if (doing.isOnRecord && state === 'working' && !isPrompt) return doing;
  return {
    ...withState(doing, state, now),
    askedBy: state === 'waiting' ? (subAgent ?? doing.askedBy) : undefined,
    turnAt: isPrompt || state === 'idle' ? at : doing.turnAt,
  };
}

/** The record wins, unless it says that it was written before the hook that began or ended the turn. */
export function afterRecord(doing: Doing, record: { state?: AgentState; stateAt?: number }, now: number): Doing {
  const { state, stateAt = Infinity } = record;
  const isOutdated = state !== 'waiting' && doing.turnAt !== undefined && stateAt < doing.turnAt && doing.turnAt <= now;
  const isOnRecord = state === 'waiting' || undefined;
  if (state && state !== doing.state && !isOutdated)
    return { ...withState(doing, state, now), askedBy: undefined, isOnRecord };
  return isOnRecord === doing.isOnRecord ? doing : { ...doing, isOnRecord };
}

function withState(doing: Doing, state: AgentState, now: number): Doing {
  return state === doing.state ? doing : { ...doing, state, since: now, unseen: undefined, isOnRecord: undefined };
}
