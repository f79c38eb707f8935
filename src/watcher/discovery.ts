import { basename } from 'node:path';
import { agentWithCommand } from '../agents/index.ts';
import type { PaneInfo } from '../multiplexers/types.ts';
import { processes, type ProcessInfo } from '../processes.ts';
import type { Settings } from '../settings/schema.ts';

const INTERPRETER = /^(node|nodejs|bun|deno|python[\d.]*)$/i;
const LEADING_WORDS = 8;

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

function agentOfProgram(program: string, settings: Settings): string | undefined {
  const name = agentWithCommand(program)?.name;
  if (name) return settings[`agents.${name}.hooks`] ? name : undefined;
  return settings.agentCommands.includes(program) ? program : undefined;
}

/** The name of the program, or of the script that an interpreter runs. */
export function programOf([first = '', ...rest]: readonly string[]): string {
  const isInterpreter = isShell([first]) || INTERPRETER.test(basename(first));
  return nameOf((isInterpreter ? rest.find((argument) => !argument.startsWith('-')) : first) ?? '');
}

/** The names that a command line starts with, such as `uvx` and `aider-chat`. */
export function wordsOf(argv: readonly string[]): string[] {
  return argv.join(' ').split(' ', LEADING_WORDS).map(nameOf);
}

export function isShell([first = '']: readonly string[]): boolean {
  return /^-?(ba|da|z|fi)?sh$/.test(basename(first));
}

function nameOf(path: string): string {
  return basename(path).replace(/\.([cm]?js|py|sh|exe)$|(?<=.)@.*/, '');
}
