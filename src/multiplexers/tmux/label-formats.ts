import { NARROWEST_LABEL } from '../../text/labels.ts';
import { displayWidth } from '../../text/width.ts';
import { MARKS } from '../types.ts';
import { HAS_GENERIC_NAME, ofNamingPane, WINDOW_NAMED, WINDOW_TITLE } from './naming.ts';
import { safeText } from './text.ts';

/**
 * The formats that draw labels. They never change the user's window formats: each time the status line is drawn, they
 * replace the name in a copy of the format with a mark and a fitted title. So a reload or a late theme needs no help.
 *
 * tmux redraws at every frame of an agent's spinner, and compiles a pattern anew at each use. So the usual path here
 * has only literal patterns, and conditions are nested, since `&&` and `||` evaluate both sides.
 *
 * A tmux format has no variables. `withValue` stands in for one: it writes a value over a token in an option's text,
 * and then expands that text.
 */

/** Two widths in one number: the current window's title's, times 1000, plus that of every other title. */
const WIDTHS = 'ALERA_BOTH';
const WIDTH = 'ALERA_WIDTH';
const PASSED_WIDTH = 'ALERA_PASSED';
const FREE = 'ALERA_FREE';
const SHARES = 'ALERA_SHARES';
const CURRENT = 'ALERA_CURRENT';

/** With more windows than this the bar scrolls anyway, and measuring it would slow every redraw. */
export const MOST_FITTED_WINDOWS = 40;
/** Where the bar has to scroll, the current window gets 24 columns and the others 12. */
const SCROLLING_WIDTHS = 24_012;
const UNLIMITED_WIDTHS = 999_999;

/** The modifiers that cut, pad or reword a name. One that quotes it for a shell, or measures it, must get the name itself. */
const RESHAPED = '([=psbET][^:;{}]*(;[=psbET][^:;{}]*)*:)?';
const WINDOW_NAME = String.raw`#W|#\{${RESHAPED}window_name\}`;
const PANE_TITLE = String.raw`#T|#\{${RESHAPED}pane_title\}`;
const WINDOW_FORMAT = /#\{[TE]:(window-status-(?:current-)?format)\}/g;

const HAS_AGENT = '#{!=:#{P:#{@alera_state}#{@alera_name}},}';
const IS_CROWDED = math('#{session_windows}', '>', MOST_FITTED_WINDOWS);
const DISTANCE = math('#{window_index}', '-', CURRENT);
/** In a crowded bar, a window far from the current one has scrolled out of sight, and a label would only cost time. */
const NEEDS_LABEL = `#{?#{?${IS_CROWDED},${math(math(DISTANCE, '*', DISTANCE), '>', 30 ** 2)},0},0,${HAS_AGENT}}`;

const IS_NAMED_BY_PROGRAM = '#{&&:#{==:#{window_name},#{@alera_renamed}},#{!=:#{window_name},#{@alera_chosen}}}';
/** Whether the label shows the title, as the window has no name that the user chose and that says something. */
export const SHOWS_TITLE = `#{?${WINDOW_NAMED},#{?automatic-rename,1,#{E:@alera_unchosen}},0}`;

const OUR_MARK = `#{?#{m:*waiting*,#{P:#{@alera_state}}},${MARKS.waiting} ,#{?#{P:#{@alera_unseen}},${MARKS.unseen} ,}}`;
const MARKED_WIDTH = '#{e|-:#{w:window_name},#{w:@alera_marked}}';
const IS_MARKED_IN_FRONT = '#{==:#{=|-#{w:@alera_marked}|:window_name},#{@alera_marked}}';
const MARK_ON_TITLE = `#{?${IS_MARKED_IN_FRONT},#{=|${MARKED_WIDTH}|:window_name},#{s/^ +//:#{=|-${MARKED_WIDTH}|:window_name}} }`;
const MARK_ON_GENERIC_NAME = `#{?#{m:[A-Za-z0-9]*,#{window_name}},,#{?${HAS_GENERIC_NAME},#{s/[A-Za-z0-9].*//:window_name},}}`;

/** `@alera_fits` has a pane's name for each narrower width, as in `"5"Login"6"Login`. No name holds a quote. */
const FITS = '#{E:@alera_window_fits}';
const SHORTENED = `#{?#{m:*"${WIDTH}"*,${FITS}},#{s/.*"${WIDTH}"//;s/".*//:${FITS}},#{=|${WIDTH}|…:#{E:@alera_window_title}}}`;
const FITTED_TITLE = `#{?#{==:${WIDTH},0},,${SHORTENED}}`;
const OWN_WIDTH = `#{?window_active,${math(WIDTHS, '/', 1000)},${math(WIDTHS, 'm', 1000)}}`;

/** Each title has one share of the free columns, and the current window's has two. */
const ALL_SHARES = `#{n:#{W:#{?${SHOWS_TITLE},x,},#{?${SHOWS_TITLE},xx,}}}`;
const ALL_TITLES_WIDTH = `#{w:#{W:#{?${SHOWS_TITLE},#{E:@alera_window_title},}}}`;
const SHARE = math(FREE, '/', SHARES);
const CURRENT_SHARE = math(FREE, '-', math(SHARE, '*', math(SHARES, '-', 2)));
const SHARED_WIDTHS = math(math(CURRENT_SHARE, '*', 1000), '+', SHARE);

