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
  const rows = (await runScript(address, LIST_AGENTS_PLACES)).split('\n').map((row) => row.split(' '));
  const ids = new Set(rows.flat().filter(Boolean));
  const places = Array.from(ids, (id) => ({ id, level: LEVELS[id.charAt(0)] ?? 'pane' }));
  if (places.length === 0) return [];
  const script = places.map(({ id, level }) => `display -p '${SEPARATOR}'\nshow -qH${LEVEL_FLAGS[level]} -t '${id}'`);
  const [, ...listings] = (await runScript(address, script.join('\n'))).split(`${SEPARATOR}\n`);
  const ownOptions = new Map(places.map(({ id }, index) => [id, parseOptions(listings[index] ?? '')]));
  const ownOf = (id = ''): Options => ownOptions.get(id) ?? new Map();
  return places.flatMap((place) => {
    const own = ownOf(place.id);
    const names = namesIn(own);
    const [session] = rows.find((row) => row.includes(place.id)) ?? [];
    const inherited = place.level === 'session' ? globals : overlay(globals, ownOf(session));
    const hooks = Object.keys(HOOKS).flatMap((option) => (names.has(option) ? { option } : []));
    return [...hooks, ...statusOverrides(inherited, own)].map((found) => ({ ...place, ...found }));
  });
}

function statusOverrides(inherited: Options, own: Options): Pick<Override, 'option' | 'shows'>[] {
  const names = namesIn(own);
  const options = overlay(inherited, own);
  const shows = statusContent(options);
  const isNew = shows !== statusContent(inherited);
  if (shows === 'nothing') return isNew ? [{ option: 'status', shows }] : [];
  if (names.has('status-format') && drawsLabels(inherited) && !drawsLabels(options))
    return [{ option: 'status-format', shows }];
  if (!isNew || shows === 'window name' || (shows === 'pane title' && drawsLabels(options))) return [];
  const formats = ['status-format', 'window-status-format', 'window-status-current-format'];
  return formats.flatMap((option) => (names.has(option) ? { option, shows } : []));
}

/** An array among the own options takes the place of the whole inherited one. */
function overlay(inherited: Options, own: Options): Options {
  const names = namesIn(own);
  return new Map([...[...inherited].filter(([name]) => !names.has(arrayName(name))), ...own]);
}

function namesIn(options: Options): Set<string> {
  return new Set(Array.from(options.keys(), arrayName));
}

function arrayName(name: string): string {
  return name.replace(/\[\d+\]$/, '');
}
