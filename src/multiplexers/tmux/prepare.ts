import { LastingError } from '../../errors.ts';
import type { ServerAddress } from '../types.ts';
import { prepareBorders } from './borders.ts';
import { prepareKeys } from './keys.ts';
import { CACHE_CHECK_IS_DUE, RENEW_CACHED_LIST } from './label-cache.ts';
import { UPDATE_LABEL } from './label-copies.ts';
import { prepareLabels } from './labels.ts';
import { HOLD_PANE_TITLE, HOOK_INDEX, NAMING_HOOKS, WRAPPED_FORMAT } from './naming.ts';
import { runScript } from './run.ts';
import { ifPanesHaveMoved, NOTE_EXITED_PANE } from './shells.ts';
import { SET_UP_SIDEBAR } from './sidebar.ts';
import { CATCH_UP_WITH_SWAPS } from './swapped-panes.ts';
import { IS_NEXT_FRAME, TERMINAL_TITLE_OPTIONS, whenTerminalTitleChanges } from './terminal-title.ts';
import { quote, setGlobals } from './text.ts';

/** The `wait-for` channel on which the server wakes the watcher. */
export const CHANNEL = 'alera-titles';

const WAKE = `wait-for -S ${CHANNEL}`;

const WAKE_IF_UNSEEN = `if -F '#{P:#{@alera_unseen}}' { ${WAKE} }`;

/** Whether some client shows the pane. */
export const IS_SHOWN = '#{&&:#{window_active_clients},#{?window_zoomed_flag,#{pane_active},1}}';

/** For a pane that has just been marked as unseen, in case the user came to it in the meantime. */
export function wakeIfShown(pane: string): string {
  return `if -F -t ${pane} '${IS_SHOWN}' { ${WAKE} }`;
}

/** Whatever may change a window's name may change its label. */
const WINDOW_HOOKS = Object.fromEntries(
  Object.entries(NAMING_HOOKS).map(([name, script]) => [name, `${script}\n${UPDATE_LABEL}`]),
);

const ASK_FOR_SET_UP = `set -g @alera_stale 1 ; ${WAKE}`;

/**
 * tmux logs a hook's whole text at each run, and a spinner runs `pane-title-changed` ten times a second. So the work
 * stands in a hook that nobody uses, and does no harm when that fires by itself.
 */
const TITLE_HOOK = 'after-list-keys';

const WORKING_HOOKS: Record<string, string> = {
  ...WINDOW_HOOKS,
  'pane-title-changed': `if -F '#{?@alera_hold,1,#{?${IS_NEXT_FRAME},${CACHE_CHECK_IS_DUE},1}}' 'set-hook -R ${TITLE_HOOK}'`,
  [TITLE_HOOK]: `
    if -F '#{&&:${IS_NEXT_FRAME},${CACHE_CHECK_IS_DUE}}' { ${RENEW_CACHED_LIST} }
    ${whenTerminalTitleChanges(WAKE)}
    ${HOLD_PANE_TITLE}`,
  'window-pane-changed': `${WINDOW_HOOKS['window-pane-changed']} ; ${CATCH_UP_WITH_SWAPS}`,
  'session-window-changed': `${WAKE_IF_UNSEEN} ; ${CATCH_UP_WITH_SWAPS}`,
  'client-session-changed': WAKE_IF_UNSEEN,
  'client-attached': WAKE_IF_UNSEEN,
  'window-layout-changed': `${WINDOW_HOOKS['window-layout-changed']} ; ${WAKE_IF_UNSEEN}`,
  'pane-exited': `${NOTE_EXITED_PANE} ; ${WAKE}`,
  'after-kill-pane': WAKE,
  'window-unlinked': WAKE,
  'session-renamed': WAKE,
  // A split moves panes to other indexes, and tmux-resurrect selects a layout once a window's panes are back.
  'after-split-window': `${WAKE} ; ${SET_UP_SIDEBAR}`,
  'after-select-layout': WAKE,
  // `swap-window` fires no hook, but tmux-resurrect lists the windows whenever it saves their places.
  'after-list-windows': ifPanesHaveMoved(WAKE),
  // A config reload may put the user's formats back in place of ours.
  'after-set-option': `
    if -F '#{m/r:^(automatic-rename-format|status-format|@alera-labels),#{hook_argument_0}}' { ${ASK_FOR_SET_UP} }
    if -F '#{==:#{hook_argument_0},automatic-rename}' { ${UPDATE_LABEL} }`,
};

const NAMES_OUR_HOOK = `#{m/r:^(${Object.keys(WORKING_HOOKS).join('|')})$,#{hook_argument_0}}`;

export const HOOKS: Record<string, string> = {
  ...WORKING_HOOKS,
  // A config that sets a hook with no index empties our slot too. With `-R`, a hook is only run.
  'after-set-hook': `if -F '#{?hook_flag_R,0,${NAMES_OUR_HOOK}}' { ${ASK_FOR_SET_UP} }`,
};

export const SHOW_FORMAT = 'show -gwv automatic-rename-format';

/** Whether `prepareNames` has run in this server. */
export const HAS_NAMES = '#{@alera_has_names}';

export function isWrapped(format: string): boolean {
  return format.includes('@alera_name');
}

/** Versions look like `3.3a`, `next-3.7` or `openbsd-7.4`. */
export function isTooOld(version: string): boolean {
  const [major = 3, minor = 2] = version.match(/\d+/g)?.map(Number) ?? [];
  return major < 3 || (major === 3 && minor < 2);
}

/** Sets up what titles need. Safe to repeat. `show -g` gives the global format, which a window's own would otherwise hide. */
export async function prepareNames(address: ServerAddress): Promise<void> {
  const [version = '', ...lines] = (
    await runScript(address, `display -p '#{version}'\nset -gu @alera_stale\n${SHOW_FORMAT}`)
  ).split('\n');
  if (isTooOld(version)) throw new LastingError(`tmux ${version} is too old; 3.2a or later is needed`);
  const format = lines.slice(0, -1).join('\n');

  const wrap = [`set -g @alera_format ${quote(format)}`, `set -gw automatic-rename-format ${quote(WRAPPED_FORMAT)}`];
  await runScript(
    address,
    [
      ...(isWrapped(format) ? [] : wrap),
      ...setGlobals(TERMINAL_TITLE_OPTIONS),
      ...Object.entries(HOOKS).map(([name, script]) => `set-hook -g ${name}[${HOOK_INDEX}] { ${script} }`),
      'set -g @alera_has_names 1',
    ].join('\n'),
  );
}

/** Never fails: a key name that tmux does not know must not cost the user their titles. */
export async function prepareExtras(address: ServerAddress, launcher: string): Promise<void> {
  await Promise.allSettled([prepareKeys(address, launcher), prepareBorders(address), prepareLabels(address)]);
}
