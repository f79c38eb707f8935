import { identifyReturn } from '../../conversation/identify.ts';
import type { AgentProcess, Conversation } from '../../conversation/types.ts';
import { isRunning, processes } from '../../system/processes.ts';
import { mayHavePrintedSince } from '../../system/terminal.ts';
import type { Pane } from './pane.ts';
import type { Panes } from './panes.ts';

const LOOK_INTERVAL_MS = 500;

interface Occupant {
  process: AgentProcess;
  conversation: Conversation;
}

/** Remembers agents that were suspended with Ctrl-Z while another took their pane, and gives it back to them. */
export class SuspendedAgents {
  readonly #panes: Panes;
  /** Newest first. */
  readonly #waiting = new Map<Pane, Occupant[]>();
  #timer: NodeJS.Timeout | undefined;

  constructor(panes: Panes) {
    this.#panes = panes;
  }

  displaced(pane: Pane, process: AgentProcess, conversation: Conversation): void {
    const info = processes.inspect(process.pid);
    if (info?.started !== process.started || info.group === info.foreground) return;
    const others = (this.#waiting.get(pane) ?? []).filter((other) => other.process.pid !== process.pid);
    this.#waiting.set(pane, [{ process, conversation }, ...others]);
    // `fg` fires no hook, so only a look at the process shows it.
    this.#timer ??= setInterval(() => void this.#look(), LOOK_INTERVAL_MS);
  }

  /** The shell echoes an `fg`, so a silent terminal is not worth a `ps`. */
  async #look(): Promise<void> {
    if ([...this.#waiting.keys()].some(({ info }) => mayHavePrintedSince(info.tty, Date.now())))
      await processes.refresh();
    this.review();
  }

  review(): void {
    for (const [pane, occupants] of this.#waiting) {
      const waiting = occupants.filter(({ process }) => process.pid !== pane.agentProcess?.pid && isRunning(process));
      if (waiting.length === 0 || this.#panes.get(pane.id) !== pane) {
        this.#waiting.delete(pane);
        continue;
      }
      this.#waiting.set(pane, waiting);
      const next = waiting.find(isInForeground) ?? (pane.agentProcess ? undefined : waiting[0]);
      if (next && this.#panes.follows(next.conversation.agent)) {
        this.#panes.dispatch(pane, identifyReturn(pane.naming, next.conversation), next.process);
      }
    }
    if (this.#waiting.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}

function isInForeground({ process }: Occupant): boolean {
  const info = processes.inspect(process.pid);
  return info !== undefined && info.group === info.foreground;
}
