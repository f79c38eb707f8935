import type { Environment } from '../system/environment.ts';

/** What is known of a multiplexer without loading its adapter. */
export interface MultiplexerEntry {
  name: string;
  label: string;
  /** Set in every pane. */
  paneMarker: string;
  /** The variables that the adapter's `locate` reads, and so those that the hook records. */
  variables: readonly string[];
  /** The start of all its variables' names. A provider gets none of them. */
  prefix: string;
}

/** Plain data, as the hooks and every client need it. */
export const multiplexerCatalog: readonly MultiplexerEntry[] = [
  { name: 'tmux', label: 'tmux', paneMarker: 'TMUX', variables: ['TMUX', 'TMUX_PANE'], prefix: 'TMUX' },
  {
    name: 'wezterm',
    label: 'WezTerm',
    paneMarker: 'WEZTERM_PANE',
    variables: ['WEZTERM_PANE', 'WEZTERM_UNIX_SOCKET', 'WEZTERM_EXECUTABLE_DIR'],
    prefix: 'WEZTERM_',
  },
];

/** For messages: "tmux or WezTerm". */
export const ANY_MULTIPLEXER: string = multiplexerCatalog.map(({ label }) => label).join(' or ');

export function isMultiplexerVariable(name: string): boolean {
  return multiplexerCatalog.some(({ prefix }) => name.startsWith(prefix));
}

export function isInPane(env: Environment): boolean {
  return multiplexerCatalog.some(({ paneMarker }) => env[paneMarker]);
}
