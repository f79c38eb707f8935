import { shellQuote } from '../../shell-quote.ts';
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
    note: 'Regenerate the title',
    command: (launcher) => {
      // Any output or failure of `run-shell` would cover the pane.
      const line = `${shellQuote(launcher).replaceAll('#', '##')} regenerate --pane '#{pane_id}' --notify >/dev/null 2>&1 || true`;
      return `display-message -d 2000 ${quote('Generating title…')} ; run-shell -b ${quote(line)}`;
    },
  },
  {
    option: '@alera-ui-key',
    initial: 'A',
    note: 'Show all agents',
    command: (launcher) => `display-popup -E -w 90% -h 80% ${quote(`${shellQuote(launcher)} ui`)}`,
  },
];

/** The commands of the prefix table by key, from the output of `list-keys -T prefix`. */
export function parseBindings(listing: string): Map<string, string> {
  const rows = listing.matchAll(/^bind-key +(?:-r +)?-T prefix +(\S+) +(.*)$/gm);
  return new Map([...rows].map(([, key = '', command = '']) => [key.replace(/^\\(?=.)|^"(.+)"$/, '$1'), command]));
}

export function isOurBinding(command: string): boolean {
  return command.includes('alera-titles/launcher');
}

/** Binds the keys that are free, and frees those that we no longer want. */
export function keyCommands(chosen: readonly string[], bound: Map<string, string>, launcher: string): string[] {
  const unbinds = [...bound]
    .filter(([key, command]) => isOurBinding(command) && /--notify| ui"$/.test(command) && !chosen.includes(key))
    .map(([key]) => `unbind-key ${quote(key)}`);
  const binds = KEYS.flatMap(({ note, command }, index) => {
    const key = chosen[index] ?? 'none';
    const taken = bound.has(key) && !isOurBinding(bound.get(key) ?? '');
    return key === 'none' || taken ? [] : [`bind-key -N ${quote(note)} ${quote(key)} { ${command(launcher)} }`];
  });
  return [...unbinds, ...binds];
}
