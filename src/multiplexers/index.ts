import { tmux } from './tmux/index.ts';
import type { MultiplexerKind } from './types.ts';
import { wezterm } from './wezterm/index.ts';

/** Innermost first: where both sets of variables are present and no tty can decide, the user is in tmux. */
export const multiplexers: readonly MultiplexerKind[] = [tmux, wezterm];
