import { agentNamed, agents } from '../../agents/index.ts';
import { isInstalled } from '../../agents/shared/installed.ts';
import type { Agent } from '../../agents/types.ts';
import { onFileChanges } from '../../system/file-changes.ts';
import { managedPaths } from '../../system/paths.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { locatingVariables, processes } from '../../system/processes.ts';
import { programOf } from '../../text/command-line.ts';
import type { Log } from '../log.ts';
import type { Liveness } from '../panes/liveness.ts';
import type { TerminalLocator } from './by-terminal.ts';
import type { RunningAgents } from './running-agents.ts';

const GATHER_MS = 100;

/** Finds the agents that send no hook at their start, by the files that they write then. No shell hook is needed. */
export class QuietStarts {
  readonly #liveness: Liveness;
  readonly #byTerminal: TerminalLocator;
  readonly #running: RunningAgents;
  readonly #log: Log;

  constructor(liveness: Liveness, byTerminal: TerminalLocator, running: RunningAgents, log: Log) {
    this.#liveness = liveness;
    this.#byTerminal = byTerminal;
    this.#running = running;
    this.#log = log;
  }

  watch(): void {
    for (const agent of agents) if (agent.quietStart) this.#watch(agent, agent.quietStart.traces(process.env));
  }

  #watch(agent: Agent, traces: string[]): void {
    let timer: NodeJS.Timeout | undefined;
    const look = (): void => {
      this.#watch(agent, traces);
      stop();
      this.#adoptAll(agent).catch(this.#log.failed(`look for a new ${agent.name}`));
    };
    const stop = onFileChanges(traces, () => void (timer ??= setTimeout(look, GATHER_MS)));
  }

  async #adoptAll({ name, commands }: Agent): Promise<void> {
    await processes.refresh();
    for (const found of processes.inForeground()) {
      if (!commands.includes(programOf(found.argv))) continue;
      const known = this.#byTerminal.known(found);
      if (known) this.#liveness.releaseIfDead(known);
      if (known?.agentProcess || !startsQuietly(name, found)) continue;
      const pane = await this.#byTerminal.find(found, {});
      if (typeof pane !== 'string') await this.#running.baseline(pane.server, [pane.info]);
    }
  }
}

/** Without our hooks an agent is titled from its screen, which listing it as already running would prevent. */
export function startsQuietly(name: string, found: ProcessInfo): boolean {
  const agent = agentNamed(name);
  return agent?.quietStart?.appliesTo(found.argv) === true && hasHooks(agent, found);
}

export function hasHooks(agent: Agent, { pid }: ProcessInfo): boolean {
  const env = locatingVariables(pid) ?? process.env;
  return isInstalled(agent.hookSites({ env, hook: managedPaths().hook }));
}
