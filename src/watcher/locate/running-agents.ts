import { agentWithCommand } from '../../agents/index.ts';
import type { PaneInfo } from '../../multiplexers/types.ts';
import type { Settings } from '../../settings/schema.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { processes } from '../../system/processes.ts';
import { programOf } from '../../text/command-line.ts';

export interface RunningAgent {
  info: PaneInfo;
  agent: string;
  process: ProcessInfo;
}

/** The agents that have the terminals of these panes now, judged by their command lines. */
export function runningAgents(panes: readonly PaneInfo[], settings: Settings): RunningAgent[] {
  const byTerminal = new Map(panes.map((info) => [info.tty, info]));
  return processes.inForeground().flatMap((process) => {
    const info = byTerminal.get(process.tty);
    const agent = info && agentOfProgram(programOf(process.argv), settings);
    if (!info || !agent) return [];
    byTerminal.delete(process.tty);
    return [{ info, agent, process }];
  });
}

function agentOfProgram(program: string, settings: Settings): string | undefined {
  const name = agentWithCommand(program)?.name;
  if (name) return settings[`agents.${name}.hooks`] ? name : undefined;
  return settings.agentCommands.includes(program) ? program : undefined;
}
