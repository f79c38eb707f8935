import { claude } from './claude.ts';
import type { Agent } from './types.ts';

export const agents: readonly Agent[] = [claude];

export function agentNamed(name: string | undefined): Agent | undefined {
  return agents.find((agent) => agent.name === name);
}
