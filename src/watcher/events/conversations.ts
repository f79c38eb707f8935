import { isDeepStrictEqual } from 'node:util';
import type { Signal } from '../../agents/types.ts';
import type { HookEvent } from '../../conversation/types.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { ancestorsOf } from '../../system/processes.ts';
import { saysSomething } from '../../title/prompt/retain.ts';
import { digest } from '../panes/keys.ts';
import type { PaneOutput } from '../panes/output.ts';
import type { AgentProcess, Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { AgentEvent } from './agent-event.ts';
import { Launches } from './launches.ts';

const FRESH_MS = 500;

/** Turns what an agent's process reported into the events of the conversation rules. */
export class Conversations {
  readonly #panes: Panes;
  readonly #output: PaneOutput;
  readonly #launches = new Launches();
  /** The process that reported last, also once it has said that it is leaving. */
  readonly #lastPid = new WeakMap<Pane, number>();

  constructor(panes: Panes, output: PaneOutput) {
    this.#panes = panes;
    this.#output = output;
  }

  apply(pane: Pane, event: AgentEvent): void {
    const { signal, agent, at, name } = event;
    if (event.child || isNested(event, pane)) {
      // A nested run's turn may end while the pane's own agent works on.
      if (pane.agentProcess) this.#showActivity(pane, event.child ? event : { activity: event.activity });
      return;
    }
    // A shell's prompt also returns after Ctrl-Z, so only the end of the agent's process counts as its exit.
    if (signal.type === 'exit') return this.#launches.cancel(pane);
    if (signal.type === 'launch') return void this.#launch(pane, event, signal);

    const id = event.id === undefined ? this.#anonymousId(pane, event) : this.#nativeId(pane, event, event.id);
    const otherProcess = pane.agentProcess?.pid !== event.sender.pid;
    const hook = { agent, id, at, name };
    let hookEvent: HookEvent;
    if (signal.type === 'prompt') {
      const text = saysSomething(signal.text) ? signal.text : null;
      // A prompt from another live process is no late hook: the user has brought a suspended agent back.
      const returns = signal.returns || (isInForeground(event.sender) && this.#tookOver(pane, event.sender));
      hookEvent = { ...hook, type: 'prompt', text, returns };
    } else {
      hookEvent = { ...hook, ...signal };
    }
    // The end of an earlier run says nothing about the one that resumed its conversation.
    if (signal.type === 'end' && otherProcess && !pane.agentProcess?.provisional) return;

    const previous = pane.naming.current?.id;
    this.#panes.dispatch(pane, hookEvent, sessionFrom(event, previous === id ? pane.agentProcess : null));
    if (pane.naming.current?.id !== id) return;
    this.#lastPid.set(pane, event.sender.pid);
    if (previous !== id) this.#noteScreen(pane, event, otherProcess);
    if (signal.type === 'activity' && signal.promptless && event.state === 'idle') this.#output.turnEnded(pane);
    if (event.nativeTitle) pane.live.nativeTitle = event.nativeTitle;
    this.#showActivity(pane, event);
  }

  /** Lists an agent that was running before we looked. It gets a title only when the user asks. */
  baseline(pane: Pane, agent: string, { pid, started }: ProcessInfo): void {
    const id = digest(24, agent, pid, started);
    const agentProcess = { pid, started, provisional: true, cwd: pane.info.cwd };
    const event = { type: 'start', origin: 'resume', anonymous: true, agent, id, at: pane.naming.switchedAt } as const;
    this.#panes.dispatch(pane, event, agentProcess);
  }

  /** A program with no hooks of ours gets one title: from the prompt of its profile, or else from its output. */
  async #launch(pane: Pane, event: AgentEvent, { prompt, queued }: Signal & { type: 'launch' }): Promise<void> {
    pane.server.multiplexer.notePaneTitle?.(pane.info.id).catch(() => undefined);
    const atLaunch = queued ? undefined : this.#output.beforeLaunch(pane, event.agent);
    const sender = await this.#launches.processOf(pane, event);
    if (!sender) return;
    const { agent } = event;
    const before = pane.agentProcess;
    const earlier = atLaunch ?? this.#output.beforeLaunch(pane, agent);
    await earlier;
    // The agent's own start may have come meanwhile.
    if (pane.agentProcess && pane.agentProcess !== before) return;
    // No later than the launch, so that the agent's own hooks never look late.
    const at = Math.max(event.at, pane.naming.switchedAt);
    const hook = { agent, at, id: digest(24, agent, sender.pid, sender.started) };
    const text = prompt && saysSomething(prompt) ? prompt : undefined;
    const agentProcess = { ...sessionFrom({ ...event, sender }, null), provisional: true };
    this.#panes.dispatch(
      pane,
      { ...hook, type: 'start', origin: 'new', anonymous: true, promptless: !text },
      agentProcess,
    );
    this.#output.conversationBegan(pane, true, earlier);
    if (text) this.#panes.dispatch(pane, { ...hook, type: 'prompt', text });
  }

  /** An agent that we saw start may turn out to have hooks after all. It still gets one title, and no more. */
  #nativeId(pane: Pane, event: AgentEvent, nativeId: string): string {
    const { agent, signal, at } = event;
    const { current } = pane.naming;
    const id = digest(24, agent, nativeId);
    if (!current?.anonymous || current.agent !== agent) return id;
    if (pane.agentProcess?.id === nativeId) return current.id;
    if (!pane.agentProcess?.provisional || (signal.type === 'start' && signal.origin !== 'new')) return id;
    if (current.attempted && !this.#panes.world.recall(id)) return current.id;
    if (current.standing === 'eligible' && signal.type !== 'start' && signal.type !== 'end') {
      this.#panes.dispatch(pane, { type: 'start', origin: 'new', agent, id, at }, sessionFrom(event, null));
      this.#output.conversationBegan(pane, false);
    }
    return id;
  }

  /** With no id from the agent, its whole run counts as one conversation, which starts here if it has not yet. */
  #anonymousId(pane: Pane, event: AgentEvent): string {
    const { agent, sender, signal, at } = event;
    const { current } = pane.naming;
    const sameRun =
      current?.agent === agent && (pane.agentProcess?.provisional || pane.agentProcess?.pid === sender.pid);
    // Some agents leave a conversation for an empty page, and have an id again only at the next prompt.
    const turnsPage = signal.type === 'start' && !current?.anonymous;
    if (current && sameRun && !turnsPage) return current.id;

    const id = digest(24, agent, sender.pid, sender.started, at);
    if (signal.type === 'end') return id;
    const origin = signal.type === 'start' ? signal.origin : 'new';
    this.#panes.dispatch(pane, { type: 'start', origin, anonymous: true, agent, id, at }, sessionFrom(event, null));
    if (pane.naming.current?.id === id)
      this.#output.conversationBegan(pane, signal.type === 'start' && origin === 'new');
    return id;
  }

  /** By now the screen may hold a new conversation's own first output, which must not count as earlier. */
  #noteScreen(pane: Pane, { signal, agent, at }: AgentEvent, otherProcess: boolean): void {
    const isNew = signal.type === 'start' && signal.origin === 'new';
    if (otherProcess)
      this.#output.conversationBegan(pane, isNew, isNew ? this.#output.beforeLaunch(pane, agent) : undefined);
    // Otherwise what was noted for this process still holds.
    else if (isNew && Date.now() - at < FRESH_MS) this.#output.conversationBegan(pane, true);
  }

  #tookOver(pane: Pane, { pid }: ProcessInfo): boolean {
    return pid !== (pane.agentProcess?.pid ?? this.#lastPid.get(pane) ?? pid);
  }

  #showActivity(pane: Pane, { state, activity, signal }: Partial<AgentEvent>): void {
    const { live } = pane;
    if (state && state !== live.state) Object.assign(live, { state, since: Date.now() });
    if (activity || signal?.type === 'prompt') live.activity = activity;
    this.#panes.refresh(pane);
  }
}

