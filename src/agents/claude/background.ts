import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readText } from '../../system/files.ts';
import { parseObject, section, textOf, type JsonObject } from '../../system/json.ts';
import { pidExists, processes } from '../../system/processes.ts';
import { readJson } from '../shared/config-files.ts';
import { readRecord } from './sessions.ts';

/**
 * Left and `/bg` move a conversation to a background worker, which any Claude process may then show. Such a viewer has
 * an entry in the attach journal, but no file says which worker it shows.
 */

interface Viewer {
  pid: number;
  /** Differs for each time that it attaches. */
  gesture: string;
  byCommand: boolean;
}

/** The worker's pid by gesture. It is worked out once, while the newest attachment still stands out. */
const pairs = new Map<string, number>();

export function attachmentFiles(folder: string): string[] {
  return [join(folder, 'daemon', 'attach-journal'), join(folder, 'sessions')];
}

/** The pid of the worker that each viewer shows, by the viewer's pid. */
export function attachments(folder: string): Map<number, number> {
  const viewers = viewersIn(folder);
  const unpaired = viewers.filter(({ gesture }) => !pairs.has(gesture));
  const watched = unpaired.length > 0 ? workersIn(folder).filter(mayBeShown) : [];
  for (const viewer of unpaired.toSorted((a, b) => Number(b.byCommand) - Number(a.byCommand))) {
    const taken = viewers.map(({ gesture }) => pairs.get(gesture));
    const worker = chooseWorker(viewer, watched, taken, folder);
    if (worker !== undefined) pairs.set(viewer.gesture, worker);
  }
  for (const [gesture, worker] of pairs) if (!pidExists(worker)) pairs.delete(gesture);
  return new Map(viewers.flatMap(({ pid, gesture }) => (pairs.has(gesture) ? [[pid, pairs.get(gesture) ?? 0]] : [])));
}

export function workerOfJob(folder: string, jobId: unknown): number | undefined {
  return jobId ? (workersIn(folder).find((worker) => worker.jobId === jobId)?.pid as number | undefined) : undefined;
}

export function workerOfConversation(folder: string, id: string | undefined): JsonObject | undefined {
  return workersIn(folder).find(({ sessionId }) => sessionId === id);
}

/** The conversation that was moved to the background, for as long as its worker is still on the copy of it. */
export function forkedFrom(folder: string, id: unknown): string | undefined {
  const workers = Object.values(section(readJson(join(folder, 'daemon', 'roster.json')), 'workers'));
  const dispatch = workers.map((worker) => section(worker, 'dispatch')).find(({ sessionId }) => sessionId === id);
  const source = textOf(section(dispatch, 'launch').sessionId);
  return source && basename(source, '.jsonl');
}

export function jobState(folder: string, { jobId }: JsonObject): JsonObject {
  return readJson(join(folder, 'jobs', basename(String(jobId)), 'state.json'));
}

/** A spare is a worker that waits for a job. It is marked as unwatched only a moment after its start. */
function mayBeShown({ unwatched, spare }: JsonObject): boolean {
  return unwatched !== true && spare !== true;
}

function chooseWorker(viewer: Viewer, watched: JsonObject[], taken: unknown[], folder: string): number | undefined {
  const named = viewer.byCommand ? processes.inspect(viewer.pid)?.argv.at(-1) : undefined;
  const byName = watched.filter(({ jobId }) => named !== undefined && String(jobId).startsWith(named.slice(0, 8)));
  const free = watched.filter(({ pid }) => !taken.includes(pid));
  const own = free.filter(({ jobId }) => jobId === readRecord(folder, viewer.pid).parkedJobId);
  const only = [byName, free, own].find((candidates) => candidates.length === 1);
  return only?.[0]?.pid as number | undefined;
}

function viewersIn(folder: string): Viewer[] {
  return recordsIn(join(folder, 'daemon', 'attach-journal')).map(({ pid, gestureId, surface }) => ({
    pid: Number(pid),
    gesture: String(gestureId),
    byCommand: surface === 'bg_cli',
  }));
}

function workersIn(folder: string): JsonObject[] {
  return recordsIn(join(folder, 'sessions')).filter(({ kind }) => kind === 'bg');
}

/** Those of processes that still run. */
function recordsIn(folder: string): JsonObject[] {
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith('.json'))
    .map((name) => parseObject(readText(join(folder, name))) ?? {})
    .filter(({ pid }) => typeof pid === 'number' && pid > 0 && pidExists(pid));
}
