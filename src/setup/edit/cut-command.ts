// Takes one command out of a shell script or a tmux config, wherever the user has moved it.
import type { LineSyntax } from './site.ts';

const BYTE_ORDER_MARK = '\xEF\xBB\xBF';
const QUOTED = /\\.|'[^'\r\n]*'|"(?:\\.|[^"\\\r\n])*"/;
const COMMENT = new RegExp(`(?<=^|[ \t;&|()]|${BYTE_ORDER_MARK})#.*`);
/** A byte order mark, or a backslash that continues the line. */
const FILLER = new RegExp(String.raw`^${BYTE_ORDER_MARK}|\\(?:\r\n?|\n)`);
const PIECES = new RegExp(`(${COMMENT.source})|(${FILLER.source})|${QUOTED.source}`, 'gm');

/** The text with spaces in place of its comments and line continuations, so that every offset stays the same. */
export function codeOf(text: string): string {
  return text.replace(PIECES, (piece, comment, filler) => (comment || filler ? ' '.repeat(piece.length) : piece));
}

/** The user's other commands on the same line stay, and so do their comments inside the command. */
export function cutCommand(text: string, start: number, end: number, syntax: LineSyntax): string {
  const code = codeOf(text);
  const lineStart = startOfLine(code, start) || (text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0);
  const comments = [...text.slice(start, end).matchAll(PIECES)].flatMap(([, comment]) => comment ?? []);
  const lineEnd = /\r\n?|\n/.exec(text.slice(start))?.[0] ?? '\n';
  const head = text.slice(0, lineStart) + comments.map((comment) => comment + lineEnd).join('');
  const [left, right] = [text.slice(lineStart, start), text.slice(end)];
  const [before, after] = [code.slice(0, start), code.slice(end)];

  if (isPartOfAnother(before, after) || syntax.needsCommand?.(before, after)) return head + left + syntax.noOp + right;

  const separator = /^[ \t]*;(?![;&])[ \t]*/.exec(right)?.[0] ?? '';
  const rest = right.slice(separator.length);
  const endsLine = /^[ \t]*([\r\n]|$)/.test(after.slice(separator.length));
  if (!endsLine) return head + left + rest;
  const otherCode = code.slice(lineStart, start).replace(/[ \t]*((?<![;\\]);)?[ \t]*$/, '');
  if (otherCode !== '') return head + left.slice(0, otherCode.length) + rest;
  const blankRest = /^[ \t]*(\r\n?|\n|$)/.exec(rest)?.[0];
  return head + (blankRest === undefined ? left + rest.trimStart() : rest.slice(blankRest.length));
}

/** Whether the command is an operand of `&&`, `||` or a pipe, has a redirection, or is another command's argument. */
function isPartOfAnother(before: string, after: string): boolean {
  const followsOperator = /(&&|\|)$/.test(before.trimEnd());
  const sameLine = before.slice(startOfLine(before, before.length)).trim();
  const startsCommand = /(^|[;&(){]|\b(then|else|do))$/.test(sameLine);
  return followsOperator || !startsCommand || !/^[ \t]*([;)}\r\n]|$)/.test(after);
}

function startOfLine(code: string, offset: number): number {
  const before = code.slice(0, offset);
  return Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1;
}
