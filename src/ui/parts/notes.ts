import { countFitting, displayWidth, graphemes } from '../../text/width.ts';
import type { Size } from '../context.ts';
import type { LineEditor } from '../hooks/use-line-editor.ts';
import { wrap } from '../text.ts';
import { theme, type Style } from '../theme.ts';
import type { Span } from './line.tsx';

/** Wrapped to at most a quarter of the screen. */
export function paragraph(text: string, style: Style | undefined, { width, height }: Size): Span[][] {
  return wrap(text, width - 1, Math.max(1, Math.floor(height / 4))).map((line) => [[line, style]]);
}

/** A label and the text being typed, scrolled so that the cursor shows. */
export function inputLine(label: string, { text, cursor }: LineEditor, width: number): Span[] {
  const room = Math.max(0, width - displayWidth(label) - 4);
  const before = graphemes(text.slice(Math.max(0, cursor - 8 * room), cursor)).reverse();
  const [under = ' ', ...after] = graphemes(text.slice(cursor, cursor + 8 * room + 2));
  const shown = before.slice(0, countFitting(before, room)).reverse();
  return [[label, theme.accent], [shown.join('')], [under, theme.cursor], [after.join('')]];
}
