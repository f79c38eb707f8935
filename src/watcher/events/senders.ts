import { agentNamed } from '../../agents/index.ts';
import { UserError } from '../../errors.ts';
import { ByProcess } from '../../system/by-process.ts';
import type { Environment } from '../../system/environment.ts';
import { lookAtOpenFiles } from '../../system/open-files.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { pidExists, processes } from '../../system/processes.ts';
import { retrying } from '../../system/retry.ts';
import { hasProc } from '../../system/system-root.ts';
import type { Panes } from '../panes/panes.ts';
import type { ServerRegistry } from '../servers/registry.ts';
import { agentEventFrom, isFromShell, senderOf, type AgentEvent } from './agent-event.ts';
import type { Envelope } from './envelope.ts';
import type { Loans } from './loans.ts';

/** An event waits this long for `ps` to work again. */
const LONGEST_OUTAGE_MS = 120_000;

type Route = (event: AgentEvent | undefined) => Promise<void>;

/**
 * Ties each event to the process that sent it. Without `/proc` that takes a `ps`, which is too dear for every tool
 * call. So an event waits for one only if it may say something new about the processes.
 */
export class Senders {
  readonly #panes: Panes;
  readonly #servers: ServerRegistry;
  readonly #loans: Loans;
  /** The callers that have been looked at since they began to run an agent. */
  readonly #met = new ByProcess<true>();
  /** By caller, the last of its events that waits. */
  readonly #waiting = new Map<number, Promise<unknown>>();
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(panes: Panes, servers: ServerRegistry, loans: Loans) {
    this.#panes = panes;
    this.#servers = servers;
    this.#loans = loans;
  }

  /** Calls `route` in the order of each caller's events. It passes undefined where there is nothing to apply. */
  identify(envelope: Envelope, route: Route): Promise<void> {
    if (hasProc) {
      // A hook in a sandbox that hides `/proc` offers its environment too, and its helper waits until that is read.
      void this.#loans.collect(envelope);
      return route(eventFrom(envelope, senderOf(envelope)));
    }
    const caller = processes.inspect(envelope.caller);
    if (!envelope.helper && !this.#waiting.has(envelope.caller) && this.#met.get(caller)) {
      const event = eventFrom(envelope, senderOf(envelope));
      if (!event || this.#isRoutine(event)) return route(event);
    }
    return this.#afterLook(envelope, route);
  }

  /** Any other start or prompt may come from an agent that has been brought to the foreground, or has a reused pid. */
  #isRoutine({ sender, signal, child, shared }: AgentEvent): boolean {
    if (signal.type === 'activity' || child || shared) return true;
    return this.#panes.onTerminal(sender.tty)?.agentProcess?.pid === sender.pid;
  }

  /** Whether its hooks have reached a pane before, also under an earlier watcher. */
  #isFollowed({ pid, started, tty }: ProcessInfo): boolean {
    const known = this.#panes.onTerminal(tty)?.agentProcess;
    return known?.pid === pid && known.started === started && !known.provisional;
  }

  #afterLook(envelope: Envelope, route: Route): Promise<void> {
    const { caller } = envelope;
    const looked = this.#look(envelope);
    looked.catch(() => undefined);
    // The route's promise is wrapped, so that the next event waits only until this one is in its lane.
    const turn = this.#lastTurn.then(() => looked).then((event) => ({ handled: route(event) }));
    const passed: Promise<unknown> = turn
      .catch(() => undefined)
      .then(() => this.#waiting.get(caller) === passed && this.#waiting.delete(caller));
    this.#lastTurn = passed;
    this.#waiting.set(caller, passed);
    return turn.then(({ handled }) => handled);
  }

  async #look(envelope: Envelope): Promise<AgentEvent | undefined> {
    const { agent, caller: pid, job, helper } = envelope;
    const isAgent = agentNamed(agent) !== undefined && !isFromShell(envelope);
    const listed = processes.inspect(pid);
    const isNew = !this.#met.get(listed) && !(listed && this.#isFollowed(listed));
    const files = isAgent && isNew && pidExists(pid) ? lookAtOpenFiles(pid) : undefined;
    await listProcesses(envelope);
    // The helper runs in the caller's job, and lasts until its pipe is read.
    const group = job && job === helper ? processes.inspect(job)?.group : job;
    const caller = processes.inspect(pid);
    const sender = senderOf({ ...envelope, job: group });
    const [env] = await Promise.all([this.#loans.collect(envelope), files]);
    if (isAgent && sender && sender.pid !== pid) await lookAtOpenFiles(sender.pid);

    const event = eventFrom(envelope, sender);
    this.#met.dropEnded();
    if (caller && !isFromShell(envelope)) this.#met.set(caller, true);
    // A script that has ended may have changed the variables, and nothing shows that it was only a `sh -c`.
    // An agent that runs another's hooks may give those less than its own.
    const isExact = !isAgent || (caller !== undefined && event?.agent === agent);
    if (event) this.#remember(event, envelope, isExact ? env : undefined);
    return event;
  }

  #remember(event: AgentEvent, envelope: Envelope, env: Environment | undefined): void {
    this.#loans.keep(event, envelope, env);
    // The panes of a server's or a worker's users are found by their terminals alone, so their server must be known.
    if (event.shared || event.worker) Array.from(this.#servers.namedBy({ ...env, ...event.env }));
  }
}

/** An agent that has exited since has nothing left to name. */
function eventFrom(envelope: Envelope, sender: ProcessInfo | undefined): AgentEvent | undefined {
  return sender && agentEventFrom(envelope, sender);
}

function listProcesses({ caller, helper, writtenAt }: Envelope): Promise<void> {
  const began = performance.now();
  return retrying(
    async () => {
      if (!(await processes.refresh(writtenAt))) throw new UserError('`ps` does not answer');
    },
    () => performance.now() - began < LONGEST_OUTAGE_MS && [caller, helper].some((pid) => pid && pidExists(pid)),
  );
}
