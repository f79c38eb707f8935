export type Span = [start: number, end: number];

/** Text that stands where a secret would. Every suspect is kept out of titles, and the likely ones are redacted too. */
export interface Suspect {
  span: Span;
  isLikely: boolean;
}

export const REDACTED = '[redacted]';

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

export function spanOf({ index, 0: match }: RegExpExecArray): Span {
  return [index, index + match.length];
}
