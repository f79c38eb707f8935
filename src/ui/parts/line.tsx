import { isDeepStrictEqual } from 'node:util';
import { Box, Text } from 'ink';
import { memo, type ReactElement } from 'react';
import { cut } from '../../text/shorten.ts';
import { displayWidth, takeGraphemes } from '../../text/width.ts';
import { printable, spaces } from '../text.ts';
import { theme, type Style } from '../theme.ts';

export type Span = readonly [text: string, style?: Style];

interface Props {
  width: number;
  left?: readonly Span[];
  /** Text at the right edge. It stays whole when `left` has to be cut. */
  right?: readonly Span[];
  selected?: boolean;
  /** Cuts what does not fit with no ellipsis. */
  cropped?: boolean;
}

/** One row of the screen. All text passes through here, and is made printable and cut to size. */
export const Line = memo(function Line({ width, left = [], right = [], selected, cropped }: Props): ReactElement {
  const end = clipped(right, width);
  const start = clipped(left, width - widthOfSpans(end), cropped);
  const gap: Span = [spaces(width - widthOfSpans([...start, ...end]))];
  return (
    <Box width={width} height={1} flexShrink={0} justifyContent="space-between">
      <Spans spans={selected ? [...start, gap, ...end].map(onSelection) : start} />
      {!selected && end.length > 0 && <Spans spans={end} />}
    </Box>
  );
}, isDeepStrictEqual);

function Spans({ spans }: { spans: readonly Span[] }): ReactElement {
  return (
    <Text wrap="truncate">
      {spans.map(([text, style], index) =>
        style && text ? (
          <Text key={index} {...style}>
            {text}
          </Text>
        ) : (
          text
        ),
      )}
    </Text>
  );
}

export function widthOfSpans(spans: readonly Span[]): number {
  return spans.reduce((sum, [text]) => sum + displayWidth(printable(text)), 0);
}

function clipped(spans: readonly Span[], width: number, cropped = false): Span[] {
  const kept: Span[] = [];
  let room = width;
  for (const [raw, style] of spans) {
    const text = printable(raw);
    kept.push([cropped ? takeGraphemes(text, room, displayWidth) : cut(text, room), style]);
    room -= displayWidth(text);
    if (room <= 0) break;
  }
  return kept;
}

function onSelection([text, style]: Span): Span {
  return [text, style === theme.badge ? style : { ...style, dimColor: false, ...theme.selected }];
}
