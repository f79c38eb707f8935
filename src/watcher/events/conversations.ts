import { identify, type Known, type Sighting } from '../../conversation/identify.ts';
import { afterHook } from '../../conversation/state.ts';
import type { HookSignal } from '../../conversation/types.ts';
import { echoFilter } from '../../secrets/shown.ts';
import { isRunning } from '../../system/processes.ts';
import { saysSomething } from '../../title/prompt/says-something.ts';
import { descendsInPane } from '../locate/seats.ts';
import { conversationKey } from '../panes/keys.ts';
import { hasLeftTopic, notePrompt } from '../panes/latest-prompts.ts';
import type { PaneOutput } from '../panes/output.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { AgentEvent } from './agent-event.ts';

/** Later than this after a conversation's start, the screen may already hold its own first output. */
const FRESH_MS = 500;

/** Applies an agent's event to its pane: gathers the facts, lets `identify` decide, and dispatches the result. */
export class Conversations {
  readonly #panes: Panes;
  readonly #output: PaneOutput;

  constructor(panes: Panes, output: PaneOutput) {
    this.#panes = panes;
    this.#output = output;
  }

  apply(pane: Pane, event: AgentEvent, signal: HookSignal): void {
    const sighting = sightingOf(pane, event, signal);
    const hookEvents = identify(pane, sighting, this.#panes.world);
    const own = hookEvents.at(-1);
    if (!own) return;
    if (own.child) {
      // A nested run's turn may end while the pane's own agent works on, so only its activity is shown.
      if (pane.agentProcess) this.#showActivity(pane, event.child ? event : { activity: event.activity }, false);
      return;
    }

    const before = { naming: pane.naming, agentProcess: pane.agentProcess };
    for (const hookEvent of hookEvents) this.#panes.dispatch(pane, hookEvent, sighting.sender);
    if (pane.naming.current?.id !== own.id) return;
    pane.lastSenderPid = event.sender.pid;

    this.#markOutput(pane, event, before);
    if (own.type === 'prompt' && own.text) this.#followPrompt(pane, own.text);
    if (signal.type === 'activity' && signal.promptless && event.state === 'idle') pane.live.hasWorked = true;
    if (event.nativeTitle) pane.live.nativeTitle = event.nativeTitle;
    this.#showActivity(pane, event, true);
  }

  #followPrompt(pane: Pane, text: string): void {
    notePrompt(pane, text);
    if (this.#panes.world.followTopic && hasLeftTopic(pane))
      this.#panes.dispatch(pane, { type: 'topic-moved', at: Date.now() });
  }

  /** Notes where the conversation's own output begins. */
  #markOutput(pane: Pane, { agent, at, signal, sender }: AgentEvent, before: Known): void {
    const { agentProcess: known, naming } = before;
    if (known?.pid !== sender.pid) {
      const wasLaunched = known?.provisional && naming.current?.agent === agent && isRunning(known);
      if (wasLaunched) this.#output.processReplaced(pane, known.pid, sender.pid);
      else if (signal.type === 'start')
        this.#output.processBegan(pane, sender.pid, this.#output.snapshotAtLaunch(pane, agent, sender));
    } else if (naming.current?.id !== pane.naming.current?.id && !known.provisional) {
      const isNew = signal.type === 'start' && signal.origin === 'new';
      this.#output.conversationBegan(pane, isNew && Date.now() - at < FRESH_MS);
    }
    if (signal.type === 'prompt') this.#output.prompted(pane);
  }

  #showActivity(pane: Pane, { state, activity, signal, subAgent, at = 0 }: Partial<AgentEvent>, isOwn: boolean): void {
    const isPrompt = signal?.type === 'prompt';
    const shown = activity && withoutEchoes(pane, activity);
    if (shown || isPrompt) {
      pane.live.activity = shown;
      if (isOwn) pane.live.ownActivity = shown;
    } else if (isOwn && state && state !== 'waiting') {
      // A tool's end does not name it again. A dialog is left out, as it may be a sub-agent's and not say so.
      pane.live.activity = pane.live.ownActivity;
    }
    this.#panes.setDoing(pane, afterHook(pane.doing, { state, at, subAgent, isPrompt }, Date.now()));
  }
}

function withoutEchoes({ naming, live }: Pane, activity: string): string {
  const prompt = naming.current?.prompt ?? '';
  if (live.echoFilter?.prompt !== prompt) live.echoFilter = { prompt, apply: echoFilter(prompt) };
  return live.echoFilter.apply(activity);
}

function sightingOf({ agentProcess, info }: Pane, event: AgentEvent, signal: HookSignal): Sighting {
  const { agent, at, writtenAt, name, child, id, cwd = '', transcript, route, sender } = event;
  const { pid, started } = sender;
  return {
    agent,
    at,
    writtenAt,
    name,
    child,
    signal: signal.type === 'prompt' && !saysSomething(signal.text ?? '') ? { ...signal, text: null } : signal,
    sender: { pid, started, provisional: event.provisional === true, cwd, id, transcript, route },
    id: id === undefined ? conversationKey(agent, pid, started, at) : conversationKey(agent, id),
    descends:
      !child && agentProcess !== null && agentProcess.pid !== pid && descendsInPane(info.tty, sender, agentProcess.pid),
    inForeground: !sender.tty || sender.group === sender.foreground,
  };
}
