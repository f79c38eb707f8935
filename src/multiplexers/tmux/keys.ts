import { digest } from '../../text/digest.ts';
import { shellQuote } from '../../text/shell-quote.ts';
import type { ServerAddress } from '../types.ts';
import { runScript } from './run.ts';
import { toggleSidebar } from './sidebar.ts';
import { quote } from './text.ts';

export interface Key {
  /** The tmux option that chooses another key, or `none`. */
  option: string;
  /** For `doctor` and `setup`: completes "prefix T …". */
  purpose: string;
  initial: string;
  /** The key to take where tmux itself binds the first, with the note that tmux gives that binding. */
  instead?: { key: string; stockNote: string };
  note: string;
  command(launcher: string): string;
}

const IS_SMALL_CLIENT = '#{||:#{e|<:#{client_width},100},#{e|<:#{client_height},30}}';

export const KEYS: readonly Key[] = [
  {
    option: '@alera-regenerate-key',
    purpose: 'makes a new title',
    initial: 'T',
    instead: { key: 'G', stockNote: 'Change the pane title' },
    note: 'Regenerate the title (alera-titles)',
    command: (launcher) =>
      `display-message -d 2000 ${quote('Generating title…')} ; ${inBackground(launcher, "regenerate --pane '#{pane_id}' --notify")}`,
  },
  {
    option: '@alera-ui-key',
    purpose: 'shows all agents',
    initial: 'A',
    note: 'Show all agents (alera-titles)',
    command: (launcher) => {
      const popup = (size: string): string => `display-popup -E ${size} ${quote(`${shellQuote(launcher)} ui`)}`;
      return `if -F '${IS_SMALL_CLIENT}' { ${popup('-w 100% -h 100%')} } { ${popup('-w 90% -h 80%')} }`;
    },
  },
  {
    option: '@alera-sidebar-key',
    purpose: 'shows or hides the sidebar',
    initial: 'S',
    note: 'Show or hide the sidebar of agents (alera-titles)',
    command: toggleSidebar,
  },
  {
    option: '@alera-next-key',
    purpose: 'jumps to the agent that needs you',
    initial: 'N',
    note: 'Jump to the agent that needs you (alera-titles)',
    command: (launcher) => inBackground(launcher, "next --notify '#{pane_id}'"),
  },
];

/** A key table that no key leads to, in which tmux spells a key for us. */
const SCRATCH_TABLE = 'alera-titles-spelling';

interface Keys {
  /** For each of `KEYS`: as tmux spells it if it is bound, or `none`. */
  chosen: string[];
  bound: Map<string, 'ours' | 'taken'>;
}

export async function readKeys(address: ServerAddress): Promise<Keys> {
  const questions = [...KEYS.map(({ option }) => `display -p '#{${option}}'`), 'list-keys', `list-keys -N -P ''`];
  const answers = await runScript(address, questions.join('\n'));
  const bound: Keys['bound'] = new Map(boundKeys(answers).map((key) => [key, 'taken']));
  // A user's own binding may run our launcher too, so ours are known by their notes.
  const notes = new Map(Array.from(answers.matchAll(/^ *(\S+) +(.*)$/gm), ([, key = '', note = '']) => [note, key]));
  for (const [, key = '', note] of answers.matchAll(/^ *(\S+) +(.*)$/gm)) {
    if (KEYS.some((ours) => ours.note === note)) bound.set(key, 'ours');
  }
  const usualKey = ({ initial, instead }: Key): string =>
    instead && notes.get(instead.stockNote) === initial ? instead.key : initial;
  const wishes = answers.split('\n', KEYS.length);
  const spell = async (key: string): Promise<string> => {
    if (key.length === 1 || key === 'none' || bound.has(key)) return key;
    // `^g`, `c-g` and `C-g` are one key. All keys are listed, since tmux 3.7 prints a list of one to the status line.
    const script = `bind-key -T ${SCRATCH_TABLE} ${quote(key)} clock-mode\nlist-keys\nunbind-key -aq -T ${SCRATCH_TABLE}`;
    return boundKeys(await runScript(address, script).catch(() => ''), SCRATCH_TABLE)[0] ?? key;
  };
  return { chosen: await Promise.all(KEYS.map((key, index) => spell(wishes[index] || usualKey(key)))), bound };
}

/**
 * Binds the keys that are free, and frees those that we no longer want. A key that is in place is not bound again,
 * since the user or a plugin may have taken it since we looked.
 */
export async function prepareKeys(address: ServerAddress, launcher: string): Promise<void> {
  const { chosen, bound } = await readKeys(address);
  const binds = KEYS.flatMap(({ note, command }, index) => {
    const key = chosen[index] ?? 'none';
    if (key === 'none' || bound.get(key) === 'taken') return [];
    const bind = `bind-key -N ${quote(note)} ${quote(key)} { ${command(launcher)} }`;
    const [option, stamp] = [`@alera_key_${index}`, digest(16, bind)];
    const isNeeded = bound.has(key) ? `#{!=:#{${option}},${stamp}}` : '1';
    return [`if -F '${isNeeded}' { ${bind} ; set -g ${option} ${stamp} }`];
  });
  await runScript(address, [...unbindCommands(bound, chosen), ...binds].join('\n'));
}

export function unbindCommands(bound: Keys['bound'], kept: readonly string[] = []): string[] {
  const unwanted = [...bound].filter(([key, owner]) => owner === 'ours' && !kept.includes(key));
  return unwanted.map(([key]) => `unbind-key ${quote(key)}`);
}

/** Any output or failure of `run-shell` would cover the pane. */
function inBackground(launcher: string, args: string): string {
  return `run-shell -b ${quote(`${shellQuote(launcher).replaceAll('#', '##')} ${args} >/dev/null 2>&1 || true`)}`;
}

function boundKeys(listing: string, table = 'prefix'): string[] {
  const rows = listing.matchAll(new RegExp(String.raw`^bind-key +(?:-r +)?-T ${table} +(\S+) `, 'gm'));
  return [...rows].map(([, key = '']) => key.replace(/^\\(?=.)|^"(.+)"$/, '$1'));
}
