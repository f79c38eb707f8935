import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readPart } from '../../system/files.ts';
import { parseObject, type JsonObject } from '../../system/json.ts';
import { firstOption } from '../shared/arguments.ts';
import type { KnownToUs, Observation } from '../witness.ts';
import { recentInputs, resumedId, timeOf } from './transcript.ts';

const RECENT_BYTES = 32 * 1024;
/** A prompt reaches the transcript within this time of the input log. */
const SAME_INPUT_MS = 5000;
/** A list that was closed leaves no trace, so it counts as open for this long. */
const CHOOSING_MS = 120_000;

/**
 * Follows `/resume`, which fires no hook. It marks the chosen transcript, but not with the process that chose it. That
 * is told by the project's input log, where a process files all that is typed under the id of its first conversation.
 */
export function resumeFollower(argv: readonly string[]): (known: KnownToUs) => Observation {
  /** The id under which this process logs. */
  let author: unknown;
  /** The time of the last `/resume` whose choice is known. */
  let followed: number | undefined;
  /** Earlier inputs in the transcript may be another process's. */
  let ownSince = firstOption(argv, '-r', '--resume') ? Date.now() : 0;

  return ({ id, transcript, otherPanes }) => {
    if (!transcript) return { files: [] };
    const chats = dirname(transcript);
    const log = join(dirname(chats), 'logs.json');
    const typed = recentlyTyped(log);
    const unplaced = typed.filter((entry) => timeOf(entry) > ownSince);
    const own = unplaced.length > 0 ? lastThatReached(transcript, unplaced) : undefined;
    if (own) ownSince = timeOf(own);
    author = own?.sessionId ?? author ?? id;

    const last = typed.findLast(({ sessionId }) => sessionId === author);
    const isChoosing = /^\/(resume|chat)\b/.test(String(last?.message)) && Date.now() - timeOf(last) < CHOOSING_MS;
    if (!isChoosing || followed === timeOf(last)) return { files: [log] };
    const chosen = resumedSince(chats, timeOf(last)).filter((each) =>
      otherPanes().every((other) => other.id !== each.id),
    );
    if (chosen.length !== 1) return { files: [log, chats] };
    followed = timeOf(last);
    ownSince = Date.now();
    return { files: [log], conversation: chosen[0] };
  };
}

/** The log is one indented JSON array that only grows, so its last entries are cut out of the text. */
function recentlyTyped(log: string): JsonObject[] {
  const entries = readPart(log, -RECENT_BYTES).match(/^ {2}\{$[^]*?^ {2}\}/gm) ?? [];
  return entries.map((entry) => parseObject(entry) ?? {});
}

function lastThatReached(transcript: string, typed: JsonObject[]): JsonObject | undefined {
  const inputs = recentInputs(transcript);
  return typed.findLast((entry) =>
    inputs.some(({ text, at }) => text === entry.message && at >= timeOf(entry) && at - timeOf(entry) < SAME_INPUT_MS),
  );
}

function resumedSince(chats: string, time: number): { id: string; transcript: string }[] {
  return (existsSync(chats) ? readdirSync(chats) : []).flatMap((name) => {
    const transcript = join(chats, name);
    const isChanged = (statSync(transcript, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= time;
    const id = isChanged ? resumedId(transcript) : undefined;
    return id ? [{ id, transcript }] : [];
  });
}
