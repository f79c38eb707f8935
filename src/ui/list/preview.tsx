import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Tab } from '../../protocol/types.ts';
import { plain } from '../../text/plain.ts';
import { cut } from '../../text/shorten.ts';
import { displayWidth } from '../../text/width.ts';
import { Line, widthOfSpans, type Span } from '../parts/line.tsx';
import type { Size } from '../parts/page.tsx';
import type { App } from '../screen.ts';
import { wrap } from '../text.ts';
import { theme } from '../theme.ts';

const REFRESH_MS = 1000;
const LONGEST_FOLD = 4;

/** The selected pane's text. It is read again while the agent works, and once more after, as output lags its hooks. */
export class PaneText {
  readonly #app: App;
  #read: { tab: Tab; lines: string[]; at: number; settled: boolean } | undefined;
  #reading = false;

  constructor(app: App) {
    this.#app = app;
  }

  /** Called for each frame that shows it, so a hidden preview costs nothing. */
  linesOf(tab: Tab): readonly string[] {
    const read = this.#read?.tab.tabId === tab.tabId ? this.#read : undefined;
    if (!read || read.tab !== tab || !read.settled) {
      const wait = read?.tab.state === tab.state ? read.at + REFRESH_MS - performance.now() : 0;
      if (wait > 0) this.#app.redrawIn(wait);
      else void this.#refresh(tab);
    }
    return read?.lines ?? [];
  }

  async #refresh(tab: Tab): Promise<void> {
    const { client } = this.#app.feed;
    if (this.#reading || !client) return;
    this.#reading = true;
    const { text } = await client.request('tabs.preview', { tabId: tab.tabId }).catch(() => ({ text: '' }));
    const settled = this.#read?.tab === tab && tab.state !== 'working';
    this.#read = { tab, lines: text.replace(/\n\s*\n/g, '\n\n').split('\n'), at: performance.now(), settled };
    this.#reading = false;
    this.#app.redrawIn(0);
  }
}

/** The end of the pane, which is where an agent asks its questions. */
export function Preview({ tab, lines, width, height }: Size & { tab: Tab; lines: readonly string[] }): ReactElement {
  const shown = lines
    .slice(2 - height)
    .flatMap((line) => folded(line, width - 4))
    .slice(2 - height);
  const name = cut(plain(tab.title ?? tab.agent ?? 'Pane'), width - 16);
  const label: Span[] = [
    ['╭─ ', theme.faint],
    [name, theme.strong],
    [` ${tab.pane} `, theme.faint],
  ];
  const rule = (length: number): string => '─'.repeat(Math.max(0, length));
  return (
    <Box flexDirection="column" width={width}>
      <Line width={width} left={[...label, [`${rule(width - widthOfSpans(label) - 1)}╮`, theme.faint]]} />
      {Array.from({ length: height - 2 }, (_, row) => (
        <Line key={row} width={width} left={[['│ ', theme.faint], [shown[row] ?? '']]} right={[[' │', theme.faint]]} />
      ))}
      <Line width={width} left={[[`╰${rule(width - 2)}╯`, theme.faint]]} />
    </Box>
  );
}

/** Wraps a line of words. A line that is too wide only because of its rules and borders is cut instead. */
function folded(line: string, width: number): string[] {
  const words = line.replace(/(?<![\s─-╿])[\s─-╿]+$/, '');
  return displayWidth(words) > width ? wrap(words, width, LONGEST_FOLD) : [line.trimEnd()];
}
