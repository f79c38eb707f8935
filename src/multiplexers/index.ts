import { join } from 'node:path';
import type { Environment } from '../system/environment.ts';
import { managedPaths, statePaths } from '../system/paths.ts';
import { tmux } from './tmux/index.ts';
import type { Location, Multiplexer, MultiplexerKind, ServerAddress } from './types.ts';
import { wezterm } from './wezterm/index.ts';

/** Innermost first: where both sets of variables are present and no tty can decide, the user is in tmux. */
export const multiplexers: readonly MultiplexerKind[] = [tmux, wezterm];

/** The running servers that these variables name, innermost first. */
export function* locationsIn(env: Environment): Generator<Location> {
  for (const kind of multiplexers) {
    const location = kind.locate(env);
    if (location) yield location;
  }
}

/** `key` names the server's folder among our state. A server that no watcher has met has none. */
export function openMultiplexer(address: ServerAddress, key = 'unmet'): Multiplexer | undefined {
  const host = { folder: join(statePaths().servers, key), launcher: managedPaths().launcher };
  return multiplexers.find(({ name }) => name === address.kind)?.open(address, host);
}
