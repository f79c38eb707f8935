import { basename } from 'node:path';
import type { Environment } from '../environment.ts';
import { ancestorsOf, isRunning, pidExists, processes, type ProcessInfo } from '../processes.ts';
import type { Envelope } from './envelope.ts';
import type { Servers } from './servers.ts';
import type { TrackedTab } from './tab.ts';
import type { Tabs } from './tabs.ts';

/** The process that an event came from, looking past a `sh -c` that only wraps the hook. */
export function senderOf({ caller, job }: Envelope): ProcessInfo | undefined {
  const sender = processes.inspect(caller) ?? (job ? processes.inspect(job) : undefined);
  if (!sender || !wrapsHook(sender)) return sender;
  return ancestorsOf(sender).next().value ?? sender;
}

/**
 * Finds a process's pane by its terminal. Variables only say where to look: they also reach daemons, inner terminals
 * and other multiplexers, where the user is not typing in the pane that they name.
 */
export class Placement {
  readonly #tabs: Tabs;
  readonly #servers: Servers;

  constructor(tabs: Tabs, servers: Servers) {
    this.#tabs = tabs;
    this.#servers = servers;
  }

  /** With no call to the multiplexer. A terminal's name is reused only after its pane has closed. */
  known(sender: ProcessInfo): TrackedTab | undefined {
    const tab = this.#tabs.onTerminal(sender.tty);
    if (!sender.tty || !tab) return undefined;
    if (tab.session?.pid === sender.pid && isRunning(tab.session)) return tab;
    return tab.pane.pid && processes.inspect(tab.pane.pid)?.tty === sender.tty ? tab : undefined;
  }

  /** The tab, or why there is none. */
  async find(sender: ProcessInfo, env: Environment): Promise<TrackedTab | string> {
    if (!sender.tty) return 'it has no terminal, as with a background or headless run';
    const known = this.known(sender);
    if (known) return known;

    let reason = 'it does not run in tmux or WezTerm';
    // Some versions of agents hide the variables from their hooks.
    for (const { server, paneId } of this.#servers.namedBy({ ...processes.environment(sender.pid), ...env })) {
      reason = `its terminal is no pane of ${server.address.kind}; it may run inside an editor or another wrapper`;
      const { multiplexer } = server;
      const named = paneId ? await multiplexer.pane(paneId).catch(() => undefined) : undefined;
      const pane =
        named?.tty === sender.tty ? named : (await multiplexer.panes()).find(({ tty }) => tty === sender.tty);
      if (!pane) continue;
      const pid = pane.pid ?? firstOnTerminal(sender);
      return pidExists(pid) ? this.#tabs.track(server, { ...pane, pid }) : 'its pane has closed';
    }
    return reason;
  }
}

function wrapsHook({ argv: [program = '', flag = '', ...line] }: ProcessInfo): boolean {
  const isShell = /^(ba|da|z|fi)?sh$/.test(basename(program));
  return isShell && /^-l?c$/.test(flag) && line.join(' ').includes('alera-titles/hook');
}

function firstOnTerminal(sender: ProcessInfo): number {
  let first = sender.pid;
  for (const { pid, tty } of ancestorsOf(sender)) {
    if (tty !== sender.tty) break;
    first = pid;
  }
  return first;
}
