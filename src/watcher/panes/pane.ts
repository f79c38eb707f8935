import type { ModelRoute } from '../../agents/types.ts';
import type { AgentState, Naming } from '../../conversation/types.ts';
import type { PaneInfo } from '../../multiplexers/types.ts';
import type { ProcessIdentity } from '../../system/process-table.ts';
import type { ServerLink } from '../servers/link.ts';

/** The agent's process in a pane. */
export interface AgentProcess extends ProcessIdentity {
  /** Known from the shell or the process table; the process that runs the agent's hooks replaces it. */
  provisional: boolean;
  cwd: string;
  id?: string | undefined;
  transcript?: string | undefined;
  route?: ModelRoute | undefined;
}

/** What an agent is doing. It changes often, and never reaches the store. */
export interface Live {
  state: AgentState;
  since: number;
  activity?: string;
  nativeTitle?: string;
}

export interface Pane {
  readonly id: string;
  readonly server: ServerLink;
  info: PaneInfo;
  naming: Naming;
  agentProcess: AgentProcess | null;
  live: Live;
}
