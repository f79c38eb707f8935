import type { Tab } from '../../protocol/types.ts';
import type { Size } from '../context.ts';
import type { FeedState } from '../feed.ts';
import { widthOfSpans, type Span } from '../parts/line.tsx';
import { paragraph } from '../parts/notes.ts';
import { shownState, STATES, theme, type ShownState } from '../theme.ts';
import type { Notice } from './use-notice.ts';
import type { Progress } from './use-title-actions.ts';

/** How many agents are in each state, in as many words as fit. */
export function summary(tabs: readonly Tab[], width: number): Span[] {
  const counts = (Object.keys(STATES) as ShownState[])
    .map((state) => ({ state, count: tabs.filter((tab) => shownState(tab) === state).length }))
    .filter(({ count }) => count > 0);
  const spans = (name: Span[], worded: (state: ShownState) => boolean): Span[] => [
    ...name,
    ...counts.map(({ state, count }): Span => {
      const { icon, style } = STATES[state];
      return [` ${icon} ${count}${worded(state) ? ` ${state}` : ''} `, style];
    }),
  ];
  const name: Span[] = [['Agents ', theme.strong]];
  const choices = [spans(name, () => true), spans(name, (state) => state === 'waiting'), spans(name, () => false)];
  return choices.find((choice) => widthOfSpans(choice) < width) ?? spans([], () => false);
}

/** The most important message, which is shown under the list. */
export function statusLines(
  feed: FeedState,
  notice: Notice | undefined,
  progress: Progress | undefined,
  tab: Tab | undefined,
  size: Size,
): Span[][] {
  if (feed.problem) return paragraph(feed.problem, theme.alert, size);
  if (notice) return paragraph(notice.text, notice.failed ? theme.error : undefined, size);
  if (progress) return [progressBar(progress, size.width)];
  if (tab?.status === 'failed') return paragraph(`✗ ${tab.error}`, theme.error, size);
  if (feed.hello?.settingsError) return paragraph(`Generation is off: ${feed.hello.settingsError}`, theme.error, size);
  if (feed.hello?.settings?.enabled === false)
    return paragraph('Generation is off. s opens the settings.', theme.alert, size);
  return [];
}

function progressBar({ total, titled, failed, skipped }: Progress, width: number): Span[] {
  const done = titled + failed + skipped;
  const label = `Titling ${done}/${total} `;
  const failures = failed > 0 ? ` ${failed} failed` : '';
  const length = Math.max(0, Math.min(30, width - 2 - label.length - failures.length));
  const filled = Math.round((length * done) / total);
  return [
    [label],
    ['━'.repeat(filled), theme.accent],
    ['─'.repeat(length - filled), theme.faint],
    [failures, theme.error],
  ];
}
