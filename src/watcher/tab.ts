import { basename } from 'node:path';
import type { ModelRoute } from '../agents/types.ts';
import { shownTitle, statusOf } from '../conversation/pane.ts';
import type { AgentState, Pane } from '../conversation/types.ts';
import type { PaneInfo } from '../multiplexers/types.ts';
import type { ProcessIdentity } from '../processes.ts';
import type { Tab } from '../protocol/types.ts';
import { oneLine } from '../title/text.ts';
import type { Server } from './server.ts';

/** The agent's process in a pane. */
export interface Session extends ProcessIdentity {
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

export interface TrackedTab {
  readonly id: string;
  readonly server: Server;
  pane: PaneInfo;
  rules: Pane;
  session: Session | null;
  live: Live;
}

export function isListed({ rules }: TrackedTab): boolean {
  return rules.current !== null || shownTitle(rules) !== null || rules.job !== null;
}

/** The only way that a tab reaches a client. */
export function publicTab({ id, server, pane, rules, session, live }: TrackedTab): Tab {
  const title = shownTitle(rules);
  const { current } = rules;
  return {
    tabId: id,
    multiplexer: server.address.kind,
    pane: pane.id,
    workspace: oneLine(pane.workspace),
    agent: current?.agent ?? null,
    project: oneLine(basename(session?.cwd || pane.cwd)) || null,
    title: title?.text ?? null,
    source: title?.source ?? null,
    status: statusOf(rules),
    error: rules.error,
    conversationId: current?.id ?? null,
    revision: rules.revision || null,
    state: current ? live.state : null,
    stateSince: current ? live.since : null,
    activity: (current && live.activity) || null,
  };
}
