import type { ReactElement } from 'react';
import type { Tab } from '../../protocol/types.ts';
import { cut, shorten } from '../../text/shorten.ts';
import { displayWidth } from '../../text/width.ts';
import { Line, widthOfSpans, type Span } from '../parts/line.tsx';
import { fit, printable, spaces } from '../text.ts';
import { shownState, spinner, STATES, theme, type Style } from '../theme.ts';
import { agentCell, details, endCells, withMatches, type Columns } from './columns.ts';
import { ROOMY } from './layout.ts';
import { IN_NEED, type Row } from './rows.ts';

interface Props {
  row: Row;
  columns: Columns;
  /** The width of the window's number, or of the workspace and number. */
  placeWidth: number;
  twoLines: boolean;
  selected: boolean;
  busy: boolean;
  showTitles: boolean;
  now: number;
}

export function AgentRow({ row, columns, placeWidth, twoLines, selected, busy, showTitles, now }: Props): ReactElement {
  const { tab } = row;
  const { width } = columns;
  const state = shownState(tab);
  const { icon, style } = state ? STATES[state] : { icon: '·', style: theme.faint };
  const place = placeOf(row, width);
  const lead: Span[] = [
    [selected ? '❯' : ' '],
    [width < ROOMY ? ` ${icon} ` : ` ${icon} ${fit(state ?? '', 'waiting'.length)} `, style],
    [` ${spaces(placeWidth - displayWidth(place))}${place} ${columns.agent ? ' ' : ''}`, theme.faint],
    agentCell(tab, columns),
  ];
  const ageMs = tab.stateSince === null ? undefined : now - tab.stateSince;
  const right = endCells(tab, columns, ageMs, state === 'waiting' ? theme.alert : theme.faint);
  const start = [...lead, ...mark(tab, busy, now)];
  const room = width - widthOfSpans(twoLines ? start : [...start, ...right]);
  const left = [...start, ...textSpans(row, showTitles, room)];
  if (!twoLines) return <Line width={width} left={left} right={right} selected={selected} />;

  const indent = spaces(width < 40 ? 5 : widthOfSpans(lead));
  const below = indent + details(tab, width - indent.length - widthOfSpans(right));
  return (
    <>
      <Line width={width} left={left} selected={selected} />
      <Line width={width} left={[[below, theme.faint]]} right={right} selected={selected} />
    </>
  );
}

/** The window's number. Away from the heading of its workspace, a row names that too if there is room. */
export function placeOf({ group, tab }: Row, width: number): string {
  const number = String(tab.window ?? '');
  return group === IN_NEED && width >= 40 ? `${cut(printable(tab.workspace), 8)}:${number}` : number;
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
  return matches.length > 0 ? withMatches(text, matches, style) : [[showTitles ? shorten(text, room) : text, style]];
}
