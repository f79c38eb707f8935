import { amp } from './amp.ts';
import { claude } from './claude.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini/index.ts';
import { opencode } from './opencode.ts';
import { pi } from './pi.ts';
import { qwen } from './qwen/index.ts';
import type { Agent } from './types.ts';

export const agents: readonly Agent[] = [claude, codex, opencode, pi, amp, gemini, copilot, qwen, cursor];

export function agentNamed(name: string | undefined): Agent | undefined {
  return agents.find((agent) => agent.name === name);
}

export function agentWithCommand(program: string): Agent | undefined {
  return agents.find(({ commands }) => commands.includes(program));
}
