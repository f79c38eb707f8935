import { NARROWEST_LABEL } from '../../text/labels.ts';
import { filled, math, replacing, setting, withValue } from './formats.ts';
import { FACT_OPTIONS, LIVE_FACTS, NOTE_FACTS, NOTED_FACTS, type Facts } from './label-facts.ts';

/**
 * The formats that draw labels. They never change the user's window formats: they draw a copy, in which a mark and a
 * fitted title stand for the name. The copy is checked against its original, so a reload or a late theme needs no help.
 *
 * At each redraw tmux scans all of a format's text, and compiles each pattern anew. So the usual path here is short and
 * has only literal patterns, and what is rare stands in options of its own.
 *
 * Each `ALERA_…` word is a token, which `withValue` or `filled` replaces with a number while the bar is drawn.
 */

/** Two widths in one number: the current window's title's, times 1000, plus that of every other title. */
const WIDTHS = 'ALERA_B';
/** The title's width passes from a copy to the label and on to its naming pane. Each step needs a token of its own. */
const [COPY_WIDTH, LABEL_WIDTH, PANE_WIDTH] = ['ALERA_W', 'ALERA_L', 'ALERA_P'];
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

/** The modifiers that cut, pad or reword a name. One that quotes it for a shell, or measures it, must get the name itself. */
const RESHAPED = '([=psbET][^:;{}]*(;[=psbET][^:;{}]*)*:)?';
const WINDOW_NAME = String.raw`#W|#\{${RESHAPED}window_name\}`;
const PANE_TITLE = String.raw`#T|#\{${RESHAPED}pane_title\}`;
const WINDOW_FORMAT = /#\{[TE]:window-status-(current-)?format\}/g;

/** The user's two window formats, each with the option that holds our copy. */
const OTHER = { original: 'window-status-format', copy: '@alera_other', width: OTHER_WIDTH };
const CURRENT = { original: 'window-status-current-format', copy: '@alera_current', width: CURRENT_WIDTH };

/** A pane has an option such as `@alera_fit_12` for each width that its name exceeds. Without one, the name is cut. */
export const FIT_OPTION = '@alera_fit_';

/** Each title has one share of the free columns, and the current window's has two. */
const ALL_SHARES = '#{n:#{W:#{?@alera_shows_title,x,},#{?@alera_shows_title,xx,}}}';
const ALL_TITLES_WIDTH = '#{w:#{W:#{@alera_shown}}}';
const SHARE = math(FREE, '/', SHARES);
const CURRENT_SHARE = math(FREE, '-', math(SHARE, '*', math(SHARES, '-', 2)));
const SHARED_WIDTHS = math(math(CURRENT_SHARE, '*', 1000), '+', SHARE);

/** In a replacement, this is the text that the pattern has matched. */
const MATCH = String.raw`\0`;
const FITTED_TITLE = fitted(LABEL_WIDTH, namersTitle(LABEL_WIDTH));

/** The global options that labels are made of. */
export const LABEL_OPTIONS: Record<string, string> = {
  ...FACT_OPTIONS,
  ...replacementOptions(NOTED_FACTS),
  ...replacementOptions(LIVE_FACTS),
  ...copyOptions(OTHER),
  ...copyOptions(CURRENT),
  // The patterns are kept in options, as a format that spelt them out would match them itself.
  '@alera_short_name': '#W',
  '@alera_short_title': '#T',
  '@alera_name_pattern': WINDOW_NAME,
  '@alera_title_pattern': PANE_TITLE,
  '@alera_option_pattern': String.raw`#\{([TE]):(@[A-Za-z0-9_-]+)\}`,
  '@alera_in_pane': `#{P:#{?#{==:#D,#{@alera_namer}},${fitted(PANE_WIDTH, `#{=|${PANE_WIDTH}|…:@alera_name}`)},}}`,
  // To measure all but the titles, the copies are expanded with no width filled in. A title is then this empty style.
  [FIT_OPTION + COPY_WIDTH]: '#[none]',
  '@alera_widths': `#{?${math(FREE, '>=', ALL_TITLES_WIDTH)},${UNLIMITED_WIDTHS},#{?${math(SHARE, '>=', NARROWEST_LABEL)},${SHARED_WIDTHS},${SCROLLING_WIDTHS}}}`,
};

/**
 * For a hook, after anything that may change a window's label. It also renews the copies, if the theme has changed.
 * It runs while labels are off too, or they would come back with the marks of agents that have gone since.
 */
export const UPDATE_LABEL = `
  if -F '#{!=:#{@alera_labelled}#{P:#{@alera_state}#{@alera_name}},}' {
    ${NOTE_FACTS}
    ${[OTHER, CURRENT].map(renewCopy).join('\n')}
  }`;

/** What stands in a status line in place of its list of windows. The user's own list is kept in an option. */
export function labelledList(line: number): string {
  const labelled = withValue(WIDTHS, `#{E:@alera_widths_${line}}`, `@alera_list_${line}`);
  return `#{?#{==:#{@alera-labels},off},#{T:@alera_list_was_${line}},${labelled}}`;
}

