import { programTyped } from '../../text/command-line.ts';
import type { ScreenStyle } from './style.ts';

/** What bash, zsh, fish and the usual themes put before a command. A bare `>` is left out: agents prompt with it. */
const SHELL_PROMPT = /^(?:➜ +\S+(?: git:\(\S*\))?(?: ✗)?|(?:\S.{0,120}?)?[$%#❯λ»]|\S{0,80}[@~/\\].{0,120}?>) +(?=\S)/;

const ROUTINE_COMMAND =
  /^(?:cd|ls|ll|la|pwd|clear|exit|cat|echo|history|which|export|source|git (?:status|diff|log))\b/;

const BANNER = /^[^A-Za-z]{0,80}([A-Za-z][A-Za-z ]{1,30}) \(?v\d/;

/** What shells print at Ctrl-Z. */
const JOB_STOPPED =
  /\[\d+\] {0,4}[+-]? {1,4}(?:\d+ )?(?:Stopped|suspended)|\bzsh: suspended|\bfish: Job \d+, .* has stopped/;
/** `fg` or `%1` after any prompt, perhaps with a right-hand prompt behind it, and what zsh and fish then print. */
const JOB_RESUMED =
  /(?:^|[\s;&>])(?:fg(?: %?\S{1,40})?|%[\d%+-]\d?)(?:$| {4})|\[\d+\] {0,4}[+-]? {1,4}(?:\d+ )?continued|\bSend job \d+.* to foreground/;

/** The command on a row that starts with a shell prompt. */
export function shellCommand(row: string): string | undefined {
  const prompt = SHELL_PROMPT.exec(row)?.[0];
  return prompt === undefined || (/\d% +$/.test(prompt) && !prompt.includes('@'))
    ? undefined
    : row.slice(prompt.length);
}

/** Whether a row holds a command that tells what the user works on, unlike `ls`. */
export function isTellingCommand(row: string): boolean {
  const command = shellCommand(row);
  return command !== undefined && !ROUTINE_COMMAND.test(command);
}

/** Drops the rows from before the agent started. Its banner marks the spot when an alias launched it. */
export function dropShellHistory(rows: string[], { commands, banner }: ScreenStyle): string[] {
  const launchRow = commands.length === 0 ? -1 : rows.findLastIndex((row) => launches(row, commands));
  const bannerRow = banner ? rows.findLastIndex((row) => BANNER.exec(row)?.[1] === banner) : -1;
  return rows.slice(Math.max(launchRow + 1, bannerRow));
}

/** The rows that the agent's latest run printed. Undefined where nothing shows where that run began. */
export function rowsSinceLaunch(rows: string[], style: ScreenStyle): string[] | undefined {
  const below = dropShellHistory(rows, style);
  if (style.banner && BANNER.exec(below[0] ?? '')?.[1] === style.banner) return below;
  if (below.length === rows.length) return undefined;
  // A later command means that the launch was an earlier run's, and that an alias started this one.
  const isCommand = (row: string): boolean => {
    const line = shellCommand(row);
    return line !== undefined && (!row.startsWith('❯') || /^\S+( -.*)?$/.test(line));
  };
  return below.slice(below.findLastIndex(isCommand) + 1);
}

/** Just after a launch: the rows down to the command that started the agent. All rows, where that cannot be found. */
export function rowsBeforeLaunch(rows: string[], style: ScreenStyle): string[] {
  const below = dropShellHistory(rows, style);
  const above = rows.slice(0, rows.length - below.length);
  const isEarlierRun = below.some((row) => shellCommand(row) !== undefined || isJobControl(row));
  // In `make && claude`, what follows the command is not all the agent's.
  const laterCommands = above.at(-1)?.split(/&&|;/).slice(1) ?? [];
  const followsOthers = laterCommands.some((part) => style.commands.some((command) => part.includes(command)));
  return above.length === 0 || isEarlierRun || followsOthers ? rows : above;
}

/** Drops all that was printed until the agent last came back from Ctrl-Z. With no sign of its return, that is everything. */
export function dropPauses(rows: string[]): string[] {
  const last = rows.findLastIndex(isJobControl);
  return JOB_STOPPED.test(rows[last] ?? '') ? [] : rows.slice(last + 1);
}

function isJobControl(row: string): boolean {
  return JOB_STOPPED.test(row) || JOB_RESUMED.test(row);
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
