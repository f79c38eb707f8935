import { Text } from 'ink';
import type { ReactElement } from 'react';
import { plain } from '../../text/plain.ts';
import { cut } from '../../text/shorten.ts';
import { displayWidth } from '../../text/width.ts';
import { spaces } from '../text.ts';
import { theme, type Style } from '../theme.ts';

export type Span = readonly [text: string, style?: Style];

interface Props {
  width: number;
  left?: readonly Span[];
  /** Text at the right edge. It stays whole when `left` has to be cut. */
  right?: readonly Span[];
  selected?: boolean;
}

/** One row of the screen. All text passes through here, and is made plain and cut to size. */
export function Line({ width, left = [], right = [], selected = false }: Props): ReactElement {
  const end = clipped(right, width);
  const start = clipped(left, width - widthOfSpans(end));
  const gap = end.length > 0 || selected ? width - widthOfSpans([...start, ...end]) : 0;
  const spans: Span[] = [...start, [spaces(gap)], ...end];
  return (
    <Text wrap="truncate">
      {widthOfSpans(spans) === 0 && ' '}
      {spans.map(([text, style], index) => {
        const shown = selected ? onSelection(style) : style;
        return shown && text ? (
          <Text key={index} {...shown}>
            {text}
          </Text>
        ) : (
          text
        );
      })}
    </Text>
  );
}

export function widthOfSpans(spans: readonly Span[]): number {
  return spans.reduce((sum, [text]) => sum + displayWidth(plain(text)), 0);
}

function clipped(spans: readonly Span[], width: number): Span[] {
  const kept: Span[] = [];
  let room = width;
  for (const [raw, style] of spans) {
    const text = plain(raw);
    kept.push([cut(text, room), style]);
    room -= displayWidth(text);
    if (room <= 0) break;
  }
  return kept;
}

function onSelection(style: Style | undefined): Style {
  return style === theme.badge ? style : { ...style, dimColor: false, ...theme.selected };
}
