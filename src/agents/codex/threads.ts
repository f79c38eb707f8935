import { join } from 'node:path';
import { readPart } from '../../system/files.ts';
import { parseObject, textOf, type JsonObject } from '../../system/json.ts';

/** A transcript's first line has its short fields first, and then all of the model's instructions. */
const FIELD_BYTES = 4096;
const FIRST_TURN_BYTES = 128 * 1024;
const INDEX_BYTES = 2 * 1024 * 1024;

type ThreadField = 'originator' | 'thread_source' | 'forked_from_id' | 'model_provider';

export function threadField(transcript: string | undefined, field: ThreadField): string | undefined {
  const [opening = ''] = readPart(transcript, FIELD_BYTES).split('\n', 1);
  return new RegExp(`"${field}":"([^"]+)"`).exec(opening)?.[1];
}

export function indexFile(home: string): string {
  return join(home, 'session_index.jsonl');
}

export function homeOfTranscript(transcript: string | undefined): string | undefined {
  return /^(.*)\/sessions\//.exec(transcript ?? '')?.[1];
}

/** The latest name of each thread that has one, by id. */
export function currentNames(home: string): Map<string, string> {
  const entries = indexLines(home).map(parseObject);
  return new Map(
    entries
      .map((entry) => [textOf(entry?.id) ?? '', textOf(entry?.thread_name) ?? ''] as const)
      .filter(([id, name]) => id && name),
  );
}

/**
 * Codex lists its own titles and the user's names alike. It gives one title, after the first prompt and only to a thread
 * with no name, so every other entry is the user's. A fork also begins with a copy of its parent's.
 */
export function namesOf(
  id: string,
  transcript: string | undefined,
  home = homeOfTranscript(transcript),
): { given?: string; derived?: string } {
  const index = indexLines(home);
  const entriesOf = (thread: string): (JsonObject | undefined)[] =>
    index
      .filter((line) => line.includes(thread))
      .map(parseObject)
      .filter((entry) => entry?.id === thread);
  const entries = entriesOf(id);
  const name = textOf(entries.at(-1)?.thread_name);
  if (!name) return {};

  const parent = threadField(transcript, 'forked_from_id');
  const isFork = parent !== undefined;
  const isCopy = isFork && entriesOf(parent).some((entry) => entry?.thread_name === entries[0]?.thread_name);
  if (entries.length > (isFork && !isCopy ? 2 : 1)) return { given: name };
  const firstTurn = /^\{"timestamp":"([^"]+)".{0,80}"type":"task_started"/m.exec(
    readPart(transcript, FIRST_TURN_BYTES),
  );
  const cameFirst = Date.parse(String(entries[0]?.updated_at)) < Date.parse(firstTurn?.[1] ?? '');
  return (cameFirst || !transcript) && !isFork ? { given: name } : { derived: name };
}

function indexLines(home: string | undefined): string[] {
  return readPart(home && indexFile(home), -INDEX_BYTES).split('\n');
}
