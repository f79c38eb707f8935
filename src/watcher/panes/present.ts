import { basename } from 'node:path';
import { shownTitle, statusOf } from '../../conversation/naming.ts';
import { MARKS, type PaneView } from '../../multiplexers/types.ts';
import type { Tab } from '../../protocol/types.ts';
import type { Settings } from '../../settings/schema.ts';
import { branchOf } from '../../system/files.ts';
import { oneLine } from '../../text/plain.ts';
import { formatName } from '../../title/window-name.ts';
import { safeLine } from '../events/agent-event.ts';
import type { Pane } from './pane.ts';

export function viewOf(pane: Pane, { format, maxWidth, holdPaneTitle, genericNames }: Settings): PaneView {
  // The branch costs a look at the disk, and a view is made for each tool call of an agent.
  const branch = format.includes('{branch}') ? branchOfPane(pane) : null;
  const { title: own, project, agent, state, unseen, workspace } = tabOf(pane, branch);
  const title = own ?? pane.live.awaitedTitle ?? null;
  const mark = state === 'waiting' ? MARKS.waiting : unseen ? MARKS.unseen : undefined;
  const view = { title, state, holdPaneTitle, mark, workspace, genericNames };
  if (title === null) return { ...view, name: null };
  // Made safe before the cut, since a look-alike may be wider than the character that it replaces.
  const safe = (text: string | null): string => pane.server.multiplexer.safeText(text ?? '');
  const fields = { title: safe(title), project: safe(project), agent: safe(agent), branch: safe(branch) };
  const name = formatName(format, { ...fields, state: state ?? '' }, maxWidth);
  return { ...view, name, isRestored: own === null };
}

export function isListed({ naming }: Pane): boolean {
  return naming.current !== null || shownTitle(naming) !== null || naming.job !== null;
}

/** The only form in which a pane reaches a client. */
export function publicTab(pane: Pane): Tab {
  return tabOf(pane, branchOfPane(pane));
}

function tabOf({ id, server, info, naming, agentProcess, doing, live }: Pane, branch: string | null): Tab {
  const title = shownTitle(naming);
  const { current } = naming;
  return {
    tabId: id,
    multiplexer: server.address.kind,
    server: server.address.socket,
    pane: info.id,
    workspace: oneLine(info.workspace),
    window: info.windowNumber ?? null,
    agent: current?.agent ?? null,
    project:
      (agentProcess?.far ? safeLine(agentProcess.far.project) : oneLine(basename(agentProcess?.cwd || info.cwd))) ||
      null,
    branch,
    title: title?.text ?? null,
    source: title?.source ?? null,
    status: statusOf(naming),
    error: naming.error,
    conversationId: current?.id ?? null,
    revision: naming.revision || null,
    state: current ? doing.state : null,
    stateSince: current ? doing.since : null,
    unseen: current !== null && doing.unseen === true,
    activity: (current && live.activity) || null,
  };
}

function branchOfPane({ agentProcess, info }: Pane): string | null {
  return (!agentProcess?.far && branchIn(agentProcess?.cwd || info.cwd)) || null;
}

const branches = new Map<string, string>();

/** A long list has many panes in few folders, so each folder's branch is read once for the whole list. */
function branchIn(folder: string): string {
  if (branches.size === 0) queueMicrotask(() => branches.clear());
  const branch = branches.get(folder) ?? oneLine(branchOf(folder));
  branches.set(folder, branch);
  return branch;
}
