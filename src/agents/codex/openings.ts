import { statSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn, readPart } from '../../system/files.ts';

/** The traces that Codex leaves when a thread is opened. None of them says in which pane. */

const LOCKS = 'thread-writer-locks';
const SEEN_IN_INTERFACE = 'tui-thread-reference-capabilities';
const COMMANDS_USED = 'slash_command_usage.json';

export function locksFolder(home: string): string {
  return join(home, LOCKS);
}

export function openingFiles(home: string): string[] {
  return [LOCKS, SEEN_IN_INTERFACE, COMMANDS_USED].map((name) => join(home, name));
}

/** The threads that are loaded for a user, newest first. Headless runs and sub-agents are left out. */
export function loadedThreads(home: string): { id: string; at: number }[] {
  return namesIn(locksFolder(home))
    .map((name) => ({ id: name.replace(/\.lock$/, ''), at: changedAt(join(locksFolder(home), name)) }))
    .filter(({ id }) => changedAt(join(home, SEEN_IN_INTERFACE, id)) > 0)
    .toSorted((a, b) => b.at - a.at);
}

/** When `/resume` was typed, if it was the last command. A thread that is loaded already may leave no other trace. */
export function resumeTypedAt(home: string): number {
  const file = join(home, COMMANDS_USED);
  return /"resume"\s*\]\s*$/.test(readPart(file, -64)) ? changedAt(file) : 0;
}

function changedAt(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
