import type { AgentState } from '../conversation/types.ts';
import type { Environment } from '../system/environment.ts';
/**
 * Reads what one agent process shows, from its own files or its terminal title. It is asked again after a hook, and
 * whenever one of those changes. It lives as long as the process, so it must not keep the process's environment.
 */
export interface Witness {
  /** The multiplexer is asked for the terminal title only where a witness says that it reads it. */
  readsTerminalTitle?: boolean;
  look(known: KnownToUs): Observation;
}

export interface WitnessedProcess {
  pid: number;
  argv: readonly string[];
  env: Environment;
  cwd: string;
}

export interface KnownToUs {
  /** The agent's id for the conversation that we take to be on screen. */
  id: string | undefined;
  transcript: string | undefined;
  state: AgentState;
  /** When that state, or else the conversation, began. */
  stateSince: number;
  /** The last title that the agent wrote, which is not the one that we wrote over it. */
  terminalTitle: string;
  /** No task is known for the conversation yet, so one is worth looking for. */
  needsTask: boolean;
  /** The other panes that run this agent, for traces that do not say whose they are. */
  otherPanes(): { tty: string; id: string | undefined; state: AgentState; terminalTitle: string }[];
}

/** Each field is left out where the agent gives no sign of it. Text is raw; the watcher redacts and cuts it. */
export interface Observation {
  /** The files and folders whose change is a reason to look again. They need not exist yet. */
  files: string[];
  /** The conversation on screen. Its `id` is absent on an empty page, which has none yet. */
  conversation?: {
    id?: string;
    transcript?: string;
    /** It began in this process or its worker, so it may be titled although we heard no start. */
    isNew?: boolean;
    /** The agent's id for the conversation that it was forked from. */
    parent?: string;
  };
  state?: AgentState;
  /** When the agent recorded that state, in milliseconds. */
  stateAt?: number;
  /** The name that the user gave the conversation inside the agent. */
  name?: string;
  /** The name of the conversation that we took to be on screen, where another has replaced it. */
  nameOfLeft?: string;
  nativeTitle?: string;
  /** The reply that ended the turn, where no hook carries it. */
  reply?: string;
  /** What the conversation was asked to do, where no hook reports it as a prompt. */
  task?: string;
  /** There is more to tell in a moment, even if nothing changes. */
  lookAgain?: boolean;
}
