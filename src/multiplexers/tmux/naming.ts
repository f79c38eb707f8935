import { MARKS, type PaneView } from '../types.ts';
import {
  dropLeftOverTitle,
  forgetRestoredTitle,
  keepTerminalTitle,
  TITLE_TO_KEEP,
  titleAfterOurs,
} from './terminal-title.ts';
import { quote, safeText } from './text.ts';

/**
 * The tmux scripts that name windows. A title lives in pane options and reaches the window through the wrapped
 * `automatic-rename-format`, so it travels with its pane and tmux's own flag tells a manual name from ours.
 *
 * Pane options: `@alera_title`, `@alera_name` (the title formatted for the window), `@alera_state`, `@alera_unseen`, `@alera_hold`,
 * `@alera_pane_was` (the earlier #T), `@alera_seen` (the window when a job began) and `@alera_do` (a routine to run).
 * Window options: `@alera_renames` (a count of the user's renames), `@alera_taker`, `@alera_was_name`, and `@alera_was`, which
 * says how to give the window back: `automatic`, `frozen` by a global `automatic-rename off`, or `manual`.
 */

/** Our slot in tmux's hook arrays. */
export const HOOK_INDEX = 73;

/** A bare `#{?…}` would take the title "0" for none. */
export const NAMED = '#{!=:#{@alera_name},}';
export const WINDOW_NAMED = '#{!=:#{P:#{@alera_name}},}';

/** A hook may run for any pane of a window. This expands a format for the active one, as tmux does when it draws. */
function inActivePane(format: string): string {
  return `#{P:,${format}}`;
}

/** An option of the pane that names the window: the active one if it has a title, else the first that has. No name holds a backtick. */
export function ofNamingPane(option: string): string {
  return inActivePane(`#{?${NAMED},#{${option}},#{s/\`.*//:#{P:#{?${NAMED},#{${option}}\`,}}}}`);
}

export const WINDOW_TITLE = ofNamingPane('@alera_name');

/** The first test only saves time: tmux expands this for every window after each of our renames. */
export const WRAPPED_FORMAT = `#{?@alera_name,#{@alera_name},#{?${WINDOW_NAMED},${WINDOW_TITLE},#{E:@alera_format}}}`;

/** `@alera_generic` is a pattern for the names that say nothing, with any mark or number around them. */
export const HAS_GENERIC_NAME = '#{&&:#{@alera_generic},#{m/ri:#{@alera_generic},#{window_name}}}';

const SNAPSHOT = '#{window_id}:#{@alera_renames}:#{automatic-rename}:#{window_name}';

/** By itself, tmux applies the format to a busy window up to half a second late, and to a silent one never. */
const RENAME_NOW = `rename-window -- '${inActivePane('#{E:automatic-rename-format}')}'`;

/** tmux stores a name with its backslashes doubled, and would double them again. */
function asGiven(storedName: string): string {
  return String.raw`#{s/\\([\\$])/\1/:${storedName}}`;
}

const RENAME_BACK = `rename-window -- '${asGiven('@alera_was_name')}'`;

const REMEMBER_NAME = `set -wF @alera_was_name '#{window_name}'`;
const FORGET_NAME = 'set -wu @alera_was ; set -wu @alera_was_name ; set -wu @alera_taker ; set -wu @alera_marked';

const NAME_WINDOW = `
  if -F '#{automatic-rename}' { if -F '#{@alera_was}' '' { set -w @alera_was automatic } } {
    set -woq automatic-rename on
    if -F '#{automatic-rename}' { set -w @alera_was frozen ; ${REMEMBER_NAME} }
  }
  if -F '#{automatic-rename}' { ${RENAME_NOW} ; set -w automatic-rename on }`;

const RELEASE_WINDOW = `
  if -F '#{@alera_marked}' { set -w automatic-rename on }
  if -F '#{automatic-rename}' {
    if -F '#{==:#{@alera_was},automatic}' {
      ${RENAME_NOW} ; set -wu automatic-rename
      if -F '#{automatic-rename}' '' { set -w automatic-rename on }
    } {
      ${RENAME_BACK}
      if -F '#{==:#{@alera_was},frozen}' { set -wu automatic-rename }
    }
  }
  ${FORGET_NAME}`;