/** Whatever an agent starts on its own terminal is its child, whichever agent it is and whatever it claims. */
function isNested({ sender, agent }: AgentEvent, { agentProcess, naming: { current } }: Pane): boolean {
  if (!agentProcess || agentProcess.pid === sender.pid) return false;
  // A provisional process may be only a wrapper, unless its output has shown another agent at work.
  const isAtWork = current?.learnsFrom === 'screen' && current.attempted && current.agent !== agent;
  if (agentProcess.provisional && !isAtWork) return false;
  for (const { pid, tty } of ancestorsOf(sender)) {
    if (pid === agentProcess.pid) return true;
    if (tty !== sender.tty) break;
  }
  return false;
}

function isInForeground({ group, foreground }: ProcessInfo): boolean {
  return group === foreground;
}

/** The very same object where nothing changed, so that the store is left alone. */
function sessionFrom(event: AgentEvent, known: AgentProcess | null): AgentProcess {
  const {
    sender: { pid, started },
    id,
    cwd = '',
    transcript,
    route,
  } = event;
  if (known?.pid !== pid || known.provisional) return { pid, started, provisional: false, cwd, id, transcript, route };
  const updated = transcript && !known.transcript ? { ...known, transcript } : known;
  return route && !isDeepStrictEqual(route, known.route) ? { ...updated, route } : updated;
}
