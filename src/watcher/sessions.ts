import { isDeepStrictEqual } from 'node:util';
import type { Signal } from '../agents/types.ts';
import type { HookEvent } from '../conversation/types.ts';
import { ancestorsOf, type ProcessInfo } from '../processes.ts';
import { saysSomething } from '../title/prompt.ts';
import { digest } from './digest.ts';
import { Launches } from './launches.ts';
import type { Notice } from './notice.ts';
import type { Screens } from './screens.ts';
import type { Session, TrackedTab } from './tab.ts';
import type { Tabs } from './tabs.ts';

const FRESH_MS = 500;

/** Turns what an agent's process reported into the events of the conversation rules. */
export class Sessions {
  readonly #tabs: Tabs;
  readonly #screens: Screens;
  readonly #launches = new Launches();
  /** The process that reported last, also once it has said that it is leaving. */
  readonly #lastPid = new WeakMap<TrackedTab, number>();

  constructor(tabs: Tabs, screens: Screens) {
    this.#tabs = tabs;
    this.#screens = screens;
  }

  apply(tab: TrackedTab, notice: Notice): void {
    const { signal, agent, at, name } = notice;
    if (notice.child || isNested(notice, tab)) {
      // A nested run's turn may end while the pane's own agent works on.
      if (tab.session) this.#showActivity(tab, notice.child ? notice : { activity: notice.activity });
      return;
    }
    // A shell's prompt also returns after Ctrl-Z, so only the end of the agent's process counts as its exit.
    if (signal.type === 'exit') return this.#launches.cancel(tab);
    if (signal.type === 'launch') return void this.#launch(tab, notice, signal);

    const id = notice.id === undefined ? this.#anonymousId(tab, notice) : this.#nativeId(tab, notice, notice.id);
    const otherProcess = tab.session?.pid !== notice.sender.pid;
    const hook = { agent, id, at, name };
    let event: HookEvent;
    if (signal.type === 'prompt') {
      const text = saysSomething(signal.text) ? signal.text : null;
      // A prompt from another live process is no late hook: the user has brought a suspended agent back.
      const returns = signal.returns || (isInForeground(notice.sender) && this.#tookOver(tab, notice.sender));
      event = { ...hook, type: 'prompt', text, returns };
    } else {
      event = { ...hook, ...signal };
    }
    // The end of an earlier run says nothing about the one that resumed its conversation.
    if (signal.type === 'end' && otherProcess && !tab.session?.provisional) return;

    const previous = tab.rules.current?.id;
    this.#tabs.dispatch(tab, event, sessionFrom(notice, previous === id ? tab.session : null));
    if (tab.rules.current?.id !== id) return;
    this.#lastPid.set(tab, notice.sender.pid);
    if (previous !== id) this.#noteScreen(tab, notice, otherProcess);
    if (signal.type === 'activity' && signal.promptless && notice.state === 'idle') this.#screens.turnEnded(tab);
    if (notice.nativeTitle) tab.live.nativeTitle = notice.nativeTitle;
    this.#showActivity(tab, notice);
  }

  /** Lists an agent that was running before we looked. It gets a title only when the user asks. */
  baseline(tab: TrackedTab, agent: string, { pid, started }: ProcessInfo): void {
    const id = digest(24, agent, pid, started);
    const session = { pid, started, provisional: true, cwd: tab.pane.cwd };
    const event = { type: 'start', origin: 'resume', anonymous: true, agent, id, at: tab.rules.switchedAt } as const;
    this.#tabs.dispatch(tab, event, session);
  }

  /** A program with no hooks of ours gets one title: from the prompt of its profile, or else from its output. */
  async #launch(tab: TrackedTab, notice: Notice, { prompt, queued }: Signal & { type: 'launch' }): Promise<void> {
    tab.server.multiplexer.notePaneTitle?.(tab.pane.id).catch(() => undefined);
    const atLaunch = queued ? undefined : this.#screens.beforeLaunch(tab, notice.agent);
    const sender = await this.#launches.processOf(tab, notice);
    if (!sender) return;
    const { agent } = notice;
    const before = tab.session;
    const earlier = atLaunch ?? this.#screens.beforeLaunch(tab, agent);
    await earlier;
    // The agent's own start may have come meanwhile.
    if (tab.session && tab.session !== before) return;
    // No later than the launch, so that the agent's own hooks never look late.
    const at = Math.max(notice.at, tab.rules.switchedAt);
    const hook = { agent, at, id: digest(24, agent, sender.pid, sender.started) };
    const text = prompt && saysSomething(prompt) ? prompt : undefined;
    const session = { ...sessionFrom({ ...notice, sender }, null), provisional: true };
    this.#tabs.dispatch(tab, { ...hook, type: 'start', origin: 'new', anonymous: true, promptless: !text }, session);
    this.#screens.conversationBegan(tab, true, earlier);
    if (text) this.#tabs.dispatch(tab, { ...hook, type: 'prompt', text });
  }

