import type { BackgroundWorker } from '../../agents/types.ts';
import { onFileChanges } from '../../system/file-changes.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { isRunning, processes } from '../../system/processes.ts';
import type { AgentEvent } from '../events/agent-event.ts';
import type { Pane } from '../panes/pane.ts';
import type { TerminalLocator } from './by-terminal.ts';
import type { RunningAgents } from './running-agents.ts';

/** A viewer records itself a moment before it has the worker on screen. */
const GATHER_MS = 100;

/** Finds the panes that show a background worker, also those that attach to it later and send no event of their own. */
export class ViewerLocator {
  readonly #byTerminal: TerminalLocator;
  readonly #running: RunningAgents;
  /** For each worker's pid, the function that ends the watch for its viewers. */
  readonly #watches = new Map<number, () => void>();

  constructor(byTerminal: TerminalLocator, running: RunningAgents) {
    this.#byTerminal = byTerminal;
    this.#running = running;
  }

  /** The event once for each pane that shows its worker, as if the process in that pane had sent it. */
  async find(event: AgentEvent, worker: BackgroundWorker): Promise<{ pane: Pane; event: AgentEvent }[]> {
    if (!this.#watches.has(event.sender.pid)) this.#watch(event.sender, worker);
    return (await this.#viewersOf(worker)).map(({ pane, sender }) => ({ pane, event: { ...event, sender } }));
  }

  #watch(process: ProcessInfo, worker: BackgroundWorker): void {
    const stopEarlier = this.#watches.get(process.pid);
    this.#watches.delete(process.pid);
    if (isRunning(process)) {
      let timer: NodeJS.Timeout | undefined;
      const changed = (): void =>
        void (timer ??= setTimeout(() => void this.#adoptViewers(process, worker), GATHER_MS));
      this.#watches.set(process.pid, onFileChanges(worker.files, changed));
    }
    stopEarlier?.();
  }

  /** Lists each viewer as an agent. Its witness then tells which conversation it shows. */
  async #adoptViewers(process: ProcessInfo, worker: BackgroundWorker): Promise<void> {
    this.#watch(process, worker);
    for (const { pane } of await this.#viewersOf(worker)) await this.#running.baseline(pane.server, [pane.info]);
  }

  async #viewersOf(worker: BackgroundWorker): Promise<{ pane: Pane; sender: ProcessInfo }[]> {
    const pids = worker.viewers();
    if (!pids.every((pid) => processes.inspect(pid))) await processes.refresh();
    const viewers = pids.flatMap((pid) => processes.inspect(pid) ?? []);
    const found = await Promise.all(
      viewers.map(async (sender) => {
        const pane = await this.#byTerminal.find(sender, {}).catch(() => '');
        return typeof pane === 'string' ? [] : [{ pane, sender }];
      }),
    );
    return found.flat();
  }
}
