import { ANY_MULTIPLEXER, isInPane } from '../../multiplexers/catalog.ts';
import type { Environment } from '../../system/environment.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { ancestorsOf, isRunning, pidExists, processes } from '../../system/processes.ts';
import { hasProc } from '../../system/system-root.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { Candidate, ServerRegistry } from '../servers/registry.ts';

/**
 * Finds a process's pane by its terminal. Variables only say where to look: they also reach daemons, inner terminals
 * and other multiplexers, where the user is not typing in the pane that they name.
 */
export class TerminalLocator {
  readonly #panes: Panes;
  readonly #servers: ServerRegistry;

  constructor(panes: Panes, servers: ServerRegistry) {
    this.#panes = panes;
    this.#servers = servers;
  }

  /** The pane, if it is known without asking a multiplexer. A terminal's name is reused only after its pane has closed. */
  known(sender: ProcessInfo): Pane | undefined {
    const pane = this.#panes.onTerminal(sender.tty);
    if (!sender.tty || !pane) return undefined;
    if (pane.agentProcess?.pid === sender.pid && isRunning(pane.agentProcess)) return pane;
    return pane.info.pid && processes.inspect(pane.info.pid)?.tty === sender.tty ? pane : undefined;
  }

  /** The pane, or why there is none. */
  async find(sender: ProcessInfo, env: Environment): Promise<Pane | string> {
    if (!sender.tty) return 'it has no terminal, as with a background or headless run';
    const known = this.known(sender);
    if (known) return known;

    let reason = `it does not run in ${ANY_MULTIPLEXER}`;
    for await (const { server, paneId, isGuess } of this.#candidates(sender, env)) {
      if (!isGuess)
        reason = `its terminal is no pane of ${server.address.kind}; it may run inside an editor or another wrapper`;
      const { multiplexer } = server;
      const named = paneId ? await multiplexer.pane(paneId).catch(() => undefined) : undefined;
      const info =
        named?.tty === sender.tty ? named : (await multiplexer.panes()).find(({ tty }) => tty === sender.tty);
      if (!info) continue;
      const pid = info.pid ?? firstOnTerminal(sender);
      return pidExists(pid) ? this.#panes.track(server, { ...info, pid }) : 'its pane has closed';
    }
    return reason;
  }

  async *#candidates(sender: ProcessInfo, env: Environment): AsyncGenerator<Candidate & { isGuess?: boolean }> {
    // Some versions of agents hide the variables from their hooks.
    const variables = { ...processes.environment(sender.pid), ...env };
    yield* this.#servers.namedBy(variables);
    // Without `/proc` the hooks are all that we have, and a viewer or a client runs none. So every server is asked.
    if (hasProc || isInPane(variables)) return;
    for await (const server of this.#servers.reachable()) yield { server, isGuess: true };
  }
}

function firstOnTerminal(sender: ProcessInfo): number {
  let first = sender.pid;
  for (const { pid, tty } of ancestorsOf(sender)) {
    if (tty !== sender.tty) break;
    first = pid;
  }
  return first;
}
