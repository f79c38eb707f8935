import type { ScreenStyle } from './style.ts';

const RULE = /^ *[╭╰┌└╹]?[─━═▀▄]{8}/;
const MAX_FOOTER_ROWS = 6;
const MAX_INPUT_ROWS = 12;

/** What many agents draw alike. Each adapter adds its own. */
const FURNITURE = [
  // Spinners, and the timings that replace them.
  /^[\u2800-\u28ff◐◓◑◒] |^[·✢✳✶✻✽*] \S+(?:…|\.{3})|^[✢✳✶✻✽] \S+ for <?\d+[hms]\b/,
  // Key hints.
  /\? for shortcuts|\b(?:esc|escape|enter|tab|ctrl\+\w)\b(?: to)? (?:interrupt|cancel|confirm|amend|select|accept edits|cycle|commands|show full)/i,
  // Permission dialogs.
  /^(?:[>❯›●] )?\d\. (?:Yes|No|Allow|Always allow)\b|^(?:Do you want|Would you like) to (?:proceed|run)\b/,
];

const START_UP_TEXT =
  /^(?:>_ )?(?:[\w-]+ ){1,2}\(?v\d+\.\d|^(?:Tips?|Warning|(?:Main |Weak |Editor )?[Mm]odel|working directory|logging to|starting session|Authenticated with|Welcome to)\b|^Added \S+ to (?:the chat|\.gitignore)|^(?:Loading|Starting|Connecting|Initiali[sz]ing|Checking for updates)\b.{0,40}(?:…|\.{3})$|\/help\b|^[~/]\S*$/i;

/** True for a line of an agent's interface. Borders and spaces are already gone from it. */
export function isFurniture(line: string, { habits }: ScreenStyle): boolean {
  return FURNITURE.some((pattern) => pattern.test(line)) || habits.some(({ furniture }) => furniture?.test(line));
}

/** True for the versions, tips and settings that an agent prints before any work. */
export function isStartUpText(line: string): boolean {
  return START_UP_TEXT.test(line);
}

/** Drops the box that the user types in, with whatever is half typed there, and the footer below it. */
export function dropInputBox(rows: string[]): string[] {
  const bottom = rows.findLastIndex((row) => RULE.test(row));
  const footer = rows.slice(bottom + 1).filter((row) => row !== '');
  // A reply or another prompt below the box makes it part of the conversation.
  if (bottom === -1 || footer.length > MAX_FOOTER_ROWS || footer.some((row) => /^ *(?:[●⏺•✦]|\w*>)/.test(row)))
    return rows;

  const above = rows.slice(0, bottom);
  // Some boxes have only a left and a bottom edge.
  if (rows[bottom]?.includes('╹')) return above.slice(0, above.findLastIndex((row) => !/^ *┃/.test(row)) + 1);

  const top = above.findLastIndex((row) => RULE.test(row));
  const inside = above.slice(top + 1);
  const isInput = inside.length <= 1 ? !/^ *│ [^>❯› ]/.test(inside[0] ?? '') : /^[ │]*[>❯›!]/.test(inside[0] ?? '');
  return top !== -1 && inside.length <= MAX_INPUT_ROWS && isInput ? above.slice(0, top) : rows;
}

/** Whether the rows end as an agent's screen does: in an input box, a key hint or the like. */
export function showsInterface(rows: string[], style: ScreenStyle): boolean {
  return (
    dropInputBox(rows).length < rows.length ||
    rows.slice(-MAX_FOOTER_ROWS).some((row) => isFurniture(row.trim(), style))
  );
}
