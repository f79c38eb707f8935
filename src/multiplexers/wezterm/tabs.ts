import { basename } from 'node:path';
import { genericPattern } from '../../text/labels.ts';
import { MARKS, type Mark } from '../types.ts';
import { pathOf, type ListedPane } from './panes.ts';
import { safeText } from './text.ts';

const NO_WORD = String.raw`[^\p{L}\p{N}]`;

export interface Tab {
  id: number;
  window: number;
  workspace: string;
  title: string;
  hasAgent: boolean;
  /** The active pane's name, else that of the first pane with one. */
  name?: string;
  /** The more urgent of its panes' marks, and the folder of the pane that has it. */
  mark?: Mark;
  folder?: string;
}

/** Groups panes into tabs, by id. `names` and `agents` are by pane id. */
export function tabsOf(
  panes: readonly ListedPane[],
  names: ReadonlyMap<string, string>,
  agents: ReadonlyMap<string, Mark | undefined>,
): Map<number, Tab> {
  const tabs = new Map<number, Tab>();
  for (const { pane_id, tab_id: id, window_id: window, workspace, tab_title: title, is_active, cwd } of panes) {
    const tab = tabs.get(id) ?? { id, window, workspace, title, hasAgent: false };
    const name = names.get(String(pane_id));
    const mark = agents.get(String(pane_id));
    if (name && (is_active || !tab.name)) tab.name = name;
    if (mark && tab.mark !== MARKS.waiting) {
      tab.mark = mark;
      tab.folder = safeText(basename(pathOf(cwd)));
    }
    tab.hasAgent ||= agents.has(String(pane_id));
    tabs.set(id, tab);
  }
  return tabs;
}

/** A tab title hides the pane's own, so a mark with no name is followed by the agent's folder. */
export function markedName({ mark, name, folder }: Tab): string {
  return [mark, name ?? folder].filter(Boolean).join(' ');
}

export function isGeneric(title: string, genericNames: readonly string[]): boolean {
  return genericNames.length > 0 && new RegExp(genericPattern(genericNames, NO_WORD), 'iu').test(title);
}

/** Whether `title` is `ours` with another tool's mark, such as an emoji, as a word of its own before or after it. */
export function isDecorated(title: string, ours: string): boolean {
  const start = ours === '' || title === ours ? -1 : title.indexOf(ours);
  const mark = String.raw`[^\p{L}\p{N}\s]+`;
  const [before, after] = [title.slice(0, start), title.slice(start + ours.length)];
  return start >= 0 && new RegExp(`^(${mark} )?\n( ${mark})?$`, 'u').test(`${before}\n${after}`);
}
