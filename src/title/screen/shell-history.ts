import { programTyped } from '../../text/command-line.ts';
import type { ScreenStyle } from './style.ts';

/** What bash, zsh, fish and the usual themes put before a command. A bare `>` is left out: agents prompt with it. */
const SHELL_PROMPT = /^(?:➜ +\S+(?: git:\(\S*\))?(?: ✗)?|(?:\S.{0,120}?)?[$%#❯λ»]|\S{0,80}[@~/\\].{0,120}?>) +(?=\S)/;

/** Tables, comments and progress bars hold `%`, `#` and `>` too, but no user's name and none of the other marks. */
const SURE_PROMPT = /^➜|[$❯λ»] +$|\w@\w/;

const ROUTINE_COMMAND =
  /^(?:cd|ls|ll|la|pwd|clear|exit|cat|echo|history|which|export|source|git (?:status|diff|log))\b/;

/** What these print is a file's text, whose errors are not the user's. */
const SHOWS_TEXT = /^(?:head|less|more|bat|man|sed|diff|e?grep|rg|git (?:show|grep|blame))\b/;

const TABLE_ROW = /^(?:[^|]*\|){3}/;

const BANNER = /^[^A-Za-z]{0,80}([A-Za-z][A-Za-z ]{1,30}) \(?v\d/;

/** What shells print at Ctrl-Z. */
const JOB_STOPPED =
  /\[\d+\] {0,4}[+-]? {1,4}(?:\d+ )?(?:Stopped|suspended)|\bzsh: suspended|\bfish: Job \d+, .* has stopped/;
/** `fg` or `%1` after any prompt, perhaps with a right-hand prompt behind it, and what zsh and fish then print. */
const JOB_RESUMED =
  /(?:^|[\s;&>])(?:fg(?: %?\S{1,40})?|%[\d%+-]\d?)(?:$| {4})|\[\d+\] {0,4}[+-]? {1,4}(?:\d+ )?continued|\bSend job \d+.* to foreground/;

/** The command on a row that starts with a shell prompt. */
export function shellCommand(row: string): string | undefined {
  const prompt = promptOf(row);
  return prompt ? row.slice(prompt.length) : undefined;
}

function promptOf(row: string): string {
  const [prompt = ''] = SHELL_PROMPT.exec(row) ?? [];
  return /\d% +$/.test(prompt) && !prompt.includes('@') ? '' : prompt;
}

/** The last command that tells what the user works on, unlike `ls`, and its messages. With none, all that was printed. */
export function readShell(rows: string[]): { command?: string; printed: string[] } {
  // The shell's last prompt has no command yet, so each row is tried with one.
  const prompts = rows.map((row) => promptOf(`${row} x`));
  const hasSurePrompt = prompts.some((prompt) => SURE_PROMPT.test(prompt));
  const commands = prompts.map((prompt, at) =>
    prompt && (!hasSurePrompt || SURE_PROMPT.test(prompt)) ? rows[at]?.slice(prompt.length) : undefined,
  );
  const last = commands.findLastIndex((command) => command && !ROUTINE_COMMAND.test(command));
  const command = commands[last];
  if (command === undefined) return { printed: rows.filter((_, at) => commands[at] === undefined) };
  const next = commands.findIndex((each, at) => at > last && each !== undefined);
  const printed = SHOWS_TEXT.test(command) ? [] : rows.slice(last + 1, next === -1 ? undefined : next);
  return { command, printed: printed.filter((row) => !TABLE_ROW.test(row)) };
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
