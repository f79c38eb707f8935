import { basename } from 'node:path';

/** One word for sh, bash, zsh and fish alike. Backslashes stand outside the quotes, where all four agree. */
export function shellQuote(word: string): string {
  return /^[\w/.:@+-]+$/.test(word) ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`;
}

const INTERPRETER = /^(node|nodejs|bun|deno|python[\d.]*)$/i;

const LEADING_WORDS = 8;

/** The name of the program, or of the script that an interpreter runs. */
export function programOf([first = '', ...rest]: readonly string[]): string {
  const isInterpreter = isShell([first]) || INTERPRETER.test(basename(first));
  return nameOf((isInterpreter ? rest.find((argument) => !argument.startsWith('-')) : first) ?? '');
}

/** The names that a command line starts with, such as `uvx` and `aider-chat`. */
export function wordsOf(argv: readonly string[]): string[] {
  return argv.join(' ').split(' ', LEADING_WORDS).map(nameOf);
}

export function isShell([first = '']: readonly string[]): boolean {
  return /^-?(ba|da|z|fi)?sh$/.test(basename(first));
}

function nameOf(path: string): string {
  return basename(path).replace(/\.([cm]?js|py|sh|exe)$|(?<=.)@.*/, '');
}
