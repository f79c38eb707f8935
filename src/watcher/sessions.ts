import type { HookEvent } from '../conversation/types.ts';
import { ancestorsOf, type ProcessInfo } from '../processes.ts';
import { saysSomething } from '../title/prompt.ts';
import { digest } from './digest.ts';
import type { Notice } from './notice.ts';
import type { Screens } from './screens.ts';
import type { Session, TrackedTab } from './tab.ts';
import type { Tabs } from './tabs.ts';

/** Turns what an agent's process reported into the events of the conversation rules. */
export class Sessions {
  readonly #tabs: Tabs;
  readonly #screens: Screens;

  constructor(tabs: Tabs, screens: Screens) {
    this.#tabs = tabs;
    this.#screens = screens;
  }

  apply(tab: TrackedTab, notice: Notice): void {
    const { signal, agent, at, name } = notice;
    if (notice.child || isNested(notice.sender, tab.session)) {
      // A nested run's turn may end while the pane's own agent works on.
      if (tab.session) this.#showActivity(tab, notice.child ? notice : { activity: notice.activity });
      return;
    }
    if (signal.type === 'exit') return this.#tabs.dispatch(tab, { type: 'exit' });

    const id = notice.id === undefined ? this.#anonymousId(tab, notice) : digest(24, agent, notice.id);
    const otherProcess = tab.session?.pid !== notice.sender.pid;
    const hook = { agent, id, at, name };
    let event: HookEvent;
    if (signal.type === 'launch') return;
    if (signal.type === 'prompt') {
      const text = saysSomething(signal.text) ? signal.text : null;
      // A prompt from another live process is no late hook: the user has brought a suspended agent back.
      const returns = signal.returns || (otherProcess && isInForeground(notice.sender) && hasOtherRun(tab, notice));
      event = { ...hook, type: 'prompt', text, returns };
    } else {
      event = { ...hook, ...signal };
    }
    // The end of an earlier run says nothing about the one that resumed its conversation.
    if (signal.type === 'end' && otherProcess) return;

    const previous = tab.rules.current?.id;
    this.#tabs.dispatch(tab, event, sessionFrom(notice, previous === id ? tab.session : null));
    if (tab.rules.current?.id !== id) return;
    if (previous !== id) this.#screens.conversationBegan(tab, signal.type === 'start' && signal.origin === 'new');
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

  /** With no id from the agent, its whole run counts as one conversation, which starts here if it has not yet. */
  #anonymousId(tab: TrackedTab, notice: Notice): string {
    const { agent, sender, signal, at } = notice;
    const { current } = tab.rules;
    const sameRun = current?.agent === agent && (tab.session?.provisional || tab.session?.pid === sender.pid);
    if (current && sameRun && signal.type !== 'launch') return current.id;

    const launched = signal.type === 'launch';
    const id = digest(24, agent, sender.pid, sender.started, launched ? at : '');
    if (signal.type === 'end') return id;
    const origin = signal.type === 'start' ? signal.origin : 'new';
    const event = { type: 'start', origin, anonymous: true, promptless: launched, agent, id, at } as const;
    this.#tabs.dispatch(tab, event, { ...sessionFrom(notice, null), provisional: launched });
    this.#screens.conversationBegan(tab, true);
    return id;
  }

  #showActivity(tab: TrackedTab, { state, activity, signal }: Partial<Notice>): void {
    const { live } = tab;
    if (state && state !== live.state) Object.assign(live, { state, since: Date.now() });
    if (activity || signal?.type === 'prompt') live.activity = activity;
    this.#tabs.refresh(tab);
  }
}

/** Whatever an agent starts on its own terminal is its child, whichever agent it is and whatever it claims. */
function isNested(sender: ProcessInfo, session: Session | null): boolean {
  if (!session || session.provisional || session.pid === sender.pid) return false;
  for (const { pid, tty } of ancestorsOf(sender)) {
    if (pid === session.pid) return true;
    if (tty !== sender.tty) break;
  }
  return false;
}

function isInForeground({ group, foreground }: ProcessInfo): boolean {
  return group === foreground;
}

/** False while an agent that has just ended its session is still on its way out. */
function hasOtherRun(tab: TrackedTab, { at }: Notice): boolean {
  return tab.session !== null || at > tab.live.since + 2000;
}

/** The very same object where nothing changed, so that the store is left alone. */
function sessionFrom({ sender: { pid, started }, id, cwd = '', transcript }: Notice, known: Session | null): Session {
  if (known?.pid !== pid || known.provisional) return { pid, started, provisional: false, cwd, id, transcript };
  return transcript && !known.transcript ? { ...known, transcript } : known;
}
