import { basename } from 'node:path';

/** Which program a command line runs. The shell hooks get these lists too, when they are installed. */

/** Commands that run the command named after them, and the subcommands that they do it with. */
export const WRAPPERS: readonly string[] = `
  env command exec time timeout nice ionice nohup stdbuf caffeinate sudo doas
  node python python3 uv poetry pnpm yarn npm run tool`
  .trim()
  .split(/\s+/);

/** Wrappers that take a package's name, which often begins with its program's: aider-chat, gemini-cli. */
export const PACKAGE_RUNNERS: readonly string[] = ['npx', 'pnpx', 'bunx', 'uvx', 'pipx', 'dlx'];

/** Wrappers' options whose value is the next word. */
export const OPTIONS_WITH_VALUE: readonly string[] = ['--from', '--with', '--python', '--package', '-u', '-n'];

/** An assignment, an option, or a number such as a duration or a version. */
const NO_PROGRAM = /^(\w+=|-|\d[\d.]*[smhd]?$)/;
const INTERPRETER = /^(node|nodejs|bun|deno|python[\d.]*)$/i;
const LEADING_WORDS = 8;

export interface TypedProgram {
  /** Where it stands among the words. */
  index: number;
  name: string;
  /** The first part of a package's name, where a package runner starts it. Otherwise `name` again. */
  shortName: string;
}

/** The program of a simple command as people type it, looking past assignments and wrappers. */
export function programTyped(words: readonly string[]): TypedProgram | undefined {
  let isPackage = false;
  for (const [index, word] of words.entries()) {
    if (NO_PROGRAM.test(word) || OPTIONS_WITH_VALUE.includes(words[index - 1] ?? '')) continue;
    const name = nameOf(word);
    if (PACKAGE_RUNNERS.includes(name)) isPackage = true;
    else if (!WRAPPERS.includes(name)) return { index, name, shortName: isPackage ? name.replace(/-.*/, '') : name };
  }
  return undefined;
}

/** The path of a process's program, or of the script that it runs if it is an interpreter. */
export function programPathOf([first = '', ...rest]: readonly string[]): string {
  const isInterpreter = isShell([first]) || INTERPRETER.test(basename(first));
  return (isInterpreter ? rest.find((argument) => !argument.startsWith('-')) : first) ?? '';
}

export function programOf(argv: readonly string[]): string {
  return nameOf(programPathOf(argv));
}

/** The names that a process's command line starts with, such as `uvx` and `aider-chat`. */
export function wordsOf(argv: readonly string[]): string[] {
  return argv.join(' ').split(' ', LEADING_WORDS).map(nameOf);
}

export function isShell([first = '']: readonly string[]): boolean {
  return /^-?(ba|da|z|fi)?sh$/.test(basename(first));
}

/** A `sh -c claude`, as editors run their commands. It only waits for the program that it names. */
export function isShellCommand(argv: readonly string[]): boolean {
  return isShell(argv) && /^-[il]*c$/.test(argv[1] ?? '');
}

function nameOf(path: string): string {
  return basename(path).replace(/\.([cm]?[jt]s|py|rb|sh|exe)$|(?<=.)@.*/, '');
}