/** Whether the pane whose `regenerate` replaced the manual name still has a title. No other pane keeps that name away. */
const TAKER_NAMED = '#{!=:#{P:#{?#{==:#{pane_id},#{@alera_taker}},#{@alera_name},}},}';

const UPDATE_WINDOW = `if -F '#{?#{@alera_taker},${TAKER_NAMED},${WINDOW_NAMED}}' { ${NAME_WINDOW} } { if -F '#{@alera_was}' { ${RELEASE_WINDOW} } }`;

const TAKE_WINDOW = `
  if -F '#{&&:${WINDOW_NAMED},#{==:#{@alera_seen},${SNAPSHOT}}}' {
    if -F '#{||:#{automatic-rename},#{||:#{@alera_marked},#{&&:#{@alera_labels},${HAS_GENERIC_NAME}}}}' '' {
      set -w @alera_was manual ; ${REMEMBER_NAME} ; set -wF @alera_taker '#{pane_id}' ; set -w automatic-rename on
    }
  }
  set -pu @alera_seen`;

const RESET_WINDOW = `
  if -F '#{==:#{@alera_was},frozen}' '' { ${FORGET_NAME} ; set -wu automatic-rename }
  if -F '#{automatic-rename}' { set -woq @alera_was automatic }`;

/** Whether the window's name is this text with up to four columns before or after it, none of them a letter or digit. */
function isMarkedForm(text: string): string {
  const extra = `#{e|-:#{w:window_name},#{w:${text}}}`;
  const side = (ours: string, mark: string): string =>
    `#{&&:#{==:#{=|${ours}#{w:${text}}|:window_name},${text}},#{m/r:^[^[:alnum:]]+$,#{=|${mark}${extra}|:window_name}}}`;
  return `#{&&:#{m:[1-4],${extra}},#{||:${side('-', '')},${side('', '-')}}}`;
}

/**
 * A rename makes the name the user's, unless it only puts another tool's mark on our title or takes that mark away.
 * While the mark is there, `@alera_marked` holds the title that it was put on.
 */
const AFTER_RENAME = `
  if -F '#{&&:#{@alera_marked},#{==:#{window_name},#{@alera_marked}}}' {
    set -wu @alera_marked ; set -w automatic-rename on ; ${UPDATE_WINDOW}
  } {
    if -F '#{&&:#{@alera_was},#{?#{@alera_marked},${isMarkedForm('#{@alera_marked}')},#{&&:${WINDOW_NAMED},${isMarkedForm(WINDOW_TITLE)}}}}' {
      set -wFoq @alera_marked '${WINDOW_TITLE}'
    } {
      set -wF @alera_renames '#{e|+:0#{@alera_renames},1}' ; set -wF @alera_chosen '#{window_name}' ; ${FORGET_NAME}
    }
  }`;

/**
 * Our routines run as a hook, during which tmux fires no other hook and serves no other client. So nothing can come
 * between the test for a manual name and the rename, and our renames are not counted as the user's. tmux 3.2a can run
 * only hooks that it knows, so we borrow one that nobody uses; when it fires by itself it changes nothing.
 */
export const ROUTINE_HOOK = 'after-show-messages';

export const NAMING_HOOKS: Record<string, string> = {
  [ROUTINE_HOOK]: `
    if -F '#{@alera_do}' {
      if -F '#{==:#{@alera_do},take}' { ${TAKE_WINDOW} } { ${RESET_WINDOW} }
      set -pu @alera_do
    }
    ${UPDATE_WINDOW}`,
  'after-rename-window': AFTER_RENAME,
  // This fires for a program's rename too, which the hook above does not.
  'window-renamed': `if -F '#{?#{automatic-rename},0,#{allow-rename}}' { set -wF @alera_renamed '#{window_name}' }`,
  'window-layout-changed': UPDATE_WINDOW,
  'window-linked': UPDATE_WINDOW,
  'window-pane-changed': UPDATE_WINDOW,
};

