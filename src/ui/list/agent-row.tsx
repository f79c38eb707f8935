import type { ReactElement } from 'react';
import type { Tab } from '../../protocol/types.ts';
import { shorten } from '../../text/shorten.ts';
import { displayWidth, graphemes } from '../../text/width.ts';
import { Line, widthOfSpans, type Span } from '../parts/line.tsx';
import { age, fit } from '../text.ts';
import { spinner, STATES, theme, type Style } from '../theme.ts';
import type { Row } from './rows.ts';

/** On a screen narrower than this, a row has no room for columns. */
export const WIDE = 60;

/** Column widths, the same for every row; zero leaves a column out. */
export interface Columns {
  width: number;
  state: number;
  agent: number;
  project: number;
  /** Whether each agent gets a second line, in place of the columns that do not fit. */
  twoLines: boolean;
}

export function columnsFor(tabs: readonly Tab[], width: number, twoLines: boolean): Columns {
  if (width < WIDE) return { width, state: 0, agent: 0, project: 0, twoLines };
  const widest = (key: 'agent' | 'project', most: number): number =>
    Math.min(
      most,
      tabs.reduce((found, tab) => Math.max(found, displayWidth(tab[key] ?? '')), 1),
    );
  const project = widest('project', Math.min(20, Math.floor(width / 6)));
  return { width, state: width < 70 ? 0 : 'waiting'.length, agent: widest('agent', 9), project, twoLines: false };
}

interface Props {
  row: Row;
  columns: Columns;
  selected: boolean;
  busy: boolean;
  showTitles: boolean;
  now: number;
}

export function AgentRow({ row, columns, selected, busy, showTitles, now }: Props): ReactElement {
  const { tab } = row;
  const { icon, style } = tab.state ? STATES[tab.state] : { icon: '·', style: theme.faint };
  const lead: Span[] = [
    [selected ? '❯' : ' '],
    [columns.state ? ` ${icon} ${fit(tab.state ?? '', columns.state)} ` : ` ${icon} `, style],
    [columns.agent ? ` ${fit(tab.agent ?? '', columns.agent)}  ` : ' ', theme.faint],
    ...mark(tab, busy, now),
  ];
  const since = tab.stateSince === null ? '' : age(now - tab.stateSince);
  const right: Span[] = [
    [columns.project ? `  ${fit(tab.project ?? '', columns.project)} ` : '', theme.faint],
    [` ${since.padStart(3)} `, tab.state === 'waiting' ? theme.alert : theme.faint],
  ];
  const { width, twoLines } = columns;
  const left = [...lead, ...textSpans(row, showTitles, width - widthOfSpans(twoLines ? lead : [...lead, ...right]))];
  return (
    <>
      <Line width={width} left={left} right={twoLines ? [] : right} selected={selected} />
      {twoLines && (
        <Line width={width} left={[[`     ${details(tab)}`, theme.faint]]} right={right} selected={selected} />
      )}
    </>
  );
}

export function details({ agent, project }: Tab): string {
  return [agent, project].filter(Boolean).join(' · ');
}

function mark({ status, source }: Tab, busy: boolean, now: number): Span[] {
  if (busy) return [[`${spinner(now)} `, theme.accent]];
  if (status === 'failed') return [['✗ ', theme.error]];
  return source === 'manual' ? [['✎ ', theme.faint]] : [];
}

function textSpans({ tab, text, matches }: Row, showTitles: boolean, room: number): Span[] {
  if (!text) return [[showTitles ? 'untitled' : 'no activity yet', { ...theme.faint, ...theme.draft }]];
  const style: Style | undefined =
    tab.state === 'waiting' ? theme.strong : showTitles && tab.source === 'draft' ? theme.draft : undefined;
  if (matches.length === 0) return [[showTitles ? shorten(text, room) : text, style]];
  let at = 0;
  return graphemes(text).map((part) => {
    const matched = matches.includes(at);
    at += part.length;
    return [part, matched ? theme.match : style];
  });
}
