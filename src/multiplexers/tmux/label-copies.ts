import { filled, replacing, withValue } from './formats.ts';
import { dropCachedList } from './label-cache.ts';
import { LIVE_FACTS, NOTE_FACTS, NOTED_FACTS, type Facts } from './label-facts.ts';

/**
 * Labels never change the user's window formats. They draw a copy, in which a mark and a fitted title stand for the
 * name. The copy is checked against its original, so a reload or a late theme needs no help.
 *
 * Each `ALERA_…` word is a token, which `withValue` or `filled` replaces with a number while the bar is drawn.
 */

/** The title's width passes from a copy to the label and on to its naming pane. Each step needs a token of its own. */
const [COPY_WIDTH, LABEL_WIDTH, PANE_WIDTH] = ['ALERA_W', 'ALERA_L', 'ALERA_P'];

/** The modifiers that cut, pad or reword a name. One that quotes it for a shell, or measures it, must get the name itself. */
const RESHAPED = '([=psbET][^:;{}]*(;[=psbET][^:;{}]*)*:)?';
export const WINDOW_NAME = String.raw`#W|#\{${RESHAPED}window_name\}`;
export const PANE_TITLE = String.raw`#T|#\{${RESHAPED}pane_title\}`;

/** One of the user's two window formats, and the option that holds our copy. */
export interface Copy {
  original: string;
  copy: string;
}

export const OTHER: Copy = { original: 'window-status-format', copy: '@alera_other' };
export const CURRENT: Copy = { original: 'window-status-current-format', copy: '@alera_current' };

/** A pane has an option such as `@alera_fit_12` for each width that its name exceeds. Without one, the name is cut. */
export const FIT_OPTION = '@alera_fit_';

/** In a replacement, this is the text that the pattern has matched. */
const MATCH = String.raw`\0`;
const FITTED_TITLE = fitted(LABEL_WIDTH, namersTitle(LABEL_WIDTH));

/** The global options that the copies are made of. */
export const COPY_OPTIONS: Record<string, string> = {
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
};

/**
 * For a hook, after anything that may change a window's label. It also renews the copies, if the theme has changed.
 * It runs while labels are off too, or they would come back with the marks of agents that have gone since.
 */
export const UPDATE_LABEL = `
  if -F '#{!=:#{@alera_labelled}#{P:#{@alera_state}#{@alera_name}},}' {
    ${NOTE_FACTS}
    ${[OTHER, CURRENT].map(renewCopy).join('\n')}
    ${dropCachedList()}
  }`;

/**
 * Draws a window from the copy, while both the theme and the window's name are as they were noted. With no width, its
 * title is left out.
 */
export function drawnWindow({ copy }: Copy, width?: string): string {
  const draw = (format: string): string => `#{T:${width ? filled(COPY_WIDTH, width, format) : format}}`;
  return `#{?#{E:${copy}_ok},${draw(copy)},${draw(`#{E:${copy}_live}`)}}`;
}

/** The label for a name that a list draws by itself, outside the window formats. With no width, the title is left out. */
export function labelInList(drawn: string, isPaneTitle: boolean, width?: string): string {
  const [noted, live] = [NOTED_FACTS, LIVE_FACTS].map((facts) =>
    labelFor(facts, width ? namersTitle(width) : '', isPaneTitle ? nameBeforePaneTitle(drawn) : drawn),
  );
  return `#{?@alera_labelled,#{?#{==:#{@alera_labelled},=#W},${noted},${live}},${drawn}}`;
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

/** `_live` is a copy that is made on the spot, or for a window with no label the original. */
function copyOptions({ original, copy }: Copy): Record<string, string> {
  return {
    [`${copy}_of`]: 'none yet',
    [`${copy}_ok`]: `#{==:#{@alera_labelled}#{${original}},=#W#{${copy}_of}}`,
    [`${copy}_new`]: withLabels(original, NOTED_FACTS),
    [`${copy}_live`]: `#{?@alera_labelled,${withLabels(original, LIVE_FACTS)},#{${original}}}`,
  };
}

function renewCopy({ original, copy }: Copy): string {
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
