import { readPart } from '../../system/files.ts';
import { parseObject, section, textOf, type JsonObject } from '../../system/json.ts';
import type { Observation } from '../witness.ts';

const OPENING_BYTES = 256 * 1024;
const RECENT_BYTES = 64 * 1024;

/** The first thing that the user, or for a teammate its lead, asked for. */
export function firstTask(transcript: string | undefined): string | undefined {
  for (const line of readPart(transcript, OPENING_BYTES).split('\n')) {
    const entry = line.includes('"type":"user"') ? parseObject(line) : undefined;
    const text = entry && !entry.isMeta ? textIn(entry) : '';
    const task = /^<teammate-message\b[^>]*>([^]*?)<\/teammate-message>/.exec(text)?.[1] ?? text;
    if (task.trim() && !task.startsWith('<')) return task.trim();
  }
  return undefined;
}

/** For a process that keeps no record, as a teammate does not. A tool call may be running or waiting, so it tells nothing. */
export function stateByTranscript(transcript: string | undefined): Pick<Observation, 'state' | 'stateAt'> {
  const lines = readPart(transcript, -RECENT_BYTES).split('\n');
  const entry = parseObject(lines.findLast((line) => /"type":"(user|assistant)"/.test(line)) ?? '');
  if (!entry || entry.isSidechain) return {};
  const stateAt = Date.parse(String(entry.timestamp));
  const text = textIn(entry);
  if (entry.type === 'assistant') {
    const isOver = entry.isApiErrorMessage || section(entry, 'message').stop_reason === 'end_turn';
    return isOver ? { state: 'idle', stateAt } : {};
  }
  if (text.startsWith('[Request interrupted')) return { state: 'idle', stateAt };
  return text.startsWith('<teammate-message') ? { state: 'working', stateAt } : {};
}

function textIn(entry: JsonObject): string {
  const { content } = section(entry, 'message');
  if (typeof content === 'string') return content;
  return (Array.isArray(content) ? content : []).map((block) => textOf(section(block).text) ?? '').join('');
}
