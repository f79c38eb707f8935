import type { Tab } from '../../protocol/types.ts';
import { useFeed } from '../context.ts';
import { canTitle } from '../feed.ts';
import { useHoldInput } from '../hooks/use-input.tsx';
import type { Command } from '../key-bindings.ts';
import { plural } from '../text.ts';
import type { Notices } from './use-notice.ts';
import type { Prompt } from './use-prompt.ts';
import type { TitleActions } from './use-title-actions.ts';

/** The keys that change titles, most important first. Where a name of the user's would go, they ask before they act. */
export function useTitleCommands(
  tab: Tab | undefined,
  actions: TitleActions,
  prompt: Prompt,
  notices: Notices,
): Command[] {
  const hold = useHoldInput();
  if (!canTitle(useFeed())) return [];
  const busy = tab !== undefined && actions.isBusy(tab);

  function guarded(action: 'generate' | 'reset', verb: string): void {
    if (!tab) return;
    const act = (): void => (action === 'reset' ? hold(actions.reset(tab)) : void actions.generate(tab));
    hold(
      notices.attempt(action, async (client) => {
        const drops = await client.request('aiText.agentTitle.dropsWindowName', { tabId: tab.tabId });
        const names = [
          tab.source === 'manual' && `your name “${tab.title}”`,
          drops[action] && 'the name that you gave its window',
        ];
        const lost = names.filter(Boolean).join(' and ');
        if (lost) prompt.open({ kind: 'question', text: `${verb} ${lost}?`, risky: true, onYes: act });
        else act();
      }),
    );
  }

  /** Asks first, since each agent costs a model call. */
  function titleAll(): void {
    const text = `Title ${plural(actions.untitled.length, 'agent')}?`;
    if (actions.untitled.length === 0) notices.tell({ text: 'No agent is in need of a title.' });
    else prompt.open({ kind: 'question', text, risky: false, onYes: actions.titleAll });
  }

  /** A change that was made elsewhere may be the very name that the user gave, and `u` may have been a slip. */
  function undo(): void {
    const tabId = busy ? tab.tabId : (actions.changedId ?? tab?.tabId);
    if (!tabId) return;
    const act = (): void => hold(actions.undo(tabId));
    if (busy || actions.changedId || tab?.source !== 'manual') act();
    else prompt.open({ kind: 'question', text: `Go back to the name before “${tab.title}”?`, risky: true, onYes: act });
  }

  const verb = busy ? 'Generating…' : tab?.status === 'failed' ? 'Retry' : tab?.title ? 'Regenerate' : 'Generate';
  return [
    {
      key: 'r',
      label: tab ? verb : '',
      help: 'Generate or regenerate the title',
      disabled: busy,
      run: () => guarded('generate', 'Replace'),
    },
    {
      key: 'u',
      label: actions.changedId ? 'Undo' : '',
      help: 'Undo the last change of a name',
      run: undo,
    },
    {
      key: 'e',
      label: tab ? 'Rename' : '',
      help: 'Rename',
      run: () => tab && prompt.open({ kind: 'rename', tabId: tab.tabId }, tab.title ?? ''),
    },
    {
      key: 'x',
      label: tab?.source === 'manual' ? 'Reset' : '',
      help: 'Reset: drop your own name',
      run: () => guarded('reset', 'Drop'),
    },
    {
      key: 'a',
      label: actions.untitled.length > 0 && !actions.progress ? 'Title all' : '',
      help: 'Title all untitled agents',
      disabled: actions.progress !== undefined,
      run: titleAll,
    },
  ];
}
