import { HAS_RESURRECT } from './shells.ts';
import { quote } from './text.ts';

/**
 * Keeps the terminal title that an agent wrote in the pane option `@alera_heard`, as our own title replaces it in #T.
 * The global option `@alera_agent_titles` is a pattern for the titles that only agents write.
 */

/** The frames of the animations that agents put in front of their titles. Spelt out, since a range depends on the locale. */
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏⠂⠐◐◑◒◓';
const FRAMES = String.raw`^(\[mosh] )?(${[...SPINNER].join('|')}|\[ . \])`;

const BOTH_SPIN = `#{m:[${SPINNER}][${SPINNER}],#{=1:pane_title}#{=1:@alera_heard}}`;
/** A quick first test, as each agent may send ten frames a second and `FRAMES` takes long to compile. */
const HAS_ONLY_SPUN = `#{?${BOTH_SPIN},#{==:#{=1:@alera_heard}#{s/^.//:pane_title},#{@alera_heard}},0}`;

const IS_OURS = '#{&&:#{!=:#{@alera_title},},#{==:#{pane_title},#{@alera_title}}}';

/** tmux takes a command of kitty's graphics protocol for a title. Agents send one to ask whether they can show images. */
const IS_GRAPHICS = '#{m:G[a-zA-Z]=*,#{pane_title}}';

/** Whether #T only covers the title that the pane's program last wrote. */
const IS_COVERED = `#{||:${IS_OURS},${IS_GRAPHICS}}`;

const IS_FROM_AGENT = `#{||:${isAgents('pane_title')},${IS_GRAPHICS}}`;

export const TERMINAL_TITLE = `#{?${IS_COVERED},#{@alera_heard},#{pane_title}}`;

/** The title to give back later. An agent's own would outlive that agent, so tmux's default stands in for it. */
export const TITLE_TO_KEEP = `#{?${IS_FROM_AGENT},#{host},#{pane_title}}`;

const [NOW, BEFORE] = ['pane_title', '@alera_heard'].map((name) => `#{s/${FRAMES}/*/:${name}}`);

/** tmux copies a hook's whole text into its log at every run, so the long formats stand in global options. */
export const TERMINAL_TITLE_OPTIONS = {
  '@alera_is_next_frame': HAS_ONLY_SPUN,
  '@alera_is_agents': `#{?#{@alera_state},1,${IS_FROM_AGENT}}`,
  '@alera_is_news': `#{?${IS_COVERED},0,#{!=:${NOW},${BEFORE}}}`,
};

export const IS_NEXT_FRAME = '#{E:@alera_is_next_frame}';

/**
 * Runs `then` when an agent has written a title that differs from its last by more than a frame. In a pane that we do
 * not follow, that takes a title of an agent's shape, or the first one after it.
 */
export function whenTerminalTitleChanges(then: string): string {
  return `
    if -F '#{E:@alera_is_agents}' {
      if -F '#{E:@alera_is_news}' { set -pF @alera_heard '#{pane_title}' ; ${then} }
    } {
      if -F '#{@alera_heard}' { set -pu @alera_heard ; ${then} }
    }`;
}

export function setAgentTitles(pattern: string): string {
  return `set -g @alera_agent_titles ${quote(pattern)}`;
}

/** To run before we write #T. */
export function keepTerminalTitle(pane: string): string {
  return `if -F -t ${pane} '#{?${IS_COVERED},0,1}' { set -pF -t ${pane} @alera_heard '#{pane_title}' }`;
}

/**
 * tmux-resurrect brings back the title that we wrote in an earlier server, which is not one to give back. Where the pane
 * is not known to be restored, that title is told by being the same as ours.
 */
export function forgetRestoredTitle(pane: string, isRestored = false): string {
  const isLeftOver = isRestored ? '1' : `#{&&:${HAS_RESURRECT},#{==:#{@alera_pane_was},#{@alera_title}}}`;
  const forget = (option: string): string => `set -pF -t ${pane} ${option} '#{host}'`;
  const forgetHeard = `if -F -t ${pane} '#{==:#{@alera_heard},#{@alera_pane_was}}' { ${forget('@alera_heard')} }`;
  return `if -F -t ${pane} '${isLeftOver}' { ${forgetHeard} ; ${forget('@alera_pane_was')} }`;
}

/** What takes the place of our title in #T. An agent that still runs gets its own back, as it may be known only by that. */
export function titleAfterOurs(hasAgent: boolean): string {
  return hasAgent ? '#{?@alera_heard,#{@alera_heard},#{@alera_pane_was}}' : '#{@alera_pane_was}';
}

/** An agent that was killed or cut off leaves its title behind, which would pass for that of the next connection. */
export function dropLeftOverTitle(pane: string): string {
  const earlier = '#{?#{@alera_pane_was},#{@alera_pane_was},#{host}}';
  return `if -F -t ${pane} '${IS_FROM_AGENT}' { select-pane -t ${pane} -T '${earlier}' }`;
}

function isAgents(title: string): string {
  return `#{?#{@alera_agent_titles},#{m/r:#{@alera_agent_titles},#{${title}}},0}`;
}
