import type { Pen, StyledRow } from '../../protocol/types.ts';
import { REDACTED, spansToRedact } from '../../secrets/redact.ts';
import { stripControls } from '../../text/plain.ts';

const STYLE_CODE = /\x1b\[([\d;:]*)m/;

const ATTRIBUTES: Record<number, Pen> = {
  1: { bold: true },
  2: { dim: true },
  3: { italic: true },
  4: { underline: true },
  7: { inverse: true },
  22: { bold: undefined, dim: undefined },
  23: { italic: undefined },
  24: { underline: undefined },
  27: { inverse: undefined },
  39: { text: undefined },
  49: { background: undefined },
};

/**
 * Turns a capture with escape sequences into redacted rows of plain text and pens, so that no sequence reaches a client.
 * Secrets are looked for in the bare text, since a colour may change in the middle of one.
 */
export function styledRows(capture: string): StyledRow[] {
  const pieces = piecesOf(capture);
  const text = pieces.map(([part]) => part).join('');
  const isSecret = new Uint8Array(text.length);
  for (const [start, end] of spansToRedact(text)) isSecret.fill(1, start, end);

  const rows: StyledRow[] = [[]];
  let at = 0;
  for (const [part, pen] of pieces) {
    let shown = '';
    for (const end = at + part.length; at < end; at++) {
      if (!isSecret[at]) shown += text[at];
      else if (!isSecret[at - 1]) shown += REDACTED;
    }
    for (const [index, line] of shown.split('\n').entries()) {
      if (index > 0) rows.push([]);
      if (line) rows.at(-1)?.push([line, pen]);
    }
  }
  return rows.slice(0, rows.findLastIndex((row) => textOf([row])) + 1);
}

export function textOf(rows: readonly StyledRow[]): string {
  const bare = (row: StyledRow): string => row.map(([part]) => part).join('');
  return rows.map((row) => bare(row).trimEnd()).join('\n');
}

function piecesOf(capture: string): StyledRow {
  const pieces: StyledRow = [];
  let pen: Pen = {};
  for (const [index, part] of capture.split(STYLE_CODE).entries()) {
    if (index % 2 === 1) pen = afterCodes(pen, part.split(';'));
    else pieces.push([stripControls(part), pen]);
  }
  return pieces;
}

/** A colour's numbers come as further codes (`38;5;208`, from tmux) or inside its own (`38:5:208`, from WezTerm). */
function afterCodes(before: Pen, codes: string[]): Pen {
  let pen = before;
  while (codes.length > 0) {
    const [code = 0, ...details] = (codes.shift() ?? '').split(':').map(Number);
    const side = code < 40 || (code >= 90 && code < 100) ? 'text' : 'background';
    if (code === 0) pen = {};
    else if (code === 38 || code === 48 || code === 58) {
      const colour = colourOf(details.length > 0 ? details : codes.splice(0, codes[0] === '5' ? 2 : 4).map(Number));
      // Code 58 colours the underline, which a pen does not have.
      if (code !== 58) pen = { ...pen, [side]: colour };
    } else if (/^(3|4|9|10)[0-7]$/.test(String(code))) pen = { ...pen, [side]: (code % 10) + (code >= 90 ? 8 : 0) };
    else pen = { ...pen, ...ATTRIBUTES[code === 4 && details[0] === 0 ? 24 : code] };
  }
  return pen;
}

function colourOf([mode, ...numbers]: number[]): number | string | undefined {
  return mode === 5 ? numbers[0] : `#${Buffer.from(numbers.slice(-3)).toString('hex')}`;
}
