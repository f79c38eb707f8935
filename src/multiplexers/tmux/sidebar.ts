import { shellQuote } from '../../text/shell-quote.ts';
import type { JumpStart } from '../types.ts';
import type { Scripts } from './run.ts';
import { quote } from './text.ts';

const WIDTH = 28;

/** A sidebar's pane is known by the command that made it, so a pane with the user's shell is never taken for one. */
const STARTED_AS_SIDEBAR = '#{m/r:(alera-titles|launcher).? ui --sidebar.?$,#{pane_start_command}}';
/** tmux would compile that pattern for each pane, so a cheap test comes first. */
const IS_SIDEBAR = `#{?#{m:*--sidebar*,#{pane_start_command}},${STARTED_AS_SIDEBAR},0}`;

/** The id of the first sidebar in the current window, and in any window. */
const SIDEBAR_HERE = `#{s/ .*//:#{P:#{?${IS_SIDEBAR},#{pane_id} ,}}}`;
const SIDEBAR_ANYWHERE = `#{s/ .*//:#{S:#{W:#{P:#{?#{&&:${IS_SIDEBAR},#{==:#{window_active_clients},0}},#{pane_id} ,}}}}}`;

/**
 * For the `after-split-window` hook. Synchronized, a sidebar would take what is typed for agents as its own keys, and
 * pass its Enter on to them. Under `remain-on-exit`, `q` would leave a dead pane.
 */
export const SET_UP_SIDEBAR = `if -F '${IS_SIDEBAR}' { set -p synchronize-panes off ; set -p remain-on-exit off }`;

/** Closes the window's sidebar. If it has none, fetches one that no client shows, or else opens a new one. */
export function toggleSidebar(launcher: string): string {
  const open = `split-window -fhb -l ${WIDTH} ${quote(`${shellQuote(launcher)} ui --sidebar`)}`;
  // Only `run-shell -C` expands a format in a command's target.
  const close = `run-shell -C 'kill-pane -t ${SIDEBAR_HERE}'`;
  const fetch = `run-shell -C 'join-pane -fhb -l ${WIDTH} -s ${SIDEBAR_ANYWHERE}'`;
  return `if -F '${SIDEBAR_HERE}' { ${close} } { if -F '${SIDEBAR_ANYWHERE}' { ${fetch} } { ${open} } }`;
}

const PLACE = '#{pane_id} #{pane_width} #{pane_at_left}#{pane_at_right}';
const WINDOW_AND_SIDEBAR = `#{window_id} #{P:#{?${IS_SIDEBAR},${PLACE} ,}}`;
const SOME_SESSION_SHOWS_ONE = `#{S:#{P:#{?${IS_SIDEBAR},1,}}}`;

/** Runs `jump` and returns its output. A sidebar goes ahead of it, and with none in sight, all is one call of tmux. */
export async function jumpWithSidebar(server: Scripts, target: string, from: JumpStart, jump: string): Promise<string> {
  const places = listPlaces(server, target, from);
  const answer = await server.run(
    from.sidebar ? places : `if -F '${SOME_SESSION_SHOWS_ONE}' { ${places} } { ${jump} }`,
  );
  if (!from.sidebar && !answer.startsWith('used @')) return answer;
  const move = moveSidebar(answer, target, from);
  // A sidebar that cannot move, as into a window with no room, does not keep the user from the pane.
  if (move) await server.run(server.inPane(target, move)).catch(() => undefined);
  return server.run(jump);
}

/** Prints what `moveSidebar` needs to know. */
function listPlaces({ inPane }: Scripts, target: string, { sidebar }: JumpStart): string {
  const starts = sidebar
    ? [inPane(sidebar, `display -p -t ${sidebar} 'own #{window_id} ${PLACE}'`)]
    : [`display -p 'used ${WINDOW_AND_SIDEBAR}'`, `list-clients -F '#{client_name} ${WINDOW_AND_SIDEBAR}'`];
  return [...starts, inPane(target, `display -p -t ${target} 'target ${WINDOW_AND_SIDEBAR}'`)].join('\n');
}

/** The command that takes a sidebar to the window of `target`, with its width and on its side. Undefined if none should move. */
function moveSidebar(places: string, target: string, { client = 'used', sidebar }: JumpStart): string | undefined {
  const rows = places.split('\n').map((row) => row.split(' '));
  const rowOf = (name: string): string[] => rows.find(([first]) => first === name) ?? [];
  const [, window, id, width, edges] = rowOf(sidebar ? 'own' : client);
  const [, targetWindow, targetSidebar] = rowOf('target');
  // A pane that spans its window from left to right is not at the side of anything.
  if (!id || edges === '11' || window === targetWindow || targetSidebar) return undefined;
  return `join-pane -dfh${edges === '01' ? '' : 'b'} -l ${width} -s ${id} -t ${target}`;
}
