import { LastingError } from '../../errors.ts';
import type { ServerAddress } from '../types.ts';
import { prepareBorders } from './borders.ts';
import { prepareKeys } from './keys.ts';
import { HOLD_PANE_TITLE, HOOK_INDEX, NAMING_HOOKS, WRAPPED_FORMAT } from './naming.ts';
import { runScript } from './run.ts';
import { whenTerminalTitleChanges } from './terminal-title.ts';
import { quote } from './text.ts';

/** The `wait-for` channel on which the server wakes the watcher. */
export const CHANNEL = 'alera-titles';

const WAKE = `wait-for -S ${CHANNEL}`;

export const HOOKS: Record<string, string> = {
  ...NAMING_HOOKS,
  'pane-title-changed': `${whenTerminalTitleChanges(WAKE)} ; ${HOLD_PANE_TITLE}`,
  'pane-exited': WAKE,
  'after-kill-pane': WAKE,
  'window-unlinked': WAKE,
  'session-renamed': WAKE,
  // A config reload may put the user's format back in place of ours.
  'after-set-option': `if -F '#{m:automatic-rename*,#{hook_argument_0}}' { ${WAKE} }`,
};

export const SHOW_FORMAT = 'show -gwv automatic-rename-format';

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
  const [version = '', ...lines] = (await runScript(address, `display -p '#{version}'\n${SHOW_FORMAT}`)).split('\n');
  if (isTooOld(version)) throw new LastingError(`tmux ${version} is too old; 3.2a or later is needed`);
  const format = lines.slice(0, -1).join('\n');

  const wrap = [`set -g @alera_format ${quote(format)}`, `set -gw automatic-rename-format ${quote(WRAPPED_FORMAT)}`];
  await runScript(
    address,
    [
      ...(isWrapped(format) ? [] : wrap),
      ...Object.entries(HOOKS).map(([name, script]) => `set-hook -g ${name}[${HOOK_INDEX}] { ${script} }`),
    ].join('\n'),
  );
}

/** Never fails: a key name that tmux does not know must not cost the user their titles. */
export async function prepareExtras(address: ServerAddress, launcher: string): Promise<void> {
  await Promise.allSettled([prepareKeys(address, launcher), prepareBorders(address)]);
}
