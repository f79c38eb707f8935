import { amp } from './amp.ts';
import { claude } from './claude.ts';
import { opencode } from './opencode.ts';
import { pi } from './pi.ts';
import type { Agent } from './types.ts';

export const agents: readonly Agent[] = [claude, opencode, pi, amp];

export function agentNamed(name: string | undefined): Agent | undefined {
  return agents.find((agent) => agent.name === name);
}

export function agentWithCommand(program: string): Agent | undefined {
  return agents.find(({ commands }) => commands.includes(program));
}
