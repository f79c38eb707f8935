import { NARROWEST_LABEL } from '../../text/labels.ts';
import { displayWidth } from '../../text/width.ts';
import { MARKS } from '../types.ts';
import { HAS_GENERIC_NAME, ofNamingPane, WINDOW_NAMED, WINDOW_TITLE } from './naming.ts';
import { safeText } from './text.ts';

/**
 * The formats that draw labels. They never change the user's window formats: each time the status line is drawn, they
 * replace the name in a copy of the format with a mark and a fitted title. So a reload or a late theme needs no help.
 *
 * A tmux format has no variables. `withValue` stands in for one: it writes a value over a token in an option's text,
 * and then expands that text.
 */

const ROOM = 'ALERA_ROOM';
const FREE = 'ALERA_FREE';
const WIDTH = 'ALERA_WIDTH';
const CURRENT = 'ALERA_CURRENT';

/** With more windows than this the bar scrolls anyway, and measuring it would slow every redraw. */
export const MOST_FITTED_WINDOWS = 40;
/** What a label gets where the bar has to scroll. */
const SCROLLING_WIDTH = 12;

/** The modifiers that cut, pad or reword a name. One that quotes it for a shell, or measures it, must get the name itself. */
const RESHAPED = '([=psbET][^:;{}]*(;[=psbET][^:;{}]*)*:)?';
const WINDOW_NAME = String.raw`#W|#\{${RESHAPED}window_name\}`;
const PANE_TITLE = String.raw`#T|#\{${RESHAPED}pane_title\}`;
const ANY_NAME = `${WINDOW_NAME}|${PANE_TITLE}`;
const WINDOW_FORMAT = /#\{[TE]:(window-status-(?:current-)?format)\}/g;

const HAS_AGENT = '#{!=:#{P:#{@alera_state}#{@alera_name}},}';
const IS_CROWDED = math('#{session_windows}', '>', MOST_FITTED_WINDOWS);
const DISTANCE = math('#{window_index}', '-', CURRENT);
/** In a crowded bar, a window far from the current one has scrolled out of sight, and a label would only cost time. */
const NEEDS_LABEL = `#{?#{?${IS_CROWDED},${math(math(DISTANCE, '*', DISTANCE), '>', 30 ** 2)},0},0,${HAS_AGENT}}`;
const IS_NAMED_BY_PROGRAM = '#{&&:#{==:#{window_name},#{@alera_renamed}},#{!=:#{window_name},#{@alera_chosen}}}';
/** Whether the label shows the title, as the window has no name that the user chose and that says something. */
export const SHOWS_TITLE = `#{&&:${WINDOW_NAMED},#{||:#{||:#{automatic-rename},#{@alera_marked}},#{||:${HAS_GENERIC_NAME},${IS_NAMED_BY_PROGRAM}}}}`;

const OUR_MARK = `#{?#{m:*waiting*,#{P:#{@alera_state}}},${MARKS.waiting} ,#{?#{P:#{@alera_unseen}},${MARKS.unseen} ,}}`;
const MARKED_WIDTH = '#{e|-:#{w:window_name},#{w:@alera_marked}}';
/** What another tool has put in front of our title, or of a name that says nothing. */
const OTHERS_MARK = `#{?#{@alera_marked},#{?#{==:#{=|-#{w:@alera_marked}|:window_name},#{@alera_marked}},#{=|${MARKED_WIDTH}|:window_name},#{s/^ +//:#{=|-${MARKED_WIDTH}|:window_name}} },#{?#{automatic-rename},,#{?${HAS_GENERIC_NAME},#{s/[A-Za-z0-9].*//:window_name},}}}`;

/** The room is two numbers in one: the columns for all titles, times 1000, plus their shares. The current window has two. */
const COLUMNS = math(ROOM, '/', 1000);
const SHARES = math(ROOM, 'm', 1000);
const SHARE = math(COLUMNS, '/', SHARES);
const OWN_WIDTH = `#{?window_active,${math(COLUMNS, '-', math(SHARE, '*', math(SHARES, '-', 2)))},${SHARE}}`;

const CROWDED_ROOM = MOST_FITTED_WINDOWS * SCROLLING_WIDTH * 1000 + MOST_FITTED_WINDOWS;

const ALL_SHARES = '#{n:#{W:#{?#{E:@alera_titled},x,},#{?#{E:@alera_titled},xx,}}}';
const ALL_TITLES_WIDTH = `#{w:#{W:#{?#{E:@alera_titled},${WINDOW_TITLE},}}}`;

