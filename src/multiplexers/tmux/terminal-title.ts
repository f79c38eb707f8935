/** Keeps the terminal title that an agent wrote in the pane option `@alera_heard`, as our own title replaces it in #T. */

/** The frames of the animations that agents put in front of their titles. Spelt out, since a range depends on the locale. */
const FRAMES = String.raw`^(⠋|⠙|⠹|⠸|⠼|⠴|⠦|⠧|⠇|⠏|⠂|⠐|◐|◑|◒|◓|\[ . \])`;

const IS_OURS = '#{==:#{pane_title},#{@alera_title}}';

export const TERMINAL_TITLE = `#{?${IS_OURS},#{@alera_heard},#{pane_title}}`;

/** Runs `then` when an agent has written a title that differs from its last by more than a frame. */
export function whenTerminalTitleChanges(then: string): string {
  const [now, before] = ['pane_title', '@alera_heard'].map((name) => `#{s/${FRAMES}/*/:${name}}`);
  return `if -F '#{?#{@alera_state},#{?${IS_OURS},0,#{!=:${now},${before}}},0}' { set -pF @alera_heard '#{pane_title}' ; ${then} }`;
}

/** To run before we write #T. */
export function keepTerminalTitle(pane: string): string {
  return `set -pF -t ${pane} @alera_heard '${TERMINAL_TITLE}'`;
}
