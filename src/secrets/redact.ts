import { lazy } from '../text/lazy.ts';
import { findSecrets } from './find.ts';
import { announcedIn, findRepeats, type Announced } from './repeats.ts';
import { startsWithToken } from './shapes.ts';
import { hide, type Span } from './span.ts';

export { REDACTED } from './span.ts';

const ROW_START = /^[ \t│┃║⎿]*/;
const ROW_PADDING = ' \t\r│┃║';
const NEW_SETTING = /^(?:[A-Z][A-Z\d]*(?:_[A-Z\d]+)*|[a-z_.-]+)=[^=]|^[A-Za-z_-]+:(?:$|\/\/)/;
const ORDINARY_WORD = /^(?:[A-Za-z][a-z']{0,13}[.,:;!?]?$|[^\w+]|[\w.-]+@[\w.-]+:[~/]|[a-z_-]+\/[\w/-]+\.[a-z]+$)/;

/** Replaces tokens, private keys and passwords with `[redacted]`. Commit hashes, UUIDs and paths stay. */
export function redact(text: string): string {
  return hide(text, spansToRedact(text));
}

/** One part of a text that is too long to be read whole. */
export interface Part {
  text: string;
  spans: Span[];
  announced(): Announced;
}

export function scanPart(text: string): Part {
  const spans = spansToRedact(text);
  const suspects = spans.map((span) => ({ span, isLikely: true }));
  return { text, spans, announced: lazy(() => announcedIn(text, suspects)) };
}

/** Redacts a part, with its repeats of the secrets that only other parts announce. */
export function redactPart(part: Part, all: Part[]): string {
  const repeats = all.flatMap((other) => (other === part ? [] : findRepeats(part.text, other.announced(), part.spans)));
  return hide(part.text, [...part.spans, ...repeats.map(({ span }) => span)]);
}

export function spansToRedact(text: string): Span[] {
  const gaps = text.includes('\n') ? findWraps(text) : [];
  // A row may have been wrapped inside a word or at a space.
  const wrapped = gaps.length === 0 ? [] : ['', ' '].flatMap((glue) => findWrappedSecrets(text, gaps, glue));
  return [...findSecrets(text), ...wrapped];
}

/** Joins the rows that a pane may have wrapped, searches again, and maps what it finds back. */
function findWrappedSecrets(text: string, gaps: Span[], glue: string): Span[] {
  const pieces = [...gaps, [text.length]].map(([end], index) => text.slice(gaps[index - 1]?.[1] ?? 0, end));
  const joined = pieces.join(glue);
  const spans = findSecrets(joined);
  if (spans.length === 0) return [];

  const origins = new Uint32Array(joined.length);
  let position = 0;
  for (const [index, piece] of pieces.entries()) {
    const start = gaps[index - 1]?.[1] ?? 0;
    for (let offset = 0; offset < piece.length + glue.length; offset++) origins[position++] = start + offset;
  }
  return spans.map(([start, end]) => [origins[start] ?? 0, (origins[end - 1] ?? 0) + 1]);
}

/** Finds the line breaks at which a pane may have wrapped a word. Each span includes the padding and borders. */
function findWraps(text: string): Span[] {
  const rows = text.split('\n');
  const widths = rows.map(contentEnd);
  const widest = widths.reduce((a, b) => Math.max(a, b), 0);
  const reachesEdge = (width: number): boolean => width >= 20 && width >= widest - 2;
  const hasEdge = widths.filter(reachesEdge).length > 1;

  const gaps: Span[] = [];
  let rowStart = 0;
  for (const [index, row] of rows.entries()) {
    const width = widths[index] ?? 0;
    const next = rows[index + 1] ?? '';
    const indent = ROW_START.exec(next)?.[0].length ?? 0;
    const fragment = /^[!-~]*/.exec(next.slice(indent, indent + 100))?.[0] ?? '';
    const isAlone = indent + fragment.length === widths[index + 1];
    const isFull = reachesEdge(width) && (hasEdge || isAlone) && !/^[>$#*-]$/.test(fragment);
    const endsInName = isFull && /[\s;&?:][\w-]+$/.test(row.slice(Math.max(0, width - 40), width));
    const startsToken = /[A-Za-z\d]/.test(row.charAt(width - 1)) && startsWithToken(fragment);
    const startsAnew = startsToken || (NEW_SETTING.test(fragment) && !endsInName);
    if (width > 0 && fragment !== '' && !startsAnew && (isFull || !ORDINARY_WORD.test(fragment))) {
      gaps.push([rowStart + width, rowStart + row.length + 1 + indent]);
    }
    rowStart += row.length + 1;
  }
  return gaps;
}

function contentEnd(row: string): number {
  let end = row.length;
  while (end > 0 && ROW_PADDING.includes(row.charAt(end - 1))) end--;
  return end;
}