/** The options that `labelledList` needs for a list such as `#{W:…#{T:window-status-format}…}`. */
export function listOptions(line: number, list: string): Record<string, string> {
  const showsName = list.search(WINDOW_NAME) >= 0;
  const ownName = new RegExp(showsName ? WINDOW_NAME : PANE_TITLE, 'g');
  const ownLabel = (drawn: string, title: string): string => {
    const [noted, live] = [NOTED_FACTS, LIVE_FACTS].map((facts) =>
      labelFor(facts, title, showsName ? drawn : nameBeforePaneTitle(drawn)),
    );
    return `#{?@alera_labelled,#{?#{==:#{@alera_labelled},=#W},${noted},${live}},${drawn}}`;
  };
  const ownTitle = namersTitle(`#{?window_active,${CURRENT_WIDTH},${OTHER_WIDTH}}`);
  const labelled = list
    .replace(ownName, (drawn) => ownLabel(drawn, ownTitle))
    .replace(WINDOW_FORMAT, (_, isCurrent?: string) => {
      const { copy, width } = isCurrent ? CURRENT : OTHER;
      return `#{T:${filled(COPY_WIDTH, width, `#{E:${copy}_choice}`)}}`;
    });
  const withoutTitles = withoutStyles(list)
    .replace(ownName, (drawn) => ownLabel(drawn, ''))
    .replace(WINDOW_FORMAT, (_, isCurrent?: string) => `#{T:#{E:${(isCurrent ? CURRENT : OTHER).copy}_choice}}`);
  const sides = ['left', 'right'].map((side) => `#{T;=/#{status-${side}-length}:status-${side}}`).join('');
  const free = math('#{client_width}', '-', `#{w:${sides}#{E:@alera_rest_${line}}}`);
  const isCrowded = math('#{session_windows}', '>', MOST_FITTED_WINDOWS);
  return {
    [`@alera_list_was_${line}`]: list,
    [`@alera_list_${line}`]: labelled,
    [`@alera_rest_${line}`]: withoutTitles,
    [`@alera_widths_${line}`]: `#{?${isCrowded},${SCROLLING_WIDTHS},#{E:#{${setting(FREE, free)};${setting(SHARES, ALL_SHARES)}:@alera_widths}}}`,
  };
}

export function listsNames(list: string): boolean {
  return [WINDOW_FORMAT, WINDOW_NAME, PANE_TITLE].some((pattern) => list.search(pattern) >= 0);
}

/** Styles take no room, and working them out is most of what tmux's own list costs. */
function withoutStyles(list: string): string {
  return list.replace(/(?<!#)#\[[^[\]]*\]/g, (style) =>
    style.split('{').length === style.split('}').length ? '' : style,
  );
}

function labelFor({ read }: Facts, title: string, name: string): string {
  return `${read('@alera_marks')}#{?${read('@alera_shows_title')},${title},${name}}`;
}

/** A theme that draws the pane's title would hide the name that the user gave an agent's window. */
function nameBeforePaneTitle(drawn: string): string {
  return `#{?@alera_namer,#W,${drawn}}`;
}

/** The pane's title as it was shortened for this width, if it was. */
function fitted(width: string, otherwise: string): string {
  return `#{?${FIT_OPTION}${width},#{${FIT_OPTION}${width}},${otherwise}}`;
}

/** The naming pane's title at this width, for when the active pane has no shortened form to offer. */
function namersTitle(width: string): string {
  return withValue(PANE_WIDTH, width, '@alera_in_pane');
}

/**
 * `_choice` gives the format for a window. That is the copy, while both the theme and the window's name are as they
 * were noted. If not, it is made on the spot, or for a window with no label it is the original.
 */
function copyOptions({ original, copy }: typeof OTHER): Record<string, string> {
  const isUpToDate = `#{==:#{@alera_labelled}#{${original}},=#W#{${copy}_of}}`;
  return {
    [`${copy}_of`]: 'none yet',
    [`${copy}_new`]: withLabels(original, NOTED_FACTS),
    [`${copy}_live`]: `#{?@alera_labelled,${withLabels(original, LIVE_FACTS)},#{${original}}}`,
    [`${copy}_choice`]: `#{?${isUpToDate},#{${copy}},#{E:${copy}_live}}`,
  };
}

function renewCopy({ original, copy }: typeof OTHER): string {
  return `if -F '#{&&:#{@alera_labels},#{!=:#{${original}},#{${copy}_of}}}' {
    set -gF ${copy} '#{E:${copy}_new}' ; set -gF ${copy}_of '#{${original}}'
  }`;
}

/** The text of a window format, with a label in place of each name. */
function withLabels(format: string, facts: Facts): string {
  const optionPattern = `#{?#{m:*:@*,#{${format}}},#{@alera_option_pattern},ALERA_NOTHING}`;
  return replacingNames(format, facts, `#{${replacing(optionPattern, `#{${facts.prefix}_option}`)}:${format}}`);
}

/** What `withLabels` puts in place of a window's name, a pane's title, and an option that may hold either. */
function replacementOptions(facts: Facts): Record<string, string> {
  return {
    [`${facts.prefix}_name`]: labelFor(facts, FITTED_TITLE, MATCH),
    [`${facts.prefix}_title`]: labelFor(facts, FITTED_TITLE, nameBeforePaneTitle(MATCH)),
    // Themes build their formats from options of their own, so names are replaced in those too.
    [`${facts.prefix}_option`]: String.raw`#{\1:${replacingNames('\\2', facts)}}`,
  };
}

/** Replaces the names in `text`, which is made from `option`. Where it has both, the label stands for the window's. */
function replacingNames(option: string, { prefix }: Facts, text = option): string {
  const has = (part: string): string => `#{m:*${part}*,#{${option}}}`;
  const replace = (pattern: string, label: 'name' | 'title'): string =>
    `#{${replacing(pattern, filled(LABEL_WIDTH, COPY_WIDTH, `${prefix}_${label}`))}:${text}}`;
  const shortName = '#{@alera_short_name}';
  const titles = replace(`#{?${has('pane_title')},#{@alera_title_pattern},#{@alera_short_title}}`, 'title');
  const shortNames = `#{?${has(shortName)},${replace(shortName, 'name')},${titles}}`;
  return `#{?${has('window_name')},${replace('#{@alera_name_pattern}', 'name')},${shortNames}}`;
}
