/**
 * A spinner in a terminal title has the bar redrawn at each frame. While one runs, a hook keeps the labelled list, and
 * the bar shows that copy for as long as all that the list is made from is the same.
 *
 * The cache is in hidden variables of the session, as setting an option would repaint every client.
 */

interface Source {
  list: string;
  /** What decides the room for the list. It runs the `#(…)` scripts of the user's status line. */
  room: string;
  /** Everything else that the list depends on. */
  content: string;
}

type Part = keyof Source;

const PARTS: Part[] = ['list', 'room', 'content'];
const CHECKED_AT = 'ALERA_CACHE_CHECKED';
/** In seconds. */
const NOW = '#{T:#{l:%s}}';

const variableOf = (part: Part): string => `ALERA_CACHE_${part.toUpperCase()}`;
const optionOf = (part: Part): string => `@alera_cache_${part}`;

/** True at most once a second, for `RENEW_CACHED_LIST`. */
export const CACHE_CHECK_IS_DUE = `#{!=:#{${CHECKED_AT}},${NOW}}`;

const HAS_BAR = '#{&&:#{&&:#{session_attached},#{!=:#{status},off}},#{!=:#{client_control_mode},1}}';
/** A check would run these scripts once more for every window. */
const WINDOWS_RUN_SCRIPTS = '#{m:*##(*,#{window-status-format}#{window-status-current-format}}';
const IS_WANTED = `#{?${WINDOWS_RUN_SCRIPTS},0,#{&&:#{@alera_labels},${HAS_BAR}}}`;

const HAS_CHANGED = `#{!=:#{${variableOf('content')}},#{T:${optionOf('content')}}}`;

/** A change of room alone is caught up with every ten seconds, so that the user's scripts seldom run for the cache. */
const NEEDS_RENEWAL = `#{?${IS_WANTED},#{?#{m:*0,${NOW}},1,${HAS_CHANGED}},0}`;

export const RENEW_CACHED_LIST = `
  setenv -hF ${CHECKED_AT} '${NOW}'
  if -F '#{E:@alera_cache_is_old}' {
    ${PARTS.map((part) => `setenv -hF ${variableOf(part)} '#{T:${optionOf(part)}}'`).join(' ; ')}
  }`;

/** For when a title or its shortened forms change. The target names the session, and is that of the hook if left out. */
export function dropCachedList(target?: string): string {
  const variables = [...PARTS.map(variableOf), CHECKED_AT];
  return variables.map((name) => `setenv -u ${target ? `-t ${target} ` : ''}${name}`).join(' ; ');
}

/** The options that make `option` give the list. If several status lines have a list, the last one is cached. */
export function cachedList(
  option: string,
  { inBar, inHook }: Record<'inBar' | 'inHook', Source>,
): Record<string, string> {
  const isSame = (part: Part): string => `#{==:#{${variableOf(part)}},${inBar[part]}}`;
  const isCached = `#{?${variableOf('room')},#{?${isSame('room')},${isSame('content')},0},0}`;
  return {
    ...Object.fromEntries(PARTS.map((part) => [optionOf(part), inHook[part]])),
    '@alera_cache_is_old': NEEDS_RENEWAL,
    [option]: `#{?${isCached},#{${variableOf('list')}},${inBar.list}}`,
  };
}
