import { NARROWEST_LABEL } from '../../text/labels.ts';
import { math, setting, withValue } from './formats.ts';
import { cachedList } from './label-cache.ts';
import { COPY_OPTIONS, CURRENT, drawnWindow, labelInList, OTHER, PANE_TITLE, WINDOW_NAME } from './label-copies.ts';
import { FACT_OPTIONS } from './label-facts.ts';

/**
 * The list of windows with labels. It is expanded twice: without titles to measure the room that is left for them, and
 * then to be drawn.
 *
 * tmux does this at each frame of a spinner, and scans all of a format's text and compiles each pattern anew. So the
 * usual path here is short and has only literal patterns, and what is rare stands in options of its own.
 */

/** Two widths in one number: the current window's title's, times 1000, plus that of every other title. */
const WIDTHS = 'ALERA_B';
/** The columns that are left for titles, and the number of shares that they are split into. */
const FREE = 'ALERA_F';
const SHARES = 'ALERA_S';

/** With more windows than this the bar scrolls anyway, and measuring it would slow every redraw. */
export const MOST_FITTED_WINDOWS = 40;
/** Where the bar has to scroll, the current window gets 24 columns and the others 12. */
const SCROLLING_WIDTHS = 24_012;
const UNLIMITED_WIDTHS = 999_999;
const CURRENT_WIDTH = math(WIDTHS, '/', 1000);
const OTHER_WIDTH = math(WIDTHS, 'm', 1000);

const WINDOW_FORMAT = /#\{[TE]:window-status-(current-)?format\}/g;
/** In tmux's own list, the styles for the last window, a bell and activity. They take more than half of its time. */
const FLAG_STYLES = /#\{\?#\{&&:#\{window_last_flag\},.*?window-status-activity-style\},\}\}/;

const SIDES = ['left', 'right'].map((side) => `#{T;=/#{status-${side}-length}:status-${side}}`).join('');
/** A hook runs for the spinner's pane, while the bar is drawn for the current window's. */
const SIDES_IN_HOOK = `#{W:,${SIDES}}`;

const DRAWS_NAMES = '#{||:#{m:*##W*,#{window-status-format}},#{m:*window_name*,#{window-status-format}}}';

const LABEL = '#{@alera_marks}#{@alera_shown}';

/** Each title has one share of the free columns, and the current window's has two. */
const ALL_SHARES = '#{n:#{W:#{?@alera_shows_title,x,},#{?@alera_shows_title,xx,}}}';
const ALL_TITLES_WIDTH = '#{w:#{W:#{@alera_shown}}}';
const SHARE = math(FREE, '/', SHARES);
const CURRENT_SHARE = math(FREE, '-', math(SHARE, '*', math(SHARES, '-', 2)));
const SHARED_WIDTHS = math(math(CURRENT_SHARE, '*', 1000), '+', SHARE);

/** The global options that labels are made of. */
export const LABEL_OPTIONS: Record<string, string> = {
  ...FACT_OPTIONS,
  ...COPY_OPTIONS,
  '@alera_widths': `#{?${math(FREE, '>=', ALL_TITLES_WIDTH)},${UNLIMITED_WIDTHS},#{?${math(SHARE, '>=', NARROWEST_LABEL)},${SHARED_WIDTHS},${SCROLLING_WIDTHS}}}`,
};

/** What stands in a status line in place of its list of windows. The user's own list is kept in an option. */
export function labelledList(line: number): string {
  return `#{?#{==:#{@alera-labels},off},#{T:@alera_list_was_${line}},#{E:@alera_bar_${line}}}`;
}

/** The options that `labelledList` needs for a list such as `#{W:…#{T:window-status-format}…}`. */
export function listOptions(line: number, list: string): Record<string, string> {
  const own = (name: string): string => `@alera_${name}_${line}`;
  const [flagStyles = ''] = FLAG_STYLES.exec(list) ?? [];
  const lean = flagStyles ? list.replaceAll(flagStyles, `#{?window_flags,#{E:${own('flag_styles')}},}`) : list;
  const rest = `#{E:${own('rest')}}`;
  const fitted = (sides: string): string => withValue(WIDTHS, widthsBeside(`${sides}${rest}`), own('list'));
  const room = (sides: string): string => `${line} #{client_width} #{w:${sides}}`;
  // The user's own list is quicker to expand, but differs at each frame if it shows terminal titles.
  const content = `#{?${DRAWS_NAMES},#{E:${own('lean')}},${rest}}#{W:${LABEL},*${LABEL}}`;
  return {
    [own('list_was')]: list,
    [own('flag_styles')]: flagStyles,
    [own('lean')]: lean,
    [own('rest')]: listWithLabels(lean),
    [own('list')]: listWithLabels(lean, { current: CURRENT_WIDTH, other: OTHER_WIDTH }),
    [own('fitted')]: fitted(SIDES),
    ...cachedList(own('bar'), {
      inBar: { list: `#{E:${own('fitted')}}`, room: room(SIDES), content },
      inHook: { list: fitted(SIDES_IN_HOOK), room: room(SIDES_IN_HOOK), content },
    }),
  };
}

export function listsNames(list: string): boolean {
  return [WINDOW_FORMAT, WINDOW_NAME, PANE_TITLE].some((pattern) => list.search(pattern) >= 0);
}

/** The titles' widths, given all else that the bar draws. */
function widthsBeside(others: string): string {
  const free = math('#{client_width}', '-', `#{w:${others}}`);
  const shared = `#{E:#{${setting(FREE, free)};${setting(SHARES, ALL_SHARES)}:@alera_widths}}`;
  return `#{?${math('#{session_windows}', '>', MOST_FITTED_WINDOWS)},${SCROLLING_WIDTHS},${shared}}`;
}

/** Puts labels into the window formats of a list, and in place of names that it draws itself. With no widths, titles are left out. */
function listWithLabels(list: string, widths?: { current: string; other: string }): string {
  const isPaneTitle = list.search(WINDOW_NAME) < 0;
  const width = widths && `#{?window_active,${widths.current},${widths.other}}`;
  return list
    .replace(new RegExp(isPaneTitle ? PANE_TITLE : WINDOW_NAME, 'g'), (name) => labelInList(name, isPaneTitle, width))
    .replace(WINDOW_FORMAT, (_, isCurrent?: string) =>
      isCurrent ? drawnWindow(CURRENT, widths?.current) : drawnWindow(OTHER, widths?.other),
    );
}
