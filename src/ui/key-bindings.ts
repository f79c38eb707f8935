import type { Key } from './terminal/input.ts';

/** One table per screen gives its keys, its footer and its help, so they cannot disagree. */
export interface Command {
  /** The key as the footer and the help show it. */
  key: string;
  /** The `Key` names that run it, where those are not just `key`. */
  names?: readonly string[];
  /** The command's name in the footer. An empty label leaves it out. */
  label: string;
  help?: string;
  /** A disabled command is shown, but its key does nothing. */
  disabled?: boolean;
  /** `name` is empty for a click on the command's hint. */
  run(name: string): unknown;
}

/** Runs the command for a key. Returns false when no command has that key. */
export function press(commands: readonly Command[], { name }: Key): boolean {
  const command = commands.find(({ key, names = [key.toLowerCase()] }) => names.includes(name));
  if (!command?.disabled) command?.run(name);
  return command !== undefined;
}

/** The keys that move through any list. While the user types, those that edit or are letters are left out. */
export function movement(move: (steps: number) => void, page: number, typing = false): Command[] {
  const pair = (key: string, help: string, steps: number, back: string[], forth: string[]): Command => ({
    key,
    label: '',
    help,
    names: [...back, ...forth].filter((name) => !typing || /^(up|down|page.*|ctrl\+[np])$/.test(name)),
    run: (name) => move(back.includes(name) ? -steps : steps),
  });
  return [
    pair('↑↓ j k', 'Move', 1, ['up', 'k', 'ctrl+p'], ['down', 'j', 'ctrl+n']),
    pair('PgUp PgDn', 'Move a page', page, ['pageup', 'ctrl+u'], ['pagedown', 'ctrl+d']),
    pair('g G', 'First, last', Infinity, ['home', 'g'], ['end', 'G']),
  ];
}

export function clamp(index: number, length: number): number {
  return Math.max(0, Math.min(index, length - 1));
}
