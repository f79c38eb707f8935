import { agentBehindAlias, agentWithCommand } from '../../agents/index.ts';
import { identifyRunning } from '../../conversation/identify.ts';
import type { PaneInfo } from '../../multiplexers/types.ts';
import type { Settings } from '../../settings/schema.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { isRunning, processes } from '../../system/processes.ts';
import { programOf, programPathOf } from '../../text/command-line.ts';
import { conversationKey } from '../panes/keys.ts';
import type { Pane } from '../panes/pane.ts';
import { Panes } from '../panes/panes.ts';
import { ServerLink } from '../servers/link.ts';
import { LiveSettings } from '../settings.ts';

interface RunningAgent {
  info: PaneInfo;
  agent: string;
  process: ProcessInfo;
}

/** Lists the agents that were running before we looked, or whose hooks have never run. */
export class RunningAgents {
  readonly #panes: Panes;
  readonly #settings: LiveSettings;

  constructor(panes: Panes, settings: LiveSettings) {
    this.#panes = panes;
    this.#settings = settings;
  }

  async discover(server: ServerLink): Promise<void> {
    const open = await server.multiplexer.panes();
    this.baseline(server, open);
    // A title whose state was deleted would otherwise stay on show for good.
    for (const info of open) if (info.showsOurs) this.#panes.refresh(this.#panes.track(server, info));
  }

  baseline(server: ServerLink, open: readonly PaneInfo[]): void {
    for (const { info, agent, process } of runningAgents(open, this.#settings.values)) {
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
    if (!info || !agent) return [];
    byTerminal.delete(process.tty);
    return [{ info, agent, process }];
  });
}

function agentOfProgram(argv: readonly string[], settings: Settings): string | undefined {
  const program = programOf(argv);
  const name = (agentWithCommand(program) ?? agentBehindAlias(programPathOf(argv)))?.name;
  if (name) return settings[`agents.${name}.hooks`] ? name : undefined;
  return settings.agentCommands.includes(program) ? program : undefined;
}
