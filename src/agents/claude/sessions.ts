import { join } from 'node:path';
import { readText } from '../../system/files.ts';
import { parseObject, textOf, type JsonObject } from '../../system/json.ts';

/** Claude keeps a record for each of its processes, and rewrites it at every change of state, conversation or name. */

/** `/branch` names the fork after its first prompt, and records that as if the user had. */
const BRANCH_NAME = /\(Branch(?: \d+)?\)$/;

export function recordFile(folder: string, pid: number): string {
  return join(folder, 'sessions', `${pid}.json`);
}

export function readRecord(folder: string, pid: number): JsonObject {
  return parseObject(readText(recordFile(folder, pid))) ?? {};
}

export function isGivenName(name: string | undefined, record: JsonObject): name is string {
  const isDerived = record.name === name && (record.nameSource ?? 'user') !== 'user';
  return name !== undefined && !BRANCH_NAME.test(name) && !isDerived;
}

/** The record keeps its name through `/clear` and `/resume`, where it belongs to the conversation before. */
export function nameIn(
  { name, nameSource, nameSince, sessionSince }: JsonObject,
  source: 'user' | 'auto',
): string | undefined {
  return nameSource === source && !(Number(nameSince) < Number(sessionSince)) ? textOf(name) : undefined;
}
