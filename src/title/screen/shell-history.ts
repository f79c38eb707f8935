// What bash, zsh, fish and the usual themes put before a command. A bare `>` is left out: agents prompt with it.
import { programTyped } from '../../text/command-line.ts';
import type { ScreenStyle } from './style.ts';

const SHELL_PROMPT = /^(?:➜ +\S+(?: git:\(\S*\))?(?: ✗)?|(?:\S.{0,120}?)?[$%#❯λ»]|\S{0,80}[@~/\\].{0,120}?>) +(?=\S)/;

const BANNER = /^[^A-Za-z]{0,80}([A-Za-z][A-Za-z ]{1,30}) \(?v\d/;

/** The command on a row that starts with a shell prompt. */
export function shellCommand(row: string): string | undefined {
  const prompt = SHELL_PROMPT.exec(row)?.[0];
  return prompt === undefined || (/\d% +$/.test(prompt) && !prompt.includes('@'))
    ? undefined
    : row.slice(prompt.length);
}

/** Drops the rows from before the agent started. Its banner marks the spot when an alias launched it. */
export function dropShellHistory(rows: string[], { commands, habits }: ScreenStyle): string[] {
  const names = habits.flatMap(({ banner }) => banner ?? []);
  const launch = commands.length === 0 ? -1 : rows.findLastIndex((row) => launches(row, commands));
  const banner = rows.findLastIndex((row) => names.includes(BANNER.exec(row)?.[1] ?? ''));
  return rows.slice(Math.max(launch + 1, banner));
}

/** Like `dropShellHistory`. Where that finds no start, it is the last row that looks like a shell command. */
export function dropAnyShellHistory(rows: string[], style: ScreenStyle): string[] {
  const below = dropShellHistory(rows, style);
  if (below.length < rows.length) return below;
  const isCommand = (row: string): boolean => {
    const line = shellCommand(row);
    return line !== undefined && (!row.startsWith('❯') || /^\S+( -.*)?$/.test(line));
  };
  return rows.slice(rows.findLastIndex(isCommand) + 1);
}

function launches(row: string, commands: readonly string[]): boolean {
  const line = shellCommand(row);
  if (line === undefined) return false;
  return line.split(/&&|[;|]/).some((part) => {
    const words = part.trim().split(/\s+/);
    const program = programTyped(words);
    if (!program) return false;
    // Some agents mark the user's messages with `❯` too, and one may begin with the agent's name.
    const isMessage = row.startsWith('❯') && words.length - program.index > 3 && !/ ["'-]/.test(part);
    return !isMessage && commands.some((command) => command === program.name || command === program.shortName);
  });
}

/** The lines down to the command that starts the agent. All of them, where that command cannot be found. */
export function linesBeforeLaunch(lines: string[], style: ScreenStyle): string[] {
  const below = dropShellHistory(lines, style);
  const above = lines.slice(0, lines.length - below.length);
  // A prompt below shows that the command is an earlier run's, and that an alias started this one.
  const isEarlierRun = below.some((line) => shellCommand(line) !== undefined);
  const laterCommands = above.at(-1)?.split(/&&|;/).slice(1) ?? [];
  const followsOthers = laterCommands.some((part) => style.commands.some((command) => part.includes(command)));
  return above.length === 0 || isEarlierRun || followsOthers ? lines : above;
}
