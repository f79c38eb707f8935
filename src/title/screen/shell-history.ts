// What bash, zsh, fish and the usual themes put before a command. A bare `>` is left out: agents prompt with it.
const SHELL_PROMPT = /^(?:➜ +\S+(?: git:\(\S*\))?(?: ✗)?|(?:\S.{0,120}?)?[$%#❯λ»]|\S{0,80}[@~/\\].{0,120}?>) +(?=\S)/;
const RUNNER = /^(?:\w+=\S*|-\S*|sudo|env|exec|time|command|npx|bunx|uvx|pipx|pnpm|uv|run|dlx|python3?|node)$/;
const BANNER = /^[^A-Za-z]{0,80}(?:Claude Code|OpenAI Codex|Gemini CLI|Qwen Code|Copilot|Aider) \(?v\d/;

/** The command on a row that starts with a shell prompt. */
export function shellCommand(row: string): string | undefined {
  const prompt = SHELL_PROMPT.exec(row)?.[0];
  return prompt === undefined || (/\d% +$/.test(prompt) && !prompt.includes('@'))
    ? undefined
    : row.slice(prompt.length);
}

/** Drops the rows from before the agent started. Its banner marks the spot when an alias launched it. */
export function dropShellHistory(rows: string[], commands: readonly string[]): string[] {
  const launch = commands.length === 0 ? -1 : rows.findLastIndex((row) => launches(row, commands));
  const banner = rows.findLastIndex((row) => BANNER.test(row));
  return rows.slice(Math.max(launch + 1, banner));
}

/** As that, but where nothing marks the start, the last row that looks like a shell command does. */
export function dropAnyShellHistory(rows: string[], commands: readonly string[]): string[] {
  const below = dropShellHistory(rows, commands);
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
    const start = words.findIndex((word) => !RUNNER.test(word));
    const program = words[start]?.replace(/^.*\/|(?<=.)@.*$/g, '');
    // Claude marks the user's messages with `❯` too, and one may begin with the agent's name.
    const isMessage = row.startsWith('❯') && words.length - start > 3 && !/ ["'-]/.test(part);
    return !isMessage && commands.some((command) => command.split(' ')[0]?.replace(/^.*\//, '') === program);
  });
}

/** All of them, where the agent's own cannot be told. */
export function linesBeforeLaunch(lines: string[], commands: readonly string[]): string[] {
  const below = dropShellHistory(lines, commands);
  const above = lines.slice(0, lines.length - below.length);
  // A prompt below shows that the command is an earlier run's, and that an alias started this one.
  const isEarlierRun = below.some((line) => shellCommand(line) !== undefined);
  const laterCommands = above.at(-1)?.split(/&&|;/).slice(1) ?? [];
  const followsOthers = laterCommands.some((part) => commands.some((command) => part.includes(command)));
  return above.length === 0 || isEarlierRun || followsOthers ? lines : above;
}
