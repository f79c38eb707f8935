import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Tab } from '../../protocol/types.ts';
import { Line, type Span } from '../parts/line.tsx';
import { scrolled, type Size } from '../parts/page.tsx';
import type { App } from '../screen.ts';
import { wrap } from '../text.ts';
import { SPINNER_MS, theme } from '../theme.ts';
import type { Actions } from './actions.ts';
import { columnsFor, WIDE } from './agent-row.tsx';
import { AgentTable, entriesOf } from './agent-table.tsx';
import { layoutOf } from './layout.ts';
import { PaneText, Preview } from './preview.tsx';
import type { Selection } from './selection.ts';

const AGE_REFRESH_MS = 20_000;

/** The visible rows and the preview. */
export class Body {
  showsPreview: boolean;
  /** How many rows a page key moves. */
  page = 1;
  readonly #app: App;
  readonly #selection: Selection;
  readonly #actions: Actions;
  readonly #paneText: PaneText;
  #top = 0;

  constructor(app: App, selection: Selection, actions: Actions) {
    this.#app = app;
    this.#selection = selection;
    this.#actions = actions;
    this.#paneText = new PaneText(app);
    this.showsPreview = !app.sidebar;
  }

  /** On a narrow screen, agents get two lines each for as long as all of them fit. */
  hasTwoLines({ width, height }: Size): boolean {
    const { rows, groups } = this.#count();
    return width < WIDE && 2 * rows + 2 * groups <= height;
  }

  view(size: Size, twoLines: boolean, now: number): ReactElement {
    const { feed } = this.#app;
    const { rows, tab } = this.#selection;
    if (!tab) return <Empty {...size} app={this.#app} />;

    // The layout is sized for all agents, not only the matches, so that nothing jumps during a search.
    const all = this.#count();
    const roomy = all.rows + 2 * all.groups;
    const { list, preview, beside } = layoutOf(size, roomy, this.showsPreview);
    const entries = entriesOf(rows, roomy <= list.height);
    const line = entries.findIndex(({ kind, row }) => kind === 'row' && row.tab === tab);
    this.#top = scrolled(this.#top, [line - 1, line], list.height, entries.length);
    this.page = Math.max(1, list.height - 2);
    const shown = entries.slice(this.#top, this.#top + list.height);

    const isBusy = (each: Tab): boolean => this.#actions.isBusy(each);
    this.#app.redrawIn(shown.some(({ row }) => isBusy(row.tab)) ? SPINNER_MS : AGE_REFRESH_MS);
    const columns = columnsFor([...feed.tabs.values()], list.width, twoLines);
    return (
      <Box flexDirection={beside ? 'row' : 'column'}>
        <Box height={list.height} flexShrink={0}>
          <AgentTable
            entries={shown}
            columns={columns}
            selected={tab}
            isBusy={isBusy}
            showTitles={feed.showsTitles}
            now={now}
          />
        </Box>
        {preview && <Preview {...preview} tab={tab} lines={this.#paneText.linesOf(tab)} />}
      </Box>
    );
  }

  #count(): { rows: number; groups: number } {
    const tabs = [...this.#app.feed.tabs.values()];
    return { rows: tabs.length, groups: new Set(tabs.map((tab) => `${tab.multiplexer} ${tab.workspace}`)).size };
  }
}

function Empty({ width, height, app: { feed } }: Size & { app: App }): ReactElement {
  const text = (words: string, style?: Span[1]): Span[] => wrap(words, width - 4, 6).map((line) => [line, style]);
  const advice = [
    ...text('No agents yet', theme.strong),
    ...text(''),
    ...text('Start a coding agent in any pane and send it a prompt. It shows up here.'),
    ...text(''),
    ...text(
      'If one is running already, `alera-titles setup` adds its hooks, and `alera-titles doctor` says what is missing.',
      theme.faint,
    ),
  ];
  const lines = feed.tabs.size > 0 ? text('No agent matches.', theme.faint) : feed.client ? advice : [];
  return (
    <>
      {[[''] as Span, ...lines].slice(0, height).map((span, index) => (
        <Line key={index} width={width} left={[['  '], span]} />
      ))}
    </>
  );
}
