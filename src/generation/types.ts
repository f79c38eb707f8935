import type { AgentSession } from '../agents/types.ts';
import type { Environment } from '../system/environment.ts';

export interface Task {
  /** The prompts and the screen are redacted and cleaned already. */
  prompt?: string;
  /** What the user typed since, oldest first. */
  latestPrompts?: string[];
  screen?: string;
  /** The title to improve on. */
  currentTitle?: string;
  /** The agent whose conversation this is. */
  owner?: Owner;
  /** The environment that a provider named in the settings gets when the owner's cannot be read. */
  env: Environment;
}

export interface Owner {
  agent: string;
  /** Undefined when its process cannot be read. */
  session?: AgentSession;
  /** Set where it runs on another machine or in a container, or in a sandbox with other files or another network. */
  place?: 'far' | 'sandbox';
  /** The latest title that the agent derived and sent by itself. */
  reportedTitle(): string | undefined;
}

export interface Generated {
  text: string;
  /** It is `draft` when `auto` was not allowed to ask any model. */
  source: 'generated' | 'draft';
  provider: string;
  /** Why `auto` could not ask the conversation's own agent. */
  obstacle?: string;
}

export interface ProviderOutput {
  /** Undefined when a signal ended it. */
  exitCode: number | undefined;
  stdout: string;
  stderr: string;
}
