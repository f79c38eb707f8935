import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { agentNamed } from '../../agents/index.ts';
import type { Signal } from '../../agents/types.ts';
import { identifyLaunch, isNested } from '../../conversation/identify.ts';
import { launchEnvironments } from '../../system/lent-environments.ts';
import { managedPaths } from '../../system/paths.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { processes } from '../../system/processes.ts';
import { mayHavePrintedSince } from '../../system/terminal.ts';
import { isShell, programOf, wordsOf } from '../../text/command-line.ts';
import { saysSomething } from '../../title/prompt/says-something.ts';
import { hasHooks, startsQuietly } from '../locate/quiet-starts.ts';
import type { RunningAgents } from '../locate/running-agents.ts';
import { descendsInPane } from '../locate/seats.ts';
import { conversationKey } from '../panes/keys.ts';
import type { PaneOutput } from '../panes/output.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { AgentEvent } from './agent-event.ts';

const FIRST_POLL_MS = 20;
const SLOWEST_POLL_MS = 1000;
/** Long enough for a wrapper to start the real program, and for `--version` to finish. */
const SETTLING_MS = 1000;
const LONGEST_START_MS = 60_000;
const LONGEST_QUEUE_MS = 60 * 60_000;

/** Follows the programs that a shell or a profile reports as launched, where they have no hooks of their own. */
export class Launches {
  readonly #panes: Panes;
  readonly #output: PaneOutput;
  readonly #running: RunningAgents;
  readonly #pending = new WeakMap<Pane, AgentEvent>();

  constructor(panes: Panes, output: PaneOutput, running: RunningAgents) {
    this.#running = running;
    this.#panes = panes;
    this.#output = output;
  }

  async follow(pane: Pane, launch: AgentEvent, { prompt, queued }: Signal & { type: 'launch' }): Promise<void> {
    if (isFromInsideAgent(pane, launch)) return;
    const { agent, at, cwd = '' } = launch;
    pane.server.multiplexer.notePaneTitle?.(pane.info.id).catch(() => undefined);
    const atLaunch = queued ? undefined : this.#output.snapshotAtLaunch(pane, agent);
    const launched = await this.#processOf(pane, launch);
    if (!launched) return;
    const before = pane.agentProcess;
    const earlier = atLaunch ?? this.#output.snapshotAtLaunch(pane, agent);
    await earlier;
    // The agent's own start may have come meanwhile.
    if (pane.agentProcess && pane.agentProcess !== before) return;

    const { pid, started } = launched;
    const task = prompt && saysSomething(prompt) ? prompt : undefined;
    const id = conversationKey(agent, pid, started);
    this.#output.processBegan(pane, pid, earlier);
    for (const event of identifyLaunch(pane.naming, { agent, id, at, prompt: task })) {
      this.#panes.dispatch(pane, event, { pid, started, provisional: true, cwd });
    }
  }

  /** The shell's prompt is back. That ends no agent, as it also returns after Ctrl-Z. */
  cancel(pane: Pane, exit: AgentEvent): void {
    if (!isFromInsideAgent(pane, exit)) this.#pending.delete(pane);
  }

  /**
   * Waits for the process, as a shell reports a launch before the program exists. Undefined where the program never
   * started, was uninstalled, or reports by itself.
   */
  async #processOf(pane: Pane, launch: AgentEvent): Promise<ProcessInfo | undefined> {
    this.#pending.set(pane, launch);
    const began = performance.now();
    const adapter = agentNamed(launch.agent);
    if (adapter && existsSync(join(managedPaths().leftOut, adapter.name))) return undefined;
    for (let pause = FIRST_POLL_MS; this.#pending.get(pane) === launch; pause = Math.min(pause * 2, SLOWEST_POLL_MS)) {
      const waited = performance.now() - began;
      // A queued agent may be long in coming, and prints when it does.
      if (waited < LONGEST_START_MS || mayHavePrintedSince(launch.sender.tty, Date.now())) await processes.refresh();
      if (this.#pending.get(pane) !== launch) break;
      const sender = processes.inspect(launch.sender.pid);
      const known = pane.agentProcess && processes.inspect(pane.agentProcess.pid);
      if (
        !sender ||
        waited > (isQueued(launch) ? LONGEST_QUEUE_MS : LONGEST_START_MS) ||
        (known && known.group === known.foreground)
      )
        break;

      const settled = waited >= SETTLING_MS;
      // A suspended agent keeps the pane until the new program has run for a moment.
      const found = known && !settled ? undefined : find(launch, sender, settled);
      const shell = launchEnvironments.get(sender);
      if (found && shell) launchEnvironments.set(found, shell);
      if (found && startsQuietly(launch.agent, found)) await this.#running.baseline(pane.server, [pane.info]);
      if (found) return adapter && hasHooks(adapter, found) ? undefined : found;
      await delay(pause, undefined, { ref: false });
    }
    return undefined;
  }
}

function isFromInsideAgent(pane: Pane, { agent, sender }: AgentEvent): boolean {
  return isNested(
    pane,
    agent,
    pane.agentProcess !== null && descendsInPane(pane.info.tty, sender, pane.agentProcess.pid),
  );
}

function isQueued({ signal }: AgentEvent): boolean {
  return signal.type === 'launch' && signal.queued === true;
}

function find(launch: AgentEvent, sender: ProcessInfo, settled: boolean): ProcessInfo | undefined {
  const { agent } = launch;
  const names = agentNamed(agent)?.commands;
  const leader = processes.inspect(sender.foreground);
  const job = (): ProcessInfo[] => processes.inForeground().filter(({ tty }) => tty === sender.tty);
  if (names) {
    // The provider takes this process's environment, which a wrapper's may differ from.
    const isAgent = ({ argv }: ProcessInfo): boolean => names.includes(programOf(argv)) && (settled || !isShell(argv));
    const direct = [sender, leader].find((process) => process && !isShell(process.argv) && isAgent(process));
    if (direct) return direct;
    const matches = job().filter(isAgent);
    return matches.find(({ pid }) => !matches.some(({ parent }) => parent === pid));
  }
  // The first command of a pipeline may have ended already.
  const candidates = leader ? [sender, leader] : job();
  const named = candidates.find(({ argv }) =>
    wordsOf(argv).some((word) => word === agent || word.startsWith(`${agent}-`)),
  );
  // A wrapper may have turned into a program of any name.
  return named ?? (settled && !isQueued(launch) ? candidates.at(-1) : undefined);
}
