import type { AgentState } from '../../conversation/types.ts';
import type { Environment } from '../../system/environment.ts';
import { section } from '../../system/json.ts';
import { optionValues } from '../shared/arguments.ts';
import { configLayers, parseToml, profileIn } from './config.ts';

const DEFAULT_ITEMS = ['activity', 'thread-name', 'project-name'];
const ACTIVITY_ITEM = /^(activity|spinner)$/;
const NAME_ITEM = /^thread(-name|-title)?$/;
/** Codex leaves out any other item while it has no value for it. */
const CONSTANT_ITEM = /^(project(-name)?|app-name|current-dir|run-state|status|model(-name|-with-reasoning)?)$/;

export const FRAME = '(⠋|⠙|⠹|⠸|⠼|⠴|⠦|⠧|⠇|⠏)';
export const ACTION_REQUIRED = /^\[ . ] Action Required/;
const SPINNER = new RegExp(`(^| )${FRAME}( |$)`);
const SEPARATOR = ' | ';
const CUT = '...';

/** What the user's settings make Codex write in its terminal title. */
export interface TitleLayout {
  items: string[];
  isAnimated: boolean;
}

export interface TitleReading {
  /** Undefined where the title cannot tell. */
  state?: AgentState;
  /** Each text that may be the thread's name, or '' for a thread with none. No texts where the title omits names. */
  names: string[];
  /** The start of the thread's id. */
  idPrefix?: string;
  parts: string[];
}

export function titleLayout(env: Environment, argv: readonly string[]): TitleLayout {
  const overrides = optionValues(argv, '-c', '--config').map(parseToml);
  const layers = [...(configLayers(env, profileIn(argv)) ?? []), ...overrides].map((layer) => section(layer, 'tui'));
  const items = layers.map((tui) => tui.terminal_title).findLast(Array.isArray);
  const isAnimated = layers.findLast((tui) => 'animations' in tui)?.animations !== false;
  return { items: items?.map(String) ?? DEFAULT_ITEMS, isAnimated };
}

export function readTitle(title: string, { items, isAnimated }: TitleLayout): TitleReading {
  const texts = items.filter((item) => !ACTIVITY_ITEM.test(item));
  const parts = title.replace(ACTION_REQUIRED, '').replace(SPINNER, SEPARATOR).split(SEPARATOR).filter(Boolean);
  const shownState = ACTION_REQUIRED.test(title) ? 'waiting' : SPINNER.test(title) ? 'working' : undefined;
  const state = texts.length < items.length ? (shownState ?? (isAnimated ? 'idle' : undefined)) : undefined;
  const idPrefix = parts.map((part) => /^([\da-f]{8}-[\da-f-]{20,27})(?:\.{3})?$/.exec(part)?.[1]).findLast(Boolean);

  const place = texts.findIndex((item) => NAME_ITEM.test(item));
  if (place === -1) return { state, idPrefix, parts, names: [] };
  // A name may hold the separator, so it is whatever the items before and after it leave over.
  const names = possibleCounts(texts.slice(0, place)).flatMap((before) =>
    possibleCounts(texts.slice(place + 1))
      .filter((after) => before + after <= parts.length)
      .map((after) => parts.slice(before, parts.length - after).join(SEPARATOR)),
  );
  return { state, idPrefix, parts, names };
}

/** Whether Codex writes this text for that name. It cuts a long one and tidies its spaces. */
export function standsFor(shown: string, name: string): boolean {
  const [text, whole] = [tidy(shown), tidy(name)];
  return (
    text === whole || (text.length > CUT.length && text.endsWith(CUT) && whole.startsWith(text.slice(0, -CUT.length)))
  );
}

function tidy(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Cf}\p{Variation_Selector}]/gu, '');
}

function possibleCounts(items: string[]): number[] {
  const least = items.filter((item) => CONSTANT_ITEM.test(item)).length;
  return Array.from({ length: items.length - least + 1 }, (_, more) => least + more);
}
