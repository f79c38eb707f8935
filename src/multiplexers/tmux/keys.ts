import { shellQuote } from '../../text/shell-quote.ts';
import type { ServerAddress } from '../types.ts';
import { runScript } from './run.ts';
import { quote } from './text.ts';

export interface Key {
  /** The tmux option that chooses another key, or `none`. */
  option: string;
  initial: string;
  note: string;
  command(launcher: string): string;
}

export const KEYS: readonly Key[] = [
  {
    option: '@alera-regenerate-key',
    initial: 'T',
    note: 'Regenerate the title (alera-titles)',
    command: (launcher) => {
      // Any output or failure of `run-shell` would cover the pane.
      const line = `${shellQuote(launcher).replaceAll('#', '##')} regenerate --pane '#{pane_id}' --notify >/dev/null 2>&1 || true`;
      return `display-message -d 2000 ${quote('Generating title…')} ; run-shell -b ${quote(line)}`;
    },
  },
  {
    option: '@alera-ui-key',
    initial: 'A',
    note: 'Show all agents (alera-titles)',
    command: (launcher) => `display-popup -E -w 90% -h 80% ${quote(`${shellQuote(launcher)} ui`)}`,
  },
];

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
  for (const [, key = '', note] of answers.matchAll(/^ *(\S+) +(.*)$/gm)) {
    if (KEYS.some((ours) => ours.note === note)) bound.set(key, 'ours');
  }
  const wishes = answers.split('\n', KEYS.length);
  const spell = async (key: string): Promise<string> => {
    if (key.length === 1 || key === 'none' || bound.has(key)) return key;
    // `^g`, `c-g` and `C-g` are one key. tmux fails for one that is not bound.
    return boundKeys(await runScript(address, `list-keys -T prefix ${quote(key)}`).catch(() => ''))[0] ?? key;
  };
  return { chosen: await Promise.all(KEYS.map(({ initial }, index) => spell(wishes[index] || initial))), bound };
}

/** Binds the keys that are free, and frees those that we no longer want. */
export async function prepareKeys(address: ServerAddress, launcher: string): Promise<void> {
  const { chosen, bound } = await readKeys(address);
  const binds = KEYS.flatMap(({ note, command }, index) => {
    const key = chosen[index] ?? 'none';
    if (key === 'none' || bound.get(key) === 'taken') return [];
    return [`bind-key -N ${quote(note)} ${quote(key)} { ${command(launcher)} }`];
  });
  await runScript(address, [...unbindCommands(bound, chosen), ...binds].join('\n'));
}

export function unbindCommands(bound: Keys['bound'], kept: readonly string[] = []): string[] {
  const unwanted = [...bound].filter(([key, owner]) => owner === 'ours' && !kept.includes(key));
  return unwanted.map(([key]) => `unbind-key ${quote(key)}`);
}

function boundKeys(listing: string): string[] {
  const rows = listing.matchAll(/^bind-key +(?:-r +)?-T prefix +(\S+) /gm);
  return [...rows].map(([, key = '']) => key.replace(/^\\(?=.)|^"(.+)"$/, '$1'));
}
