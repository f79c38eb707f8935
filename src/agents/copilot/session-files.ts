import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import type { Environment } from '../../system/environment.ts';
import { readPart, readText } from '../../system/files.ts';
import { parseObject, section, textOf, type JsonObject } from '../../system/json.ts';
import { homeFolder } from '../../system/paths.ts';
import { lettersOf } from '../../text/characters.ts';

const RECENT_BYTES = 256 * 1024;

export function configFolder(env: Environment): string {
  return env.COPILOT_HOME || join(homeFolder(env), '.copilot');
}

export function givenName(env: Environment, id: string): string | undefined {
  const { name, user_named: byUser } = workspaceOf(env, id);
  return byUser === 'true' ? textOf(name) : undefined;
}

/** Until a model has named the session, its name is its first prompt, which is no title. */
export function derivedName(env: Environment, id: string): string | undefined {
  const { name, user_named: byUser } = workspaceOf(env, id);
  const prompt = textOf(dataOf(firstMessage(env, id)).content);
  if (typeof name !== 'string' || byUser === 'true' || !prompt) return undefined;
  return lettersOf(prompt).startsWith(lettersOf(name)) ? undefined : name;
}

/** The start of a fork looks like any resume. */
export function isFreshFork(events: string[]): boolean {
  return forkNotice(events).startsWith('Forked from');
}

/** The session that a fresh fork came from. */
export function parentOf(events: string[]): string | undefined {
  return /^Forked from .*?\(([\da-f-]{36})\) as /s.exec(forkNotice(events))?.[1];
}

function forkNotice(events: string[]): string {
  const last = events.findLast((line) => isOfType(line, 'assistant.message') || line.includes('"infoType":"fork"'));
  return textOf(dataOf(last).message) ?? '';
}

/** False also where the session's folder is not to be found. */
export function hadNoTurnBefore(env: Environment, id: string, time: number): boolean {
  if (!existsSync(sessionFile(env, id, 'workspace.yaml'))) return false;
  const first = firstMessage(env, id);
  return first === undefined || Date.parse(String(parseObject(first)?.timestamp)) >= time;
}

function firstMessage(env: Environment, id: string): string | undefined {
  const opening = readPart(sessionFile(env, id, 'events.jsonl'), RECENT_BYTES).split('\n');
  return opening.find((line) => isOfType(line, 'user.message'));
}

export function lastReply(events: string[]): string | undefined {
  const last = events.findLast((line) => isOfType(line, 'assistant.message', 'user.message'));
  return last && isOfType(last, 'assistant.message') ? textOf(dataOf(last).content) : undefined;
}

export function modelOf(env: Environment, id: string): string | undefined {
  return recentEvents(env, id)
    .filter((line) => isOfType(line, 'session.start', 'session.resume', 'session.model_change', 'assistant.message'))
    .map(dataOf)
    .map(({ newModel, selectedModel, model }) => textOf(newModel ?? selectedModel ?? model))
    .findLast(Boolean);
}

function workspaceOf(env: Environment, id: string): JsonObject {
  try {
    return section(load(readText(sessionFile(env, id, 'workspace.yaml')), { schema: FAILSAFE_SCHEMA }));
  } catch {
    return {};
  }
}

export function recentEvents(env: Environment, id: string): string[] {
  return readPart(sessionFile(env, id, 'events.jsonl'), -RECENT_BYTES).split('\n');
}

export function sessionFile(env: Environment, id: string, name: string): string {
  return join(configFolder(env), 'session-state', basename(id), name);
}

export function isOfType(line: string, ...types: string[]): boolean {
  return types.some((type) => line.startsWith(`{"type":"${type}"`));
}

function dataOf(line: string | undefined): JsonObject {
  return section(parseObject(line ?? ''), 'data');
}
