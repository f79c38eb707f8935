import { agents } from './index.ts';

export interface AgentEntry {
  name: string;
  label: string;
  commands: readonly string[];
  canProvide: boolean;
}

/** Plain data, which the build puts in place of this file, so that reading a setting loads no adapter. */
export const catalog: readonly AgentEntry[] = agents.map(({ name, label, commands, oneShot }) => ({
  name,
  label,
  commands,
  canProvide: oneShot !== undefined,
}));
