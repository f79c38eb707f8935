import { ANY_MULTIPLEXER, isInPane } from '../../multiplexers/catalog.ts';
import { ByProcess } from '../../system/by-process.ts';
import type { Environment } from '../../system/environment.ts';
import { lookAtOpenFiles } from '../../system/open-files.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { ancestorsOf, pidExists, processes } from '../../system/processes.ts';
import { hasProc } from '../../system/system-root.ts';
import { hasAgent, type Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { Candidate, ServerRegistry } from '../servers/registry.ts';
import { getsKeysFrom, seatsOf, terminalOf, type Seat } from './seats.ts';

const NO_TERMINAL = 'it has no terminal, as with a background or headless run';

/**
 * Finds a process's pane by its terminal, or by that of the editor, wrapper or sandbox around it. Variables only say
 * where to look: they also reach daemons, terminal windows and other multiplexers, where the user is not typing in the
 * pane that they name.
 */
export class TerminalLocator {
  readonly #panes: Panes;
  readonly #servers: ServerRegistry;
  /** The processes that were found in a pane although its terminal is not theirs. */
  readonly #wrapped = new ByProcess<Pane>();

  constructor(panes: Panes, servers: ServerRegistry) {
    this.#panes = panes;
    this.#servers = servers;
  }

  /** The pane, if it is known without asking a multiplexer. */
  known(sender: ProcessInfo): Pane | undefined {
    const onTerminal = this.#panes.onTerminal(sender.tty);
    // Nearly every event is from a pane's own agent, which needs no further look at the processes.
    if (onTerminal && hasAgent(onTerminal, sender)) return onTerminal;
    const pane = this.#followedOn(terminalOf(sender), sender) ?? this.#around(sender);
    return pane && this.#panes.get(pane.id) === pane ? pane : undefined;
  }

  /** The pane, or why there is none. */
  async find(sender: ProcessInfo, env: Environment): Promise<Pane | string> {
    const known = this.known(sender);
    if (known) return known;

    if (!sender.tty) await lookAtOpenFiles(sender.pid);
    let reason = NO_TERMINAL;
    for (const seat of seatsOf(sender)) {
      const pane = this.#followedOn(seat.tty, seat.holder) ?? (await this.#ask(seat, env));
      if (typeof pane === 'string') {
        reason = pane;
        continue;
      }
      if (!(await getsKeysFrom(seat))) return 'it runs in a terminal window that was opened from a pane';
      if (seat.holder !== sender) this.#remember(sender, pane);
      return pane;
    }
    return reason;
  }

  /** A terminal's name is reused only after its pane has closed. */
  #followedOn(tty: string, holder: ProcessInfo): Pane | undefined {
    const pane = tty ? this.#panes.onTerminal(tty) : undefined;
    if (pane && hasAgent(pane, holder)) return pane;
    return pane?.info.pid && processes.inspect(pane.info.pid)?.tty === tty ? pane : undefined;
  }

  #around(sender: ProcessInfo): Pane | undefined {
    return this.#wrapped.get(sender) ?? this.#panes.all().find((pane) => hasAgent(pane, sender));
  }

  #remember(sender: ProcessInfo, pane: Pane): void {
    this.#wrapped.dropEnded();
    this.#wrapped.set(sender, pane);
  }

  async #ask({ tty, holder }: Seat, env: Environment): Promise<Pane | string> {
    let reason = `it does not run in ${ANY_MULTIPLEXER}`;
    for await (const { server, paneId, isGuess } of this.#candidates(holder, env)) {
      if (!isGuess)
        reason = `its terminal is no pane of ${server.address.kind}, and no program in front in a pane holds it`;
      const { multiplexer } = server;
      const named = paneId ? await multiplexer.pane(paneId).catch(() => undefined) : undefined;
      const info = named?.tty === tty ? named : (await multiplexer.panes()).find((other) => other.tty === tty);
      if (!info) continue;
      const pid = info.pid ?? firstOnTerminal(holder);
      return pidExists(pid) ? this.#panes.track(server, { ...info, pid }) : 'its pane has closed';
    }
    return reason;
  }

  async *#candidates(sender: ProcessInfo, env: Environment): AsyncGenerator<Candidate & { isGuess?: boolean }> {
    // Some versions of agents hide the variables from their hooks, and a sandbox may clear them.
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
