import { identifyReturn } from '../../conversation/identify.ts';
import { afterHook, type Doing } from '../../conversation/state.ts';
import type { AgentProcess, Conversation, HookSignal, Title } from '../../conversation/types.ts';
import type { ProcessIdentity } from '../../system/process-table.ts';
import { isRunning, processes } from '../../system/processes.ts';
import { descendsInPane, isInFrontOn, terminalOf } from '../locate/seats.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { AgentEvent } from './agent-event.ts';
import type { Conversations } from './conversations.ts';

/** An agent that runs in a pane which another agent names. */
interface Neighbour {
  agent: string;
  process: ProcessIdentity;
  doing: Doing;
  /** What it had when it last named the pane. */
  earlier?: { process: AgentProcess; conversation: Conversation; title: Title | null };
  /** Its latest start since then. */
  start?: { event: AgentEvent; signal: HookSignal & { type: 'start' } };
}

/** Of the agents in the terminals of one editor, the one prompted last names the pane, and the others wait here. */
export class Neighbours {
  readonly #panes: Panes;
  readonly #conversations: Conversations;
  /** In the order in which they would take over: the one prompted last comes first. */
  readonly #waiting = new WeakMap<Pane, Neighbour[]>();

  constructor(panes: Panes, conversations: Conversations) {
    this.#panes = panes;
    this.#conversations = conversations;
  }

  /** Applies the event, unless its sender has to wait for a prompt of its own. */
  apply(pane: Pane, event: AgentEvent, signal: HookSignal): void {
    // An agent whose hooks reach us is no far one.
    if (pane.agentProcess?.far && !event.child) this.#panes.dispatch(pane, { type: 'exit' });
    // This very event may have shown that the pane's agent is dead, and must not be undone by a later hand-over.
    this.#handOver(pane);
    const standing = standingOf(pane, event);
    if (standing !== 'alone') {
      const neighbour = this.#neighbourFor(pane, event);
      if (signal.type === 'end') return this.#forget(pane, neighbour);
      const takesOver = !event.child && (signal.type === 'prompt' || (signal.type === 'start' && standing === 'ahead'));
      if (!takesOver) return note(neighbour, event, signal);
      this.#stepAside(pane);
      this.#bringForward(pane, neighbour);
    }
    this.#conversations.apply(pane, event, signal);
  }

  /** The hand-over waits until the change which it follows is complete. */
  follow(pane: Pane): void {
    if (!pane.agentProcess && this.#waiting.get(pane)?.length) queueMicrotask(() => this.#handOver(pane));
  }

  /** Gives a pane whose agent has left to the next one. */
  #handOver(pane: Pane): void {
    const next = pane.agentProcess ? undefined : this.#stillWaiting(pane)[0];
    if (next) this.#bringForward(pane, next);
  }

  #stillWaiting(pane: Pane): Neighbour[] {
    const waiting = (this.#waiting.get(pane) ?? []).filter(
      ({ agent, process }) => this.#panes.follows(agent) && isRunning(process),
    );
    this.#waiting.set(pane, waiting);
    return waiting;
  }

  #neighbourFor(pane: Pane, { agent, sender }: AgentEvent): Neighbour {
    const waiting = this.#stillWaiting(pane);
    const known = waiting.find(({ process }) => process.pid === sender.pid);
    const neighbour = known ?? { agent, process: sender, doing: { state: 'idle', since: Date.now() } };
    if (!known) waiting.push(neighbour);
    return neighbour;
  }

  #forget(pane: Pane, neighbour: Neighbour): void {
    const others = this.#stillWaiting(pane).filter((other) => other !== neighbour);
    this.#waiting.set(pane, others);
  }

  /** The agent leaves as at an exit, so that no name given inside it passes to the next. */
  #stepAside(pane: Pane): void {
    const { agentProcess: process, naming, doing } = pane;
    if (!process || !naming.current) return;
    const earlier = { process, conversation: naming.current, title: naming.title };
    this.#stillWaiting(pane).unshift({ agent: naming.current.agent, process, doing, earlier });
    this.#panes.dispatch(pane, { type: 'exit' });
  }

  #bringForward(pane: Pane, neighbour: Neighbour): void {
    const { earlier, start, doing } = neighbour;
    this.#forget(pane, neighbour);
    if (earlier) {
      const { conversation, title } = earlier;
      this.#panes.dispatch(pane, identifyReturn(pane.naming, conversation), earlier.process);
      // The store has no title for a conversation without an id.
      const memory = { title, name: conversation.name, attempted: conversation.attempted };
      if (conversation.anonymous) this.#panes.dispatch(pane, { type: 'shared', memory });
    }
    // Dated at the last switch, which would otherwise make it look late.
    if (start) this.#conversations.apply(pane, { ...start.event, at: pane.naming.switchedAt }, start.signal);
    this.#panes.setDoing(pane, doing);
  }
}

/** `beside`: the pane's agent is on another terminal. `ahead`: it is, and it or its editor is suspended. */
function standingOf({ agentProcess, info }: Pane, { sender }: AgentEvent): 'alone' | 'beside' | 'ahead' {
  const other = agentProcess && agentProcess.pid !== sender.pid ? processes.inspect(agentProcess.pid) : undefined;
  if (!other || terminalOf(other) === terminalOf(sender) || descendsInPane(info.tty, sender, other.pid)) return 'alone';
  return isInFrontOn(info.tty, other) ? 'beside' : 'ahead';
}

function note(neighbour: Neighbour, event: AgentEvent, signal: HookSignal): void {
  const { state, at, subAgent, child } = event;
  if (signal.type === 'start' && !child) neighbour.start = { event, signal };
  neighbour.doing = afterHook(neighbour.doing, { state, at, subAgent, isPrompt: false }, Date.now());
}
