import { LIVE_FACTS, NOTED_FACTS, type Facts } from './label-facts.ts';
import { ROUTINE_HOOK } from './naming.ts';

const fromPanes = ({ read }: Facts): string => `${read('@alera_namer')}${read('@alera_marks')}`;
const IS_OUTDATED = `#{!=:${fromPanes(NOTED_FACTS)},${fromPanes(LIVE_FACTS)}}`;
const UPDATES = `#{S:#{W:#{?${IS_OUTDATED},set-hook -R -t #{pane_id} ${ROUTINE_HOOK} ; ,}}}`;

/**
 * In tmux 3.2a, `swap-pane` fires a hook only for a window whose active pane changes. This updates any other window
 * whose panes no longer match its label.
 */
export const CATCH_UP_WITH_SWAPS = `if -F '#{?#{m:3.2*,#{version}},#{!=:${UPDATES},},0}' { run -C '${UPDATES}' }`;
