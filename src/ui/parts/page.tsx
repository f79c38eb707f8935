import { Box } from 'ink';
import type { ReactElement, ReactNode } from 'react';
import { countFitting, displayWidth, graphemes } from '../../text/width.ts';
import type { Command } from '../key-bindings.ts';
import type { LineEditor } from '../terminal/line-editor.ts';
import { wrap } from '../text.ts';
import { theme, type Style } from '../theme.ts';
import { Line, widthOfSpans, type Span } from './line.tsx';

export interface Size {
  width: number;
  height: number;
}

export type Hint = Pick<Command, 'key' | 'label' | 'disabled'>;

interface Props extends Size {
  heading: readonly Span[];
  corner?: readonly Span[];
  /** The lines between the body and the hints. */
  notes: readonly (readonly Span[])[];
  /** The last hint is always shown, with as many of the others as fit. */
  hints: readonly Hint[];
  children: ReactNode;
}

export function Page({ width, height, heading, corner, notes, hints, children }: Props): ReactElement {
  const footer = hintLines(hints, { width, height });
  return (
    <Box flexDirection="column" width={width}>
      <Line width={width} left={[[' '], ...heading]} right={corner} />
      <Box flexDirection="column" height={bodySize({ width, height }, notes.length).height}>
        {children}
      </Box>
      {notes.slice(Math.max(0, notes.length + footer.length + 2 - height)).map((spans, index) => (
        <Line key={index} width={width} left={[[' '], ...spans]} />
      ))}
      {footer.map((spans, index) => (
        <Line key={index} width={width} left={spans} />
      ))}
    </Box>
  );
}

export function bodySize(size: Size, notes: number): Size {
  return { width: size.width, height: Math.max(1, size.height - 1 - notes - footerHeight(size)) };
}

/** Wrapped to at most a quarter of the screen. */
export function paragraph(text: string, style: Style | undefined, { width, height }: Size): Span[][] {
  return wrap(text, width - 2, Math.max(1, Math.floor(height / 4))).map((line) => [[line, style]]);
}

/** A label and the text being typed, scrolled so that the cursor shows. */
export function inputLine(label: string, { text, cursor }: LineEditor, width: number): Span[] {
  const room = Math.max(0, width - displayWidth(label) - 4);
  const before = graphemes(text.slice(Math.max(0, cursor - 8 * room), cursor)).reverse();
  const [under = ' ', ...after] = graphemes(text.slice(cursor, cursor + 8 * room + 2));
  const shown = before.slice(0, countFitting(before, room)).reverse();
  return [[label, theme.accent], [shown.join('')], [under, theme.cursor], [after.join('')]];
}

/** The first line to show: as before, unless that would hide lines `first` to `last`. */
export function scrolled(top: number, [first, last]: [number, number], height: number, total: number): number {
  return Math.max(0, Math.min(Math.max(Math.min(top, first), last + 1 - height), total - height));
}

/** The footer's height depends only on the screen's size, so that the body keeps its size as hints come and go. */
function footerHeight({ width, height }: Size): number {
  if (width >= 100 || height < 14) return 1;
  return width < 60 && height >= 28 ? 3 : 2;
}

function hintLines(hints: readonly Hint[], size: Size): Span[][] {
  const all = hints.map(({ key, label, disabled }): Span[] => [
    [` ${key} `, disabled ? theme.faint : theme.accent],
    [label, disabled ? theme.faint : undefined],
  ]);
  const height = footerHeight(size);
  let lines = flow(all, size.width);
  while (lines.length > height) {
    all.splice(-2, 1);
    lines = flow(all, size.width);
  }
  return [...Array.from({ length: height - lines.length }, () => []), ...lines];
}

function flow(items: readonly Span[][], width: number): Span[][] {
  const lines: Span[][] = [];
  for (const item of items) {
    const line = lines.at(-1);
    if (line && widthOfSpans([...line, ...item]) < width) line.push([' '], ...item);
    else lines.push([...item]);
  }
  return lines;
}
