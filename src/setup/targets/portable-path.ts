import { relative } from 'node:path';
import { homeFolder } from '../../paths.ts';
import { shellQuote } from '../../shell-quote.ts';

/** One shell word. It starts with `~` where it can, since people share their dotfiles between machines. */
export function portablePath(file: string): string {
  const inHome = relative(homeFolder(), file);
  return inHome.startsWith('..') ? shellQuote(file) : `~/${shellQuote(inHome)}`;
}
