import { hasBeenTitled } from './naming.ts';
import type {
  AgentProcess,
  Conversation,
  HookEvent,
  HookSignal,
  ModelRoute,
  Naming,
  NamingEvent,
  Origin,
  World,
} from './types.ts';

/** Decides which conversation a report is about, from the process that sent it and the id that it gave, if any. */

/** What is known of a pane when a report arrives. */
export interface Known {
  naming: Naming;
  agentProcess: AgentProcess | null;
  /** The process that reported last. It is still known after its conversation has ended. */
  lastSenderPid?: number;
}

/** One report, with what the watcher has found out about its sender. */
export interface Sighting {
  agent: string;
  at: number;
  writtenAt?: number;
  name?: string;
  signal: HookSignal;
  /** The adapter's verdict: a sub-agent, a headless run, or a run of unknown ancestry. */
  child?: boolean;
  sender: AgentProcess;
  /** Our id for the conversation: made from the agent's own or, where it gave none, from the process and the time. */
  id: string;
  /** The pane's known process is among the sender's ancestors on this terminal. */
  descends: boolean;
  inForeground: boolean;
}

/**
 * The events that a report stands for, in order. The last is the report itself. A start comes before it where the
 * report is the first sign of its conversation, and there are none for the end of a run that has been replaced.
 */
export function identify(known: Known, sighting: Sighting, world: World): HookEvent[] {
  const { agent, at, writtenAt, name, signal, sender } = sighting;
  if (sighting.child || isNested(known, agent, sighting.descends))
    return [{ ...signal, agent, at, id: sighting.id, child: true }];
  const { agentProcess } = known;
  if (signal.type === 'end' && agentProcess?.pid !== sender.pid && !agentProcess?.provisional) return [];

  const { id, start } =
    sender.id === undefined ? withoutNativeId(known, sighting) : withNativeId(known, sighting, world);
  const event: HookEvent = { ...signal, agent, id, at, writtenAt, name };
  // A prompt from another live process is no late hook: the user has brought a suspended agent back.
  if (event.type === 'prompt') event.returns ||= sighting.inForeground && isFromAnotherProcess(known, sender);
  return start ? [{ type: 'start', agent, id, at, writtenAt, ...start }, event] : [event];
}

/** A program with no hooks was launched. It gets one title: from its profile's prompt, or else from its output. */
export function identifyLaunch(
  { switchedAt }: Naming,
  { agent, id, at, prompt }: { agent: string; id: string; at: number; prompt: string | undefined },
): HookEvent[] {
  // Dated at the launch, so that hooks which the agent turns out to have never look late.
  const hook = { agent, id, at: Math.max(at, switchedAt) };
  const start: HookEvent = { ...hook, type: 'start', origin: 'new', anonymous: true, promptless: !prompt };
  return prompt ? [start, { ...hook, type: 'prompt', text: prompt }] : [start];
}

/** An agent that was running before we looked is listed, and gets a title only when the user asks. */
export function identifyRunning({ switchedAt }: Naming, agent: string, id: string): HookEvent {
  return { type: 'start', origin: 'resume', anonymous: true, agent, id, at: switchedAt };
}

/**
 * What it means that the agent's own record shows another conversation than the pane has. `id` is undefined for an
 * empty page. One that we have never met, and that the record does not call new, is left for its start to announce.
 */
export function signalOfSwitch(
  { left }: Naming,
  { id, isNew, parent }: { id?: string; isNew?: boolean; parent?: string },
  world: World,
): HookSignal {
  if (id === undefined) return { type: 'start', origin: 'new' };
  if (world.recall(id) || left.some((past) => past.id === id)) return { type: 'start', origin: 'resume' };
  if (parent && hasBeenTitled(world.recall(parent))) return { type: 'start', origin: 'fork', parent };
  return isNew ? { type: 'start', origin: 'new' } : { type: 'activity' };
}

/** The user has come back to a suspended agent, or the agent that was started during its pause has left. */
export function identifyReturn({ switchedAt }: Naming, { agent, id, anonymous }: Conversation): HookEvent {
  return { type: 'start', origin: 'resume', anonymous, agent, id, at: switchedAt };
}

/**
 * The pane's process once the rules have turned `before.naming` into `after`. The sender counts only if its event
 * did, so a late hook changes nothing. It is the very same object where nothing changed.
 */
