import { useApp } from 'ink';
import { useState, type ReactElement } from 'react';
import { causeOf } from '../../errors.ts';
import { nextWaiting } from '../../protocol/next-waiting.ts';
import type { PastEntry, Tab } from '../../protocol/types.ts';
import { useFeed, useOptions, useSize } from '../context.ts';
import { HelpScreen } from '../help.tsx';
import { useHoldInput } from '../hooks/use-input.tsx';
import type { Command } from '../key-bindings.ts';
import { Page } from '../parts/page.tsx';
import { theme } from '../theme.ts';
import { AgentTable } from './agent-table.tsx';
import { details } from './columns.ts';
import { Empty } from './empty.tsx';
import { ROOMY } from './layout.ts';
import { PastTable } from './past-table.tsx';
import { statusLines, summary } from './status.ts';
import { useAgentRows } from './use-agent-rows.ts';
import { useJump } from './use-jump.ts';
import { useNotice } from './use-notice.ts';
import { usePast } from './use-past.ts';
import { usePrompt } from './use-prompt.ts';
import { useTitleActions } from './use-title-actions.ts';
import { useTitleCommands } from './use-title-commands.ts';

export function ListScreen(): ReactElement {
  const { exit } = useApp();
  const { sidebar, installedAgents } = useOptions();
  const feed = useFeed();
  const size = useSize();
  const hold = useHoldInput();
  const notices = useNotice();
  const prompt = usePrompt();
  const { request } = prompt;
  const query = request?.kind === 'search' ? prompt.text.trim() : '';
  const { selection, density } = useAgentRows(query);
  const showsPast = request?.kind === 'search' && (request.onlyPast || !selection.item);
  const past = usePast(showsPast ? query : undefined);
  const tab = showsPast ? undefined : selection.item?.tab;
  const actions = useTitleActions(notices);
  const titleCommands = useTitleCommands(tab, actions, prompt, notices);
  const { hereId, jump, resume } = useJump(notices);
  const [showsPreview, setShowsPreview] = useState(!sidebar);
  /** Another screen, in front of this one. */
  const [cover, setCover] = useState<ReactElement>();
  if (cover) return cover;

  const uncover = (): void => setCover(undefined);

  function jumpTo(target: Tab | undefined): void {
    if (!target) return;
    prompt.close();
    selection.select(target.tabId);
    jump(target.tabId);
  }

  function openPast(clicked?: PastEntry): void {
    const opening = notices.attempt('resume', async (client) => {
      const entry = clicked ?? (await past.chosen(client));
      if (!entry) return;
      notices.tell({ text: `Opening “${entry.title}”…` });
      await resume(client, entry);
      prompt.close();
    });
    hold(opening);
  }

  function toNextInNeed(fromId: string | null | undefined, go: (next: Tab) => void): void {
    const next = nextWaiting(feed.tabs, fromId);
    if (next) go(next);
    else notices.tell({ text: 'No agent is waiting for you.' });
  }

  async function openSettings(): Promise<void> {
    try {
      const [{ SettingsScreen }, installed] = await Promise.all([import('../settings/screen.tsx'), installedAgents()]);
      setCover(<SettingsScreen installed={installed} tabId={tab?.tabId} onClose={uncover} />);
    } catch (error) {
      // An upgrade replaces the files that a long-running sidebar has yet to load.
      notices.tell({ text: `Cannot open the settings (${causeOf(error)}). Start the TUI again.`, failed: true });
    }
  }

  async function saveName(tabId: string): Promise<void> {
    if (await actions.rename(tabId, prompt.text)) prompt.close();
  }

  const enter: Command =
    request?.kind === 'rename'
      ? { key: 'Enter', label: 'Save', run: () => hold(saveName(request.tabId)) }
      : showsPast
        ? { key: 'Enter', label: past.selection.item ? 'Open' : '', run: () => openPast() }
        : { key: 'Enter', label: tab ? 'Jump' : '', help: 'Jump to the pane; so does a click', run: () => jumpTo(tab) };

  // The most important come first, because a narrow footer drops hints from the end.
  const commands: Command[] = [
    enter,
    ...titleCommands.slice(0, 2),
    {
      key: 'n',
      label: nextWaiting(feed.tabs, hereId) ? 'Next' : '',
      help: 'Jump to the next agent that needs you',
      run: () => toNextInNeed(hereId, jumpTo),
    },
    {
      key: 'Tab',
      label: '',
      help: 'Select the next agent that needs you',
      run: () => toNextInNeed(tab?.tabId, ({ tabId }) => selection.select(tabId)),
    },
    {
      key: '/',
      label: 'Search',
      help: 'Search title, project, branch, agent, workspace, window',
      run: () => prompt.open({ kind: 'search' }),
    },
    ...titleCommands.slice(2),
    { key: 's', label: 'Settings', help: 'Settings', run: () => hold(openSettings()) },
    {
      key: 'h',
      label: 'History',
      help: 'Find and resume a past conversation',
      run: () => prompt.open({ kind: 'search', onlyPast: true }),
    },
    { key: 'p', label: '', help: 'Show or hide the preview', run: () => setShowsPreview(!showsPreview) },
    // Esc does not close the sidebar, which is meant to stay open.
    { key: 'q', names: sidebar ? ['q'] : ['q', 'escape'], label: 'Quit', help: 'Quit', run: () => exit() },
    { key: '?', label: 'Help', run: () => setCover(<HelpScreen commands={commands} onClose={uncover} />) },
  ];

  const notes = [...statusLines(feed, notices.notice, actions.progress, tab, size), ...prompt.lines(size)];
  const origin = size.width < ROOMY && !(tab && density.twoLines) && (tab ?? past.selection.item);
  if (notes.length === (showsPast ? 1 : 0))
    notes.unshift(origin ? [[details(origin, size.width - 1), theme.faint]] : []);
  const { item, index, items } = showsPast ? past.selection : selection;
  const position = item && !(tab && density.twoLines) ? `${index + 1}/${items.length} ` : '';

  return (
    <Page
      heading={summary(feed.tabs, size.width - position.length)}
      corner={[[position, theme.faint]]}
      notes={notes}
      commands={request ? prompt.commands(enter) : commands}
      onOtherKey={prompt.press}
    >
      {showsPast ? (
        <PastTable past={past} onOpen={openPast} />
      ) : tab ? (
        <AgentTable
          selection={selection}
          density={density}
          showsPreview={showsPreview}
          input={request ? (request.kind === 'search' ? 'typing' : 'off') : 'on'}
          isBusy={actions.isBusy}
          onJump={jumpTo}
        />
      ) : (
        <Empty />
      )}
    </Page>
  );
}