  /** An agent that we saw start may turn out to have hooks after all. It still gets one title, and no more. */
  #nativeId(tab: TrackedTab, notice: Notice, nativeId: string): string {
    const { agent, signal, at } = notice;
    const { current } = tab.rules;
    const id = digest(24, agent, nativeId);
    if (!current?.anonymous || current.agent !== agent) return id;
    if (tab.session?.id === nativeId) return current.id;
    if (!tab.session?.provisional || (signal.type === 'start' && signal.origin !== 'new')) return id;
    if (current.attempted && !this.#tabs.world.recall(id)) return current.id;
    if (current.standing === 'eligible' && signal.type !== 'start' && signal.type !== 'end') {
      this.#tabs.dispatch(tab, { type: 'start', origin: 'new', agent, id, at }, sessionFrom(notice, null));
      this.#screens.conversationBegan(tab, false);
    }
    return id;
  }

  /** With no id from the agent, its whole run counts as one conversation, which starts here if it has not yet. */
  #anonymousId(tab: TrackedTab, notice: Notice): string {
    const { agent, sender, signal, at } = notice;
    const { current } = tab.rules;
    const sameRun = current?.agent === agent && (tab.session?.provisional || tab.session?.pid === sender.pid);
    // Some agents leave a conversation for an empty page, and have an id again only at the next prompt.
    const turnsPage = signal.type === 'start' && !current?.anonymous;
    if (current && sameRun && !turnsPage) return current.id;

    const id = digest(24, agent, sender.pid, sender.started, at);
    if (signal.type === 'end') return id;
    const origin = signal.type === 'start' ? signal.origin : 'new';
    this.#tabs.dispatch(tab, { type: 'start', origin, anonymous: true, agent, id, at }, sessionFrom(notice, null));
    if (tab.rules.current?.id === id) this.#screens.conversationBegan(tab, signal.type === 'start' && origin === 'new');
    return id;
  }

  /** By now the screen may hold a new conversation's own first output, which must not count as earlier. */
  #noteScreen(tab: TrackedTab, { signal, agent, at }: Notice, otherProcess: boolean): void {
    const isNew = signal.type === 'start' && signal.origin === 'new';
    if (otherProcess)
      this.#screens.conversationBegan(tab, isNew, isNew ? this.#screens.beforeLaunch(tab, agent) : undefined);
    // Otherwise what was noted for this process still holds.
    else if (isNew && Date.now() - at < FRESH_MS) this.#screens.conversationBegan(tab, true);
  }

  #tookOver(tab: TrackedTab, { pid }: ProcessInfo): boolean {
    return pid !== (tab.session?.pid ?? this.#lastPid.get(tab) ?? pid);
  }

  #showActivity(tab: TrackedTab, { state, activity, signal }: Partial<Notice>): void {
    const { live } = tab;
    if (state && state !== live.state) Object.assign(live, { state, since: Date.now() });
    if (activity || signal?.type === 'prompt') live.activity = activity;
    this.#tabs.refresh(tab);
  }
}

/** Whatever an agent starts on its own terminal is its child, whichever agent it is and whatever it claims. */
function isNested({ sender, agent }: Notice, { session, rules: { current } }: TrackedTab): boolean {
  if (!session || session.pid === sender.pid) return false;
  // A provisional process may be only a wrapper, unless its output has shown another agent at work.
  const isAtWork = current?.learnsFrom === 'screen' && current.attempted && current.agent !== agent;
  if (session.provisional && !isAtWork) return false;
  for (const { pid, tty } of ancestorsOf(sender)) {
    if (pid === session.pid) return true;
    if (tty !== sender.tty) break;
  }
  return false;
}

function isInForeground({ group, foreground }: ProcessInfo): boolean {
  return group === foreground;
}

/** The very same object where nothing changed, so that the store is left alone. */
function sessionFrom(notice: Notice, known: Session | null): Session {
  const {
    sender: { pid, started },
    id,
    cwd = '',
    transcript,
    route,
  } = notice;
  if (known?.pid !== pid || known.provisional) return { pid, started, provisional: false, cwd, id, transcript, route };
  const updated = transcript && !known.transcript ? { ...known, transcript } : known;
  return route && !isDeepStrictEqual(route, known.route) ? { ...updated, route } : updated;
}
