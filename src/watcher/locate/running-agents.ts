import { identifyRunning } from '../../conversation/identify.ts';
import type { PaneInfo } from '../../multiplexers/types.ts';
import type { Settings } from '../../settings/schema.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { isRunning, processes } from '../../system/processes.ts';
import { conversationKey } from '../panes/keys.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { ServerLink } from '../servers/link.ts';
import type { LiveSettings } from '../settings.ts';
import type { FarAgents } from './far-agents.ts';
import { agentOfProgram } from './programs.ts';
import { getsKeysFrom, seatsOf, terminalOf } from './seats.ts';

interface RunningAgent {
  info: PaneInfo;
  agent: string;
  process: ProcessInfo;
}

/** Lists the agents that were running before we looked, or whose hooks have never run. */
export class RunningAgents {
  readonly #panes: Panes;
  readonly #settings: LiveSettings;
  readonly #far: FarAgents;

  constructor(panes: Panes, settings: LiveSettings, far: FarAgents) {
    this.#far = far;
    this.#panes = panes;
    this.#settings = settings;
  }

  async discover(server: ServerLink): Promise<void> {
    const open = await server.multiplexer.panes();
    await this.baseline(server, open);
    // A title whose state was deleted would otherwise stay on show for good.
    for (const info of open) if (info.showsOurs) this.#panes.refresh(this.#panes.track(server, info));
  }

  async baseline(server: ServerLink, open: readonly PaneInfo[]): Promise<void> {
    this.#list(server, runningAgents(open, this.#settings.values));
    this.#list(server, await wrappedAgents(open, this.#settings.values));
    await this.#far.review(server, open);
  }

  #list(server: ServerLink, running: RunningAgent[]): void {
    for (const { info, agent, process } of running) {
      const pane = this.paneFor(server, info);
      if (pane.agentProcess) continue;
      const { pid, started } = process;
      const event = identifyRunning(pane.naming, agent, conversationKey(agent, pid, started));
      this.#panes.dispatch(pane, event, { pid, started, provisional: true, cwd: pane.info.cwd });
    }
  }

  /** One server may listen on several sockets, so an agent's pane may be known already under another of them. */
  paneFor(server: ServerLink, info: PaneInfo): Pane {
    const known = info.tty ? this.#panes.onTerminal(info.tty) : undefined;
    const hasAgent = known?.info.id === info.id && known.agentProcess && isRunning(known.agentProcess);
    return hasAgent ? known : this.#panes.track(server, info);
  }
}

/** The agents that have the terminals of these panes now, judged by their command lines. */
export function runningAgents(panes: readonly PaneInfo[], settings: Settings): RunningAgent[] {
  const byTerminal = new Map(panes.map((info) => [info.tty, info]));
  return processes.inForeground().flatMap((process) => {
    const info = byTerminal.get(process.tty);
    const agent = info && agentOfProgram(process.argv, settings);
    if (!info || !agent || terminalOf(process) !== info.tty) return [];
    byTerminal.delete(process.tty);
    return [{ info, agent, process }];
  });
}

/** The same for the agents in the terminals of editors and wrappers. */
async function wrappedAgents(panes: readonly PaneInfo[], settings: Settings): Promise<RunningAgent[]> {
  const byTerminal = new Map(panes.map((info) => [info.tty, info]));
  const found = processes.inForeground().map(async (process) => {
    const agent = agentOfProgram(process.argv, settings);
    if (!agent || byTerminal.has(terminalOf(process))) return [];
    const seat = [...seatsOf(process)].find(({ tty }) => byTerminal.has(tty));
    const info = seat && byTerminal.get(seat.tty);
    return info && (await getsKeysFrom(seat)) ? [{ info, agent, process }] : [];
  });
  return (await Promise.all(found)).flat();
}
