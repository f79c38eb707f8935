import { existsSync, realpathSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';
import { amp } from './amp.ts';
import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini/index.ts';
import { hookless } from './hookless.ts';
import { opencode } from './opencode.ts';
import { pi } from './pi.ts';
import { qwen } from './qwen/index.ts';
import type { Agent, Program, ScreenHabits } from './types.ts';

export const agents: readonly Agent[] = [claude, codex, opencode, pi, amp, gemini, copilot, qwen, cursor];

export function agentNamed(name: string | undefined): Agent | undefined {
  return agents.find((agent) => agent.name === name);
}

export function agentWithCommand(program: string): Agent | undefined {
  return agents.find(({ commands }) => commands.includes(program));
}

/** The agent that a program file is an alias of. */
export function agentBehindAlias(path: string): Agent | undefined {
  const agent = agents.find(({ aliases }) => aliases?.includes(basename(path)));
  if (!agent || !isAbsolute(path) || !existsSync(path)) return undefined;
  return agent.commands.includes(basename(realpathSync(path))) ? agent : undefined;
}

const programs: readonly Program[] = [...agents, ...hookless];

export function programNamed(name: string | undefined): Program | undefined {
  return programs.find((program) => program.name === name);
}

/** For reading an agent's screen. All agents' habits apply, as one may be started under another name. */
export function screenStyleOf(agent: string | undefined): {
  commands: readonly string[];
  banner?: string;
  habits: ScreenHabits[];
} {
  const program = programNamed(agent);
  const commands = program?.commands ?? (agent ? [agent] : []);
  return { commands, banner: program?.screen?.banner, habits: programs.flatMap(({ screen }) => screen ?? []) };
}
