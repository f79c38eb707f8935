import { join } from 'node:path';
import { gitFolderOf, readText } from '../agents/files.ts';
import type { PaneView } from '../multiplexers/types.ts';
import type { Settings } from '../settings/schema.ts';
import { formatName } from '../title/name.ts';
import { oneLine } from '../title/text.ts';
import { publicTab, type TrackedTab } from './tab.ts';

export function viewOf(tab: TrackedTab, { format, maxWidth, holdPaneTitle }: Settings): PaneView {
  const { title, project, agent, state } = publicTab(tab);
  if (title === null) return { title, name: null, state, holdPaneTitle };
  // Made safe before the cut, since a look-alike may be wider than the character that it replaces.
  const safe = (text: string | null): string => tab.server.multiplexer.safeText(text ?? '');
  const branch = format.includes('{branch}') ? branchOf(tab.session?.cwd || tab.pane.cwd) : '';
  const fields = { title: safe(title), project: safe(project), agent: safe(agent), branch: safe(branch) };
  const name = formatName(format, { ...fields, state: state ?? '' }, maxWidth);
  return { title, name, state, holdPaneTitle };
}

export function sameView(a: PaneView, b: PaneView): boolean {
  return a.title === b.title && a.name === b.name && a.state === b.state && a.holdPaneTitle === b.holdPaneTitle;
}

function branchOf(cwd: string): string {
  const gitFolder = gitFolderOf(cwd || '/');
  if (!gitFolder) return '';
  const head = readText(join(gitFolder, 'HEAD'));
  return oneLine(/^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? /^[\da-f]{7}/.exec(head)?.[0] ?? '');
}
