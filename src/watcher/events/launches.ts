import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { agentNamed } from '../../agents/index.ts';
import type { Agent } from '../../agents/types.ts';
import { readText } from '../../system/files.ts';
import { managedPaths } from '../../system/paths.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { processes } from '../../system/processes.ts';
import { isShell, programOf, wordsOf } from '../../text/command-line.ts';
import type { Pane } from '../panes/pane.ts';
import type { AgentEvent } from './agent-event.ts';

const FIRST_POLL_MS = 20;
const SLOWEST_POLL_MS = 1000;
/** Long enough for a wrapper to start the real program, and for `--version` to finish. */
const SETTLING_MS = 1000;
const LONGEST_START_MS = 60_000;
const LONGEST_QUEUE_MS = 60 * 60_000;

/** A shell reports a launch before the program exists, and it may never start. This waits for its process. */
export class Launches {
  readonly #pending = new WeakMap<Pane, AgentEvent>();

  /** Undefined where there is nothing to do: the program is gone, was uninstalled, or reports by itself. */
  async processOf(pane: Pane, launch: AgentEvent): Promise<ProcessInfo | undefined> {
    this.#pending.set(pane, launch);
    const began = Date.now();
    const adapter = agentNamed(launch.agent);
    if (adapter && existsSync(join(managedPaths().leftOut, adapter.name))) return undefined;
    for (let pause = FIRST_POLL_MS; this.#pending.get(pane) === launch; pause = Math.min(pause * 2, SLOWEST_POLL_MS)) {
      const sender = processes.inspect(launch.sender.pid);
      const waited = Date.now() - began;
      const known = pane.agentProcess && processes.inspect(pane.agentProcess.pid);
      if (
        !sender ||
        waited > (isQueued(launch) ? LONGEST_QUEUE_MS : LONGEST_START_MS) ||
        (known && known.group === known.foreground)
      )
        break;

      const settled = waited >= SETTLING_MS;
      // A suspended agent is not given up for a command that is over at once.
      const found = known && !settled ? undefined : find(launch, sender, settled);
      if (found) return adapter && hasHooks(adapter, found) ? undefined : found;
      await delay(pause, undefined, { ref: false });
    }
    return undefined;
  }

  cancel(pane: Pane): void {
    this.#pending.delete(pane);
  }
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

function hasHooks(agent: Agent, { pid }: ProcessInfo): boolean {
  const env = processes.environment(pid) ?? process.env;
  const sites = agent.hookSites({ env, hook: managedPaths().hook });
  return sites.some(({ file }) => readText(file).includes('alera-titles'));
}
