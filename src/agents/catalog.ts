import { hookless } from './hookless.ts';
import { agents } from './index.ts';

export interface AgentEntry {
  name: string;
  label: string;
  commands: readonly string[];
  canProvide: boolean;
}

/** The facts about each agent that code outside the adapters needs, such as the settings schema and the build. */
export const catalog: readonly AgentEntry[] = agents.map(({ name, label, commands, oneShot }) => ({
  name,
  label,
  commands,
  canProvide: oneShot !== undefined,
}));

export const knownCommands: readonly string[] = [...agents, ...hookless].flatMap(({ commands }) => commands);
