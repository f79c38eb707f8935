export type Span = [start: number, end: number];

/** Text that stands where a secret would. Every suspect is kept out of titles, and the likely ones are redacted too. */
export interface Suspect {
  span: Span;
  isLikely: boolean;
}

export const REDACTED = '[redacted]';
const SENTENCE_REACH = 80;

/** Puts one `[redacted]` in place of each span, or of each group of spans that touch. */
export function hide(text: string, spans: Span[]): string {
  let result = '';
  let copied = 0;
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    if (start > copied || result === '') result += text.slice(copied, start) + REDACTED;
    copied = Math.max(copied, end);
  }
  return result + text.slice(copied);
}

/** The text on both sides of a span, as far as a sentence usually reaches. */
export function surroundings(text: string, [start, end]: Span): string {
  return `${text.slice(Math.max(0, start - SENTENCE_REACH), start)} ${text.slice(end, end + SENTENCE_REACH)}`;
}

export function spanOf({ index, 0: match }: RegExpExecArray): Span {
  return [index, index + match.length];
}

/** Spaces in place of a text, so that later offsets stay the same. */
export function blank(text: string): string {
  return ' '.repeat(text.length);
}
