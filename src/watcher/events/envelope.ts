import { UserError } from '../../errors.ts';
import { parseAssignments, type Environment } from '../../system/environment.ts';
import { parseObject, type JsonObject } from '../../system/json.ts';

export const LARGEST_EVENT = 8 * 1024 * 1024;

/** One inbox file, as `shell-hooks/hook.sh` writes it: fields that end in NUL, a newline field, then the payload. */
export interface Envelope {
  agent: string;
  event: string;
  /** The process that ran the hook, and its job's leader where known. */
  caller: number;
  job: number | undefined;
  env: Environment;
  payload: JsonObject;
  /** When the hook started, and when it had written the file. */
  at: number;
  writtenAt: number;
}

export function parseEnvelope(file: Buffer, times: { at: number; writtenAt: number }): Envelope {
  const end = file.indexOf('\0\n\0');
  if (end < 0) throw new UserError('the file is cut short; is the disk full?');
  const [version, agent = '', event = '', caller, job, ...variables] = file.toString('utf8', 0, end).split('\0');
  if (version !== '1') throw new UserError('the file is of an unknown format');
  if (!/^[\w.+-]{1,40}$/.test(agent)) throw new UserError('the hook was run without a valid agent name');

  const body = new TextDecoder().decode(file.subarray(end + 3));
  const payload = parseObject(body);
  if (!payload) throw new UserError(`the ${agent} payload is ${body.trim() ? 'not a whole JSON object' : 'empty'}`);
  const env = parseAssignments(variables.filter((variable) => !variable.endsWith('='))) ?? {};
  return { agent, event, caller: Number(caller), job: Number(job) || undefined, env, payload, ...times };
}
