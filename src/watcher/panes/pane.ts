import type { Known } from '../../conversation/identify.ts';
import type { Doing } from '../../conversation/state.ts';
import type { PaneInfo } from '../../multiplexers/types.ts';
import type { ProcessIdentity } from '../../system/process-table.ts';
import type { ServerLink } from '../servers/link.ts';

/** What an agent has reported of its work. It changes often, and never reaches the store. */
export interface Live {
  activity?: string;
  /** The agent's own latest activity, while that of a sub-agent or a nested run may show in its place. */
  ownActivity?: string;
  /** Kept, since searching a long prompt for secrets would be most of the work for each tool call. */
  echoFilter?: { prompt: string; apply(line: string): string };
  nativeTitle?: string;
  /** A turn has ended with no prompt reported, so the screen holds more than a banner. */
  hasWorked?: boolean;
  /** The title of the conversation that was in this pane's place when its server ended. */
  awaitedTitle?: string;
  /** The latest prompts, each with who read it and how many jobs the pane had started by then. */
  prompts?: { text: string; reader: string; jobsBefore: number }[];
}

/** A pane that the watcher follows. */
export interface Pane extends Known {
  /** Unique across servers. `info.id` is the multiplexer's own id for it. */
  readonly id: string;
  readonly server: ServerLink;
  info: PaneInfo;
  doing: Doing;
  live: Live;
}

/** A pid alone may belong to a later process. */
export function hasAgent({ agentProcess }: Pane, { pid, started }: ProcessIdentity): boolean {
  return agentProcess?.pid === pid && agentProcess.started === started;
}