/** The global options that labels are made of. */
export const LABEL_OPTIONS: Record<string, string> = {
  '@alera_titled': SHOWS_TITLE,
  '@alera_name_pattern': WINDOW_NAME,
  '@alera_any_pattern': ANY_NAME,
  '@alera_option_pattern': String.raw`#\{([TE]):(@[A-Za-z0-9_-]+)\}`,
  '@alera_label': labelFor(String.raw`\0`),
  // Themes build their formats from options of their own, so names are replaced in those too.
  '@alera_in_option': String.raw`#{\1:#{${replacing('#{@alera_any_pattern}', '@alera_label')}:\2}}`,
  '@alera_title_label': `${OTHERS_MARK}#{?#{!=:${ROOM},0},${withValue(WIDTH, OWN_WIDTH, '@alera_fitted')},}`,
  // `@alera_fits` lists a pane's shortened names, each after the widths that it is for: "5""6"$text$.
  '@alera_fitted': `#{?${math(WIDTH, '>=', `#{w:${WINDOW_TITLE}}`)},${WINDOW_TITLE},#{?#{m:*"${WIDTH}"*,${ofNamingPane('@alera_fits')}},#{s/.*"${WIDTH}"[^$]*[$]([^$]*).*/\\1/:${ofNamingPane('@alera_fits')}},#{=|${math(WIDTH, '-', 1)}|…:${WINDOW_TITLE}}}}`,
  '@alera_room': math(
    math(
      `#{?${math(FREE, '>=', ALL_TITLES_WIDTH)},99999,#{?${math(FREE, '>=', math(ALL_SHARES, '*', NARROWEST_LABEL))},${FREE},${math(ALL_SHARES, '*', SCROLLING_WIDTH)}}}`,
      '*',
      1000,
    ),
    '+',
    ALL_SHARES,
  ),
};

/** What stands in a status line in place of its list of windows. The user's own list is kept in an option. */
export function labelledList(line: number): string {
  const values = `${setting(CURRENT, '#{window_index}')};${setting(ROOM, `#{E:@alera_room_${line}}`)}`;
  const fitted = `#{E:#{${values}:@alera_list_${line}}}`;
  return `#{?#{==:#{@alera-labels},off},#{T:@alera_list_was_${line}},${fitted}}`;
}

/** The options that `labelledList` needs for a list such as `#{W:…#{T:window-status-format}…}`. */
export function listOptions(line: number, list: string): Record<string, string> {
  const labelled = list
    .replace(new RegExp(list.search(WINDOW_NAME) < 0 ? PANE_TITLE : WINDOW_NAME, 'g'), labelFor)
    .replace(WINDOW_FORMAT, (original, option: string) => `#{?${NEEDS_LABEL},${withLabel(option)},${original}}`);
  const sides = ['left', 'right'].map((side) => `#{T;=/#{status-${side}-length}:status-${side}}`).join('');
  // With no room, titles are left out, and what remains is the width of everything else.
  const taken = math(`#{w:${sides}}`, '+', `#{w:${withValue(ROOM, '0', `@alera_list_${line}`)}}`);
  const room = withValue(FREE, math('#{client_width}', '-', taken), '@alera_room');
  return {
    [`@alera_list_was_${line}`]: list,
    [`@alera_list_${line}`]: labelled,
    [`@alera_room_${line}`]: `#{?${IS_CROWDED},${CROWDED_ROOM},${room}}`,
  };
}

export function listsNames(list: string): boolean {
  return list.search(WINDOW_FORMAT) >= 0 || list.search(ANY_NAME) >= 0;
}

/** The value of `@alera_fits` for a name. */
export function fitsOf(name: string, fit: (width: number) => string): string {
  const widthsByForm = new Map<string, string>();
  for (let width = NARROWEST_LABEL; width < displayWidth(name); width++) {
    // A cut can leave a `#` at the end, where it would join the theme's next style.
    const form = safeText(fit(width));
    widthsByForm.set(form, `${widthsByForm.get(form) ?? ''}"${width}"`);
  }
  return [...widthsByForm].map(([form, widths]) => `${widths}$${form}$`).join('');
}

/** The label in place of `name`, the part of a format that drew the window's name or its pane's title. */
function labelFor(name: string): string {
  // A theme that shows the pane's title would hide the name that the user gave the window.
  const manual = `#{?#{&&:${WINDOW_NAMED},#{==:${name},#{pane_title}}},#{window_name},${name}}`;
  return `${OUR_MARK}#{?#{E:@alera_titled},${withValue(ROOM, ROOM, '@alera_title_label')},${manual}}`;
}

/** A format that shows both names gets its label in place of the window's. */
function withLabel(option: string): string {
  const pattern = `#{?#{m/r:#{@alera_name_pattern},#{${option}}},#{@alera_name_pattern},#{@alera_any_pattern}}`;
  const inOptions = replacing('#{@alera_option_pattern}', '@alera_in_option');
  return `#{T:#{${inOptions};${replacing(pattern, '@alera_label')}:${option}}}`;
}

/** A modifier that puts an option's text in place of each match. tmux expands both sides twice, so `l:` takes the first turn. */
function replacing(pattern: string, option: string): string {
  return `s/#{l:${pattern}}/#{l:${filled(ROOM, ROOM, option)}}/`;
}

function withValue(token: string, value: string, option: string): string {
  return `#{E:${filled(token, value, option)}}`;
}

function filled(token: string, value: string, option: string): string {
  return `#{${setting(token, value)}:${option}}`;
}

/** The brackets keep the pattern itself from being taken for the token. */
function setting(token: string, value: string): string {
  return `s/[${token.charAt(0)}]${token.slice(1)}/${value}/`;
}

function math(left: string, operator: string, right: string | number): string {
  return `#{e|${operator}:${left},${right}}`;
}
