import { join } from 'node:path';
import { namesIn, readPart } from '../../system/files.ts';
import { parseObject, section, textOf, type JsonObject } from '../../system/json.ts';
import type { Observation } from '../witness.ts';

/** The model's instructions and the project's come before the first prompt. */
const OPENING_BYTES = 256 * 1024;
const RECENT_BYTES = 64 * 1024;
const PLAN_BYTES = 16 * 1024;
const DAY_MS = 24 * 60 * 60 * 1000;

/** A thread has no transcript until its first turn. It is filed under the local date of the time in its id. */
export function transcriptOf(home: string, id: string): string | undefined {
  const createdAt = parseInt(id.replace('-', '').slice(0, 12), 16);
  if (Number.isNaN(createdAt)) return undefined;
  for (const days of [0, -1, 1]) {
    const date = new Date(createdAt + days * DAY_MS).toISOString().slice(0, 10);
    const folder = join(home, 'sessions', ...date.split('-'));
    const file = namesIn(folder).find((name) => name.endsWith(`${id}.jsonl`));
    if (file) return join(folder, file);
  }
  return undefined;
}

/** How the last turn stands. An open dialog leaves no line, so `working` may also mean waiting. */
export function lastTurn(transcript: string | undefined): Pick<Observation, 'state' | 'stateAt'> {
  const entry = lastEntry(transcript, /"type":"(task_started|task_complete|turn_aborted)"/);
  if (!entry) return {};
  const state = section(entry, 'payload').type === 'task_started' ? 'working' : 'idle';
  return { state, stateAt: Date.parse(String(entry.timestamp)) };
}

/** What the user began the thread with: a prompt, `/goal` or `/review`. The text is as Codex shows it. */
export function openingOf(transcript: string | undefined): { prompt?: string; goal?: string; review?: string } {
  const line = readPart(transcript, OPENING_BYTES)
    .split('\n')
    .find((each) => /"type":"(UserMessage|thread_goal_updated|EnteredReviewMode)"/.test(each));
  const payload = section(parseObject(line ?? ''), 'payload');
  const item = section(payload, 'item');
  return {
    prompt: textIn(item),
    goal: textOf(section(payload, 'goal').objective),
    review: textOf(item.user_facing_hint),
  };
}

/** The subject of the review that has just begun, as Codex shows it. */
export function lastReview(transcript: string | undefined): string | undefined {
  const entry = lastEntry(transcript, /"type":"EnteredReviewMode"/);
  return textOf(section(entry, 'payload', 'item').user_facing_hint);
}

/** The plan that the stock prompt of "clear context and implement" points to. */
export function planBehind(prompt: string): string | undefined {
  const file = /^Read the approved plan at (\/.*\/attachments\/[\w-]+\/approved-plan\.md) /.exec(prompt)?.[1];
  return readPart(file, PLAN_BYTES).trim() || undefined;
}

function lastEntry(transcript: string | undefined, kind: RegExp): JsonObject | undefined {
  const lines = readPart(transcript, -RECENT_BYTES).split('\n');
  return parseObject(lines.findLast((line) => kind.test(line)) ?? '');
}

function textIn({ content }: JsonObject): string | undefined {
  return Array.isArray(content) ? content.map((block) => textOf(section(block).text) ?? '').join('') : undefined;
}
