import { MARKS } from '../types.ts';
import { HAS_GENERIC_NAME, ofNamingPane, WINDOW_NAMED, WINDOW_TITLE } from './naming.ts';

/**
 * Decides what a window's label shows. tmux redraws the bar at every frame of an agent's spinner, so hooks decide this
 * when something changes, and leave it in window options for the formats that draw.
 */

const IS_NAMED_BY_PROGRAM = '#{&&:#{==:#{window_name},#{@alera_renamed}},#{!=:#{window_name},#{@alera_chosen}}}';
const IS_UNCHOSEN = `#{?#{||:#{@alera_marked},${IS_NAMED_BY_PROGRAM}},1,${HAS_GENERIC_NAME}}`;
/** Whether the label shows the title, as the window has no name that the user chose and that says something. */
export const SHOWS_TITLE = `#{?${WINDOW_NAMED},#{?automatic-rename,1,${IS_UNCHOSEN}},0}`;

const OUR_MARK = `#{?#{m:*waiting*,#{P:#{@alera_state}}},${MARKS.waiting} ,#{?#{P:#{@alera_unseen}},${MARKS.unseen} ,}}`;
const MARKED_WIDTH = '#{e|-:#{w:window_name},#{w:@alera_marked}}';
const IS_MARKED_IN_FRONT = '#{==:#{=|-#{w:@alera_marked}|:window_name},#{@alera_marked}}';
const MARK_ON_TITLE = `#{?${IS_MARKED_IN_FRONT},#{=|${MARKED_WIDTH}|:window_name},#{s/^ +//:#{=|-${MARKED_WIDTH}|:window_name}} }`;
const MARK_ON_GENERIC_NAME = `#{?${HAS_GENERIC_NAME},#{s/#{@alera_from_first_word}//:window_name},}`;
const OTHERS_MARK = `#{?automatic-rename,,#{?@alera_marked,${MARK_ON_TITLE},${MARK_ON_GENERIC_NAME}}}`;

/** The window options, each with the format that gives its value. One that would be empty is unset. */
const FACTS = {
  // For a window with a label, the name that it had when these were noted. The `=` keeps a name such as `0` true.
  '@alera_labelled': `#{?#{||:${WINDOW_NAMED},${OUR_MARK}},=#{window_name},}`,
  '@alera_marks': `${OUR_MARK}#{?${SHOWS_TITLE},${OTHERS_MARK},}`,
  '@alera_shows_title': `#{?${SHOWS_TITLE},1,}`,
  // The pane that names the window, and its whole title if the label shows that.
  '@alera_namer': `#{?${WINDOW_NAMED},${ofNamingPane('pane_id')},}`,
  '@alera_shown': `#{?${SHOWS_TITLE},${WINDOW_TITLE},}`,
};

/** A way to read the facts while drawing, and the start of the names of the options that read them so. */
export interface Facts {
  prefix: string;
  read(fact: keyof typeof FACTS): string;
}

export const NOTED_FACTS: Facts = { prefix: '@alera_noted', read: (fact) => `#{${fact}}` };
/** Slow, but right after a rename from one of the user's hooks, which fires none of ours. */
export const LIVE_FACTS: Facts = { prefix: '@alera_live', read: (fact) => `#{E:${fact}_now}` };

/** The global options that hold those formats, which keeps the hooks short. */
export const FACT_OPTIONS: Record<string, string> = {
  ...Object.fromEntries(Object.entries(FACTS).map(([option, format]) => [`${option}_now`, format])),
  // Spelt out in a modifier, the pattern would end at its first colon.
  '@alera_from_first_word': '[[:alnum:]].*',
};

/** Only what has changed is set, since tmux recalculates every window after each `set`. */
export const NOTE_FACTS = Object.keys(FACTS)
  .map((option) => {
    const value = `#{E:${option}_now}`;
    return `if -F '#{!=:#{${option}},${value}}' { if -F '#{!=:${value},}' { set -wF ${option} '${value}' } { set -wu ${option} } }`;
  })
  .join('\n');