/** The global options that labels are made of. */
export const LABEL_OPTIONS: Record<string, string> = {
  '@alera_window_title': WINDOW_TITLE,
  '@alera_window_fits': ofNamingPane('@alera_fits'),
  '@alera_unchosen': `#{?#{||:#{@alera_marked},${IS_NAMED_BY_PROGRAM}},1,${HAS_GENERIC_NAME}}`,
  '@alera_others_mark': `#{?#{@alera_marked},${MARK_ON_TITLE},${MARK_ON_GENERIC_NAME}}`,
  // The patterns are kept in options, as a format that spelt them out would match them itself.
  '@alera_short_name': '#W',
  '@alera_short_title': '#T',
  '@alera_name_pattern': WINDOW_NAME,
  '@alera_title_pattern': PANE_TITLE,
  '@alera_option_pattern': String.raw`#\{([TE]):(@[A-Za-z0-9_-]+)\}`,
  '@alera_label': labelFor(String.raw`\0`, FITTED_TITLE),
  '@alera_fitted': FITTED_TITLE,
  // Themes build their formats from options of their own, so names are replaced in those too.
  '@alera_in_option': String.raw`#{\1:#{${replacingNames('\\2', filled(WIDTH, PASSED_WIDTH, '@alera_label'))}:\2}}`,
  '@alera_widths': `#{?${math(FREE, '>=', ALL_TITLES_WIDTH)},${UNLIMITED_WIDTHS},#{?${math(SHARE, '>=', NARROWEST_LABEL)},${SHARED_WIDTHS},${SCROLLING_WIDTHS}}}`,
};

/** What stands in a status line in place of its list of windows. The user's own list is kept in an option. */
export function labelledList(line: number): string {
  const values = `${setting(CURRENT, '#{window_index}')};${setting(WIDTHS, `#{E:@alera_widths_${line}}`)}`;
  return `#{?#{==:#{@alera-labels},off},#{T:@alera_list_was_${line}},#{E:#{${values}:@alera_list_${line}}}}`;
}

/** The options that `labelledList` needs for a list such as `#{W:…#{T:window-status-format}…}`. */
export function listOptions(line: number, list: string): Record<string, string> {
  const ownName = new RegExp(list.search(WINDOW_NAME) < 0 ? PANE_TITLE : WINDOW_NAME, 'g');
  const labelled = list
    .replace(ownName, (name) => labelFor(name, withValue(WIDTH, OWN_WIDTH, '@alera_fitted')))
    .replace(WINDOW_FORMAT, (original, option: string) => `#{?${NEEDS_LABEL},${withLabel(option)},${original}}`);
  const sides = ['left', 'right'].map((side) => `#{T;=/#{status-${side}-length}:status-${side}}`).join('');
  // With no width, titles are left out, and what remains is the width of everything else.
  const taken = math(`#{w:${sides}}`, '+', `#{w:${withValue(WIDTHS, '0', `@alera_list_${line}`)}}`);
  const values = `${setting(FREE, math('#{client_width}', '-', taken))};${setting(SHARES, ALL_SHARES)}`;
  return {
    [`@alera_list_was_${line}`]: list,
    [`@alera_list_${line}`]: labelled,
    [`@alera_widths_${line}`]: `#{?${IS_CROWDED},${SCROLLING_WIDTHS},#{E:#{${values}:@alera_widths}}}`,
  };
}

export function listsNames(list: string): boolean {
  return [WINDOW_FORMAT, WINDOW_NAME, PANE_TITLE].some((pattern) => list.search(pattern) >= 0);
}

/** The value of `@alera_fits` for a name. */
export function fitsOf(name: string, fit: (width: number) => string): string {
  let fits = '';
  // A cut can leave a `#` at the end, where it would join the theme's next style.
  for (let width = NARROWEST_LABEL; width < displayWidth(name); width++) fits += `"${width}"${safeText(fit(width))}`;
  return fits;
}

/** The label in place of `name`, the part of a format that drew the window's name or its pane's title. */
function labelFor(name: string, title: string): string {
  const othersMark = '#{?automatic-rename,,#{E:@alera_others_mark}}';
  // A theme that shows the pane's title would hide the name that the user gave the window.
  const manual = `#{?#{&&:${WINDOW_NAMED},#{==:${name},#{pane_title}}},#{window_name},${name}}`;
  return `${OUR_MARK}#{?${SHOWS_TITLE},${othersMark}${title},${manual}}`;
}

function withLabel(option: string): string {
  const optionPattern = `#{?#{m:*:@*,#{${option}}},#{@alera_option_pattern},ALERA_NOTHING}`;
  const inOptions = replacing(optionPattern, filled(PASSED_WIDTH, OWN_WIDTH, '@alera_in_option'));
  return `#{T:#{${inOptions};${replacingNames(option, filled(WIDTH, OWN_WIDTH, '@alera_label'))}:${option}}}`;
}

/** A format that shows both names gets its label in place of the window's. */
function replacingNames(option: string, label: string): string {
  const has = (text: string): string => `#{m:*${text}*,#{${option}}}`;
  const shortName = '#{@alera_short_name}';
  const titlePattern = `#{?${has('pane_title')},#{@alera_title_pattern},#{@alera_short_title}}`;
  const shortPattern = `#{?${has(shortName)},${shortName},${titlePattern}}`;
  return replacing(`#{?${has('window_name')},#{@alera_name_pattern},${shortPattern}}`, label);
}

/** A modifier that puts a text in place of each match. tmux expands both sides twice, so `l:` takes the first turn. */
function replacing(pattern: string, text: string): string {
  return `s/#{l:${pattern}}/#{l:${text}}/`;
}

function withValue(token: string, value: string, option: string): string {
  return `#{E:${filled(token, value, option)}}`;
}

function filled(token: string, value: string, option: string): string {
  return `#{${setting(token, value)}:${option}}`;
}

function setting(token: string, value: string): string {
  return `s/${token}/${value}/`;
}

function math(left: string, operator: string, right: string | number): string {
  return `#{e|${operator}:${left},${right}}`;
}
