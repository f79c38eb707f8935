import type { AgentSession } from '../agents/types.ts';
import type { Environment } from '../system/environment.ts';

export interface Task {
  /** Both are redacted and cleaned already. */
  prompt?: string;
  screen?: string;
  /** The title to improve on. */
  currentTitle?: string;
  /** The agent whose conversation this is. */
  owner?: Owner;
  /** For an explicit provider, where no owner's environment can be read. */
  env: Environment;
}

export interface Owner {
  agent: string;
  /** Undefined when its process cannot be read. */
  session?: AgentSession;
  /** The latest title that the agent derived and sent by itself. */
  reportedTitle(): string | undefined;
}

export interface Generated {
  text: string;
  /** `draft` where `auto` had no model that it may ask. */
  source: 'generated' | 'draft';
  provider: string;
}

export interface ProviderOutput {
  /** Undefined when a signal ended it. */
  exitCode: number | undefined;
  stdout: string;
  stderr: string;
}
