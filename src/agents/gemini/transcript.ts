import { readPart } from '../../system/files.ts';
import { parseObject, section, textOf, type JsonObject } from '../../system/json.ts';

const OPENING_BYTES = 1024 * 1024;
const RECENT_BYTES = 64 * 1024;
/** A patch may hold a whole conversation, so the larger size is there for when the smaller ends inside one. */
const END_BYTES = [4096, 32 * 1024 * 1024];
/** What Gemini may write after the mark of a resume, as it tidies the history. */
const TIDYING = /^\{"\$patch":|^\{"\$set":\{"lastUpdated":"[^"]*"\}\}$|^$/;

/** False also where the transcript is missing, or does not show it. */
export function hadNoReplyBefore(transcript: string | undefined, time: number): boolean {
  const opening = readPart(transcript, OPENING_BYTES);
  const lines = opening.split('\n');
  if (parseObject(lines[0] ?? '')?.kind !== 'main') return false;
  const reply = lines.find((line) => line.includes('"type":"gemini"'));
  return reply ? timeOf(parseObject(reply)) >= time : Buffer.byteLength(opening) < OPENING_BYTES;
}

/** The user's recent messages, and `/clear` for the start of a transcript that is still short. */
export function recentInputs(transcript: string): { text: string; at: number }[] {
  return readPart(transcript, -RECENT_BYTES)
    .split('\n')
    .filter((line) => line.includes('"type":"user"') || line.startsWith('{"sessionId"'))
    .map((line) => parseObject(line) ?? {})
    .map(({ startTime, timestamp = startTime, content }) => ({
      text: startTime ? '/clear' : (textOf(section(Array.isArray(content) ? content[0] : {}).text) ?? ''),
      at: timeOf({ timestamp }),
    }));
}

/** The conversation's id, if the last thing that happened to its transcript was a resume. */
export function resumedId(transcript: string): string | undefined {
  for (const bytes of END_BYTES) {
    const wholeLines = readPart(transcript, -bytes).split('\n').slice(1);
    const last = wholeLines.findLast((line) => !TIDYING.test(line));
    if (last) return textOf(section(parseObject(last), '$set').sessionId);
  }
  return undefined;
}

export function timeOf(entry: JsonObject | undefined): number {
  return Date.parse(String(entry?.timestamp));
}
