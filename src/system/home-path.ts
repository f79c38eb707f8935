// People share config files between machines whose home folders differ, so paths in those files start with `~`.
import { join, relative } from 'node:path';
import { shellQuote } from '../text/shell-quote.ts';
import { homeFolder } from './paths.ts';

/** The path with `~` in place of the home folder, if it lies inside it. */
export function withTilde(path: string): string {
  const inHome = relative(homeFolder(), path);
  return inHome.startsWith('../') ? path : `~/${inHome}`;
}

export function expandTilde(path: string): string {
  return path.startsWith('~/') ? join(homeFolder(), path.slice(2)) : path;
}

/** A path as one shell word. A leading `~` stays outside the quotes, so that the shell expands it. */
export function quotePath(path: string): string {
  return path.startsWith('~/') ? `~/${shellQuote(path.slice(2))}` : shellQuote(path);
}

export function portablePath(path: string): string {
  return quotePath(withTilde(path));
}