export const HOLD_PANE_TITLE = `if -F '#{&&:#{@alera_hold},#{!=:#{pane_title},#{@alera_title}}}' { select-pane -T '#{@alera_title}' }`;

export function runRoutine(pane: string, name: 'update' | 'take' | 'reset'): string {
  const run = `set-hook -R -t ${pane} ${ROUTINE_HOOK}`;
  if (name === 'update') return run;
  // Neither routine would change a window that already follows its titles and has no manual name to go back to.
  const follows = '#{&&:#{automatic-rename},#{!=:#{@alera_was},manual}}';
  return `if -F -t ${pane} '${follows}' { set -pu -t ${pane} @alera_seen } { set -p -t ${pane} @alera_do ${name} ; ${run} }`;
}

export function notePaneTitle(pane: string): string {
  return `if -F -t ${pane} '#{==:#{@alera_title},}' { set -pF -t ${pane} @alera_pane_was '${TITLE_TO_KEEP}' }`;
}

export function noteWindow(pane: string): string {
  return `set -pF -t ${pane} @alera_seen '${SNAPSHOT}'`;
}

/** Prints `off` and the window's name, if that name is the user's. */
export function showManualName(pane: string): string {
  return `show -wqv -t ${pane} automatic-rename ; display -p -t ${pane} '#{?#{@alera_marked},,${asGiven('window_name')}}'`;
}

export function manualNameIn(shown: string): string | undefined {
  return /^off\n(.+)/.exec(shown)?.[1];
}

/** The name goes through an option, since `rename-window` runs the formats in its argument. */
export function renameWindow(pane: string, name: string): string {
  const option = `-t ${pane} @alera_given`;
  return `set -p ${option} ${quote(name)} ; rename-window -t ${pane} -- '#{@alera_given}' ; set -pu ${option}`;
}

/** Only what differs is sent, since tmux recalculates every window after each `set`. */
export function viewCommands(pane: string, view: PaneView, shown: PaneView | undefined): string[] {
  const option = (name: string, value: string | null): string =>
    value === null ? `set -pu -t ${pane} @alera_${name}` : `set -p -t ${pane} @alera_${name} ${quote(safeText(value))}`;
  const holds = ({ holdPaneTitle, title }: PaneView): boolean => holdPaneTitle && title !== null;
  const commands: string[] = [];

  if (view.name !== shown?.name) commands.push(option('name', view.name));
  if (!shown || holds(view) !== holds(shown)) commands.push(option('hold', holds(view) ? '1' : null));
  if (view.title === null && shown?.title !== null) {
    // An agent leaves #T empty as it exits.
    const oursOrEmpty = '#{&&:#{!=:#{@alera_title},},#{||:#{==:#{pane_title},},#{==:#{pane_title},#{@alera_title}}}}';
    const restore = `select-pane -t ${pane} -T '${titleAfterOurs(view.state !== null)}'`;
    commands.push(`if -F -t ${pane} '${oursOrEmpty}' { ${restore} }`, option('title', null));
  } else if (view.title !== shown?.title || (holds(view) && !shown.holdPaneTitle)) {
    if (!shown?.title) commands.push(`set -pFoq -t ${pane} @alera_pane_was '${TITLE_TO_KEEP}'`);
    commands.push(keepTerminalTitle(pane), option('title', view.title), `select-pane -t ${pane} -T '#{@alera_title}'`);
    if (!shown?.title) commands.push(forgetRestoredTitle(pane, view.isRestored));
  }
  if (view.state !== shown?.state) commands.push(option('state', view.state));
  if (isUnseen(view) !== (shown && isUnseen(shown))) commands.push(option('unseen', isUnseen(view) ? '1' : null));
  if (!shown || labelOf(view) !== labelOf(shown)) commands.push(runRoutine(pane, 'update'));
  if (view.state === null && shown?.state) commands.push(dropLeftOverTitle(pane));
  if (view.title === null && view.state === null) commands.push(option('pane_was', null), option('heard', null));
  return commands;
}

function labelOf({ name, mark, genericNames }: PaneView): string {
  return JSON.stringify([name, mark, genericNames]);
}

function isUnseen({ mark }: PaneView): boolean {
  return mark === MARKS.unseen;
}
