import { redact } from '../../secrets/redact.ts';
import { hasLetters } from '../../text/characters.ts';
import { stripControls } from '../../text/plain.ts';
import { isSmallTalk } from '../prompt/small-talk.ts';
import { dropInputBox, isFurniture, isStartUpText } from './furniture.ts';
import { dropShellHistory } from './shell-history.ts';
import type { ScreenStyle } from './style.ts';

/** Starts each line of a message from the user, whichever mark the agent gave it. */
export const USER_MARK = '> ';

const MAX_SCREEN_CHARACTERS = 256 * 1024;
const MAX_LINE_CHARACTERS = 2000;
const MAX_DIALOG_LINES = 15;
const MIN_SUBSTANCE_BYTES = 20;

const DRAWING = /[\u2500-\u259f⎿]+/g;
const USER_PROMPT = /^(?:[>❯›](?! \d\. )|>>>|You:)(?: |$)/;
/** npm's echo of a script and the marked line of a code frame look like messages. */
const TOOL_ECHO = /^> \S{1,200}@\d\S{0,40} .{1,100}\n> |^ {0,8}> (?= {0,8}\d+ ?\|)/gm;
const MENU_CHOICE = /^[ │]*[❯›●] \d\. /;
const BULLET = /^[●⏺•✦▸▣✓✔→△] ?/;

/** Pane output as a reader would quote it: the conversation, redacted, without the agent's interface around it. */
export function cleanScreen(raw: string, style: ScreenStyle): string {
  const recent =
    raw.length > MAX_SCREEN_CHARACTERS ? raw.slice(-MAX_SCREEN_CHARACTERS).replace(/^[!-~]*.{0,256}\n?/, '') : raw;
  // Redaction comes first, while the rows still show where the pane wrapped them.
  const rows = redact(stripControls(recent))
    .replace(TOOL_ECHO, (echo) => echo.replace(/> /g, ''))
    .split('\n')
    .map((row) => row.slice(0, MAX_LINE_CHARACTERS).trimEnd());

  const marks = [USER_PROMPT, ...style.habits.flatMap(({ messageMark }) => messageMark ?? [])];
  const lines: string[] = [];
  let inMessage = false;
  let inAside = false;
  for (const row of dropInputBox(dropShellHistory(rows, style))) {
    const text = row
      .replace(DRAWING, ' ')
      .replace(/(?<= {4})\d\d:\d\d *$/, '')
      .replace(/\s+/g, ' ')
      .trim();
    const beginsAside: boolean = !inMessage && style.habits.some(({ aside }) => aside?.test(text));
    inAside = beginsAside || (inAside && row.startsWith('  ') && !USER_PROMPT.test(text) && !BULLET.test(text));
    const isKept: boolean = hasLetters(text) && !inAside && !isFurniture(text, style);
    const continuesMessage: boolean = inMessage && row.startsWith('  ') && !row.includes('⎿') && !BULLET.test(text);
    const mark = marks.find((each) => each.test(text));
    inMessage = isKept && (mark !== undefined || continuesMessage || /^ *┃ {2}[^\s$#△]/.test(row));
    const line = inMessage ? USER_MARK + text.replace(mark ?? '', '') : text.replace(BULLET, '');
    if (isKept && line !== lines.at(-1)) lines.push(line);
  }
  return isStartUpDialog(rows, lines) ? '' : lines.join('\n');
}

/** A menu that opens before any message or reply asks about trust, a login or an update, and is no task. */
function isStartUpDialog(rows: string[], lines: string[]): boolean {
  if (lines.length > MAX_DIALOG_LINES || lines.some((line) => line.startsWith(USER_MARK))) return false;
  return rows.some((row) => MENU_CHOICE.test(row)) && !rows.some((row) => /^ *[●⏺•✦] (?!\d\. )/.test(row));
}

/** Whether output that followed the start-up banner is enough to title. */
export function hasSubstance(cleanedNewLines: string): boolean {
  const lines = cleanedNewLines.split('\n').filter((line) => line.trim() !== '' && !isStartUpText(line));
  // A message with nothing below it may still be half typed.
  const sent = lines.slice(0, lines.findLastIndex((line) => !line.startsWith(USER_MARK)) + 1);
  const messages = sent.filter((line) => line.startsWith(USER_MARK)).map((line) => line.slice(USER_MARK.length));
  if (messages.length > 0) return messages.some((message) => !message.startsWith('/') && !isSmallTalk(message));
  return Buffer.byteLength(sent.filter((line) => !isSmallTalk(line)).join(' ')) >= MIN_SUBSTANCE_BYTES;
}
