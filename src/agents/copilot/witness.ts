import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { AgentState } from '../../conversation/types.ts';
import { readPart, readText } from '../../system/files.ts';
import { parseObject, section, type JsonObject } from '../../system/json.ts';
import { optionValues } from '../shared/arguments.ts';
import type { Observation, Witness, WitnessedProcess } from '../witness.ts';
import { dialogsIn } from './dialogs.ts';
import {
  configFolder,
  givenName,
  hadNoTurnBefore,
  isOfType,
  lastReply,
  parentOf,
  recentEvents,
  sessionFile,
} from './session-files.ts';

const RECENT_LOG_BYTES = 128 * 1024;

export function witness({ pid, env, argv, cwd }: WitnessedProcess): Witness {
  const openSessions = join(configFolder(env), 'open-sessions-state.json');
  const log = logOf(pid, resolve(cwd, optionValues(argv, '--log-dir')[0] ?? join(configFolder(env), 'logs')));

  return {
    look(known) {
      const id = foregroundIn(log, known.id) ?? known.id;
      const files = log ? [log, openSessions] : [openSessions];
      if (!id) return { files };
      const events = recentEvents(env, id);
      const observed = {
        files: [...files, sessionFile(env, id, 'events.jsonl'), sessionFile(env, id, 'workspace.yaml')],
        ...stateOf(section(parseObject(readText(openSessions)), id), events, id === known.id ? known.state : undefined),
        name: givenName(env, id),
        reply: lastReply(events),
      };
      if (id === known.id) return observed;
      const conversation = { id, isNew: hadNoTurnBefore(env, id, Infinity), parent: parentOf(events) };
      return { ...observed, conversation, nameOfLeft: known.id && givenName(env, known.id) };
    },
  };
}

/** The name holds the time of the start, so the last is the newest. */
function logOf(pid: number, folder: string): string | undefined {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const name = names.sort().findLast((each) => each.startsWith('process-') && each.endsWith(`-${pid}.log`));
  return name && join(folder, name);
}

/** One process keeps several sessions open, and only its log tells which is on screen. */
function foregroundIn(log: string | undefined, knownId: string | undefined): string | undefined {
  const switches = [
    ...readPart(log, -RECENT_LOG_BYTES).matchAll(/^\S+ \[INFO\] (Unr|R)egistering foreground session: (\S+)\n/gm),
  ];
  // A log that has never heard of the conversation is that of an earlier process with the same pid.
  if (knownId && !switches.some(([, , id]) => id === knownId)) return undefined;
  return switches.findLast(([, verb]) => verb === 'R')?.[2];
}

function stateOf(
  { working, refreshedAt }: JsonObject,
  events: string[],
  known: AgentState | undefined,
): Pick<Observation, 'state' | 'stateAt'> {
  if (typeof working !== 'boolean') return {};
  const stateAt = Date.parse(String(refreshedAt));
  if (!working) return { state: 'idle', stateAt };
  const withdrawnAt = withdrawalAfter(stateAt, events);
  if (withdrawnAt) return { state: 'idle', stateAt: withdrawnAt };
  const { isOpen, closedAt } = dialogsIn(events);
  if (isOpen) return { state: 'waiting' };
  // A hook may have told of a dialog that the events do not show.
  return known === 'waiting' && !closedAt ? {} : { state: 'working', stateAt: Math.max(stateAt, closedAt) };
}

/**
 * Esc before the model's first word takes the prompt back, and Copilot may go on saying `working`. The turn then leaves
 * no event but the checkpoint that closes it. Returns that checkpoint's time.
 */
function withdrawalAfter(workingAt: number, events: string[]): number | undefined {
  const timeOf = (line: string): number => Date.parse(String(parseObject(line)?.timestamp));
  const last = events.findLast((line) => line !== '');
  if (!last || !isOfType(last, 'session.usage_checkpoint') || !(timeOf(last) > workingAt)) return undefined;
  const turn = events.findLast((line) => isOfType(line, 'user.message', 'assistant.turn_start', 'assistant.turn_end'));
  const isNoTurnOpen = !turn || (isOfType(turn, 'assistant.turn_end') && timeOf(turn) < workingAt);
  return isNoTurnOpen ? timeOf(last) : undefined;
}
