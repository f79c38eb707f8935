import { basename } from 'node:path';
import { agents } from '../agents/index.ts';
import type { PaneInfo } from '../multiplexers/types.ts';
import { processes, type ProcessInfo } from '../processes.ts';
import type { Settings } from '../settings/schema.ts';

const INTERPRETER = /^(node|nodejs|bun|deno|python[\d.]*|(ba|da|z)?sh)$/i;

export interface RunningAgent {
  pane: PaneInfo;
  agent: string;
  process: ProcessInfo;
}

/** The agents that have the terminals of these panes now, judged by their command lines. */
export function runningAgents(panes: readonly PaneInfo[], settings: Settings): RunningAgent[] {
  const byTerminal = new Map(panes.map((pane) => [pane.tty, pane]));
  return processes.inForeground().flatMap((process) => {
    const pane = byTerminal.get(process.tty);
    const agent = pane && agentOfProgram(programOf(process.argv), settings);
    if (!pane || !agent) return [];
    byTerminal.delete(process.tty);
    return [{ pane, agent, process }];
  });
}

export function agentOfProgram(program: string, settings: Settings): string | undefined {
  const name = agents.find(({ commands }) => commands.includes(program))?.name;
  if (name) return settings[`agents.${name}.hooks`] ? name : undefined;
  return settings.agentCommands.includes(program) ? program : undefined;
}

function programOf([first = '', ...rest]: readonly string[]): string {
  const script = INTERPRETER.test(basename(first)) ? rest.find((argument) => !argument.startsWith('-')) : first;
  return basename(script ?? '').replace(/\.([cm]?js|py|exe)$/, '');
}