export function processAfter(
  before: Known,
  after: Naming,
  event: NamingEvent,
  sender: AgentProcess | undefined,
): AgentProcess | null {
  if (!after.current) return null;
  const known = before.agentProcess;
  if (!sender || !('id' in event) || event.child || event.id !== after.current.id) return known;
  const isSame = before.naming.current?.id === event.id && known?.pid === sender.pid && !known.provisional;
  if (!isSame) return { ...sender, startedIn: startFolder(known, event, sender) };
  const updated = sender.transcript && !known.transcript ? { ...known, transcript: sender.transcript } : known;
  return sender.route && !sameRoute(sender.route, known.route) ? { ...updated, route: sender.route } : updated;
}

/** An agent may change its folder, so only its first one tells where it was started. */
function startFolder(known: AgentProcess | null, event: HookEvent, sender: AgentProcess): string | undefined {
  if (known?.pid === sender.pid && known.started === sender.started && !known.provisional) return known.startedIn;
  return event.type === 'start' && !sender.provisional ? sender.cwd : undefined;
}

interface Identity {
  id: string;
  /** The start that the agent did not report. */
  start?: { origin: Origin; anonymous?: boolean };
}

/** An agent that we saw launch may turn out to have hooks after all. It still gets one title, and no more. */
function withNativeId(known: Known, sighting: Sighting, world: World): Identity {
  const {
    naming: { current },
    agentProcess,
  } = known;
  const { agent, id, signal, sender } = sighting;
  if (!current?.anonymous || current.agent !== agent)
    return isUnheardStart(known, sighting, world) ? { id, start: { origin: 'new' } } : { id };
  if (agentProcess?.id === sender.id) return { id: current.id };
  if (!current.attempted && isUnheardStart(known, sighting, world)) return { id, start: { origin: 'new' } };
  if (!agentProcess?.provisional || (signal.type === 'start' && signal.origin !== 'new')) return { id };
  if (current.attempted && !world.recall(id)) return { id: current.id };
  const isMidConversation = signal.type !== 'start' && signal.type !== 'end';
  return current.standing === 'eligible' && isMidConversation ? { id, start: { origin: 'new' } } : { id };
}

/** A first prompt whose start event never came. */
function isUnheardStart({ naming: { current, left } }: Known, { id, signal }: Sighting, world: World): boolean {
  if (signal.type !== 'prompt' || !signal.isFirst || world.recall(id) || left.some((past) => past.id === id))
    return false;
  return current?.id !== id || current.standing === 'unannounced';
}

/** With no id from the agent, its whole run counts as one conversation, which starts here if it has not yet. */
function withoutNativeId({ naming: { current }, agentProcess }: Known, sighting: Sighting): Identity {
  const { agent, id, signal, sender } = sighting;
  const isSameRun = current?.agent === agent && (agentProcess?.provisional || agentProcess?.pid === sender.pid);
  // Some agents leave a conversation for an empty page, and have an id again only at the next prompt.
  const opensEmptyPage = signal.type === 'start' && !current?.anonymous;
  if (current && isSameRun && !opensEmptyPage) return { id: current.id };
  if (signal.type === 'end') return { id };
  return { id, start: { origin: signal.type === 'start' ? signal.origin : 'new', anonymous: true } };
}

/** Whatever an agent starts on its own terminal is its child, whichever agent that is and whatever it claims. */
export function isNested({ naming: { current }, agentProcess }: Known, agent: string, descends: boolean): boolean {
  if (!agentProcess || !descends) return false;
  // A provisional process may be only the sender's wrapper, unless its output has shown that it is another agent.
  const isAnotherAgent = current?.learnsFrom === 'screen' && current.attempted && current.agent !== agent;
  return !agentProcess.provisional || isAnotherAgent;
}

function isFromAnotherProcess({ agentProcess, lastSenderPid }: Known, { pid }: AgentProcess): boolean {
  const known = agentProcess?.provisional ? undefined : agentProcess?.pid;
  return pid !== (known ?? lastSenderPid ?? pid);
}

function sameRoute(a: ModelRoute, b: ModelRoute | undefined): boolean {
  const isSameServer = a.server?.pid === b?.server?.pid && a.server?.started === b?.server?.started;
  return b !== undefined && a.model === b.model && a.via === b.via && isSameServer;
}
