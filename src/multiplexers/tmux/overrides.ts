import type { ServerAddress } from '../types.ts';
import { HOOKS } from './prepare.ts';
import { runScript } from './run.ts';
import { drawsLabels, parseOptions, statusContent, type Options, type StatusContent } from './status-content.ts';

/** We set only global options and hooks. This finds where a session, window or pane with an agent hides them with its own. */

export const LEVEL_FLAGS = { session: '', window: 'w', pane: 'p' };
type Level = keyof typeof LEVEL_FLAGS;

export interface Override {
  level: Level;
  /** Such as `$1`, `@4` or `%7`. */
  id: string;
  option: string;
  /** What the status line shows there. Undefined if the option is a hook. */
  shows?: StatusContent;
}

const LEVELS: Record<string, Level> = { $: 'session', '@': 'window', '%': 'pane' };
const LIST_AGENTS_PLACES = `list-panes -a -f '#{@alera_state}' -F '#{session_id} #{window_id} #{pane_id}'`;
const SEPARATOR = 'alera-titles: next place';

export async function findOverrides(address: ServerAddress, globals: Options): Promise<Override[]> {
  const ids = new Set((await runScript(address, LIST_AGENTS_PLACES)).match(/[$@%]\d+/g));
  const places = Array.from(ids, (id) => ({ id, level: LEVELS[id.charAt(0)] ?? 'pane' }));
  if (places.length === 0) return [];
  const script = places.map(({ id, level }) => `display -p '${SEPARATOR}'\nshow -qH${LEVEL_FLAGS[level]} -t '${id}'`);
  const [, ...listings] = (await runScript(address, script.join('\n'))).split(`${SEPARATOR}\n`);
  return places.flatMap((place, index) => {
    const own = parseOptions(listings[index] ?? '');
    const names = new Set(Array.from(own.keys(), arrayName));
    const hooks = Object.keys(HOOKS).flatMap((option) => (names.has(option) ? { option } : []));
    return [...hooks, ...statusOverrides(globals, own, names)].map((found) => ({ ...place, ...found }));
  });
}

function statusOverrides(globals: Options, own: Options, names: Set<string>): Pick<Override, 'option' | 'shows'>[] {
  // An array of a session's own takes the place of the whole global one.
  const options = new Map([...[...globals].filter(([name]) => !names.has(arrayName(name))), ...own]);
  const shows = statusContent(options);
  const isNew = shows !== statusContent(globals);
  if (shows === 'nothing') return isNew ? [{ option: 'status', shows }] : [];
  if (names.has('status-format') && drawsLabels(globals) && !drawsLabels(options))
    return [{ option: 'status-format', shows }];
  if (!isNew || shows === 'window name' || (shows === 'pane title' && drawsLabels(options))) return [];
  const formats = ['status-format', 'window-status-format', 'window-status-current-format'];
  return formats.flatMap((option) => (names.has(option) ? { option, shows } : []));
}

function arrayName(name: string): string {
  return name.replace(/\[\d+\]$/, '');
}
