import { UserError } from '../../errors.ts';
import { parseAssignments, type Environment } from '../../system/environment.ts';
import { parseObject, type JsonObject } from '../../system/json.ts';
import { namespacesOf } from '../../system/namespaces.ts';

export const LARGEST_EVENT = 8 * 1024 * 1024;

const OWN_PID_NAMESPACE = namespacesOf('self')?.pid;

/** One inbox file, as `shell-hooks/hook.sh` writes it: fields that end in NUL, a newline field, then the payload. */
export interface Envelope {
  agent: string;
  event: string;
  /**
   * The process that ran the hook, and its job's leader where known. Without `/proc`, `job` is the `helper`, if it
   * runs in that job. They are 0 and undefined if `sandbox` is set.
   */
  caller: number;
  job: number | undefined;
  /**
   * Set if the hook ran in another pid namespace, where pids mean other processes than here. Outside, the caller is the
   * process whose `/proc/PID/ns/pid` is `namespace` and whose `NSpid` ends in `caller`.
   */
  sandbox?: { namespace: string; caller: number; job: number | undefined };
  /** Without `/proc`: the named pipe through which the hook offers its environment, and the process that writes it. */
  pipe?: string | undefined;
  helper?: number | undefined;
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
  const assigned = parseAssignments(variables.filter((each) => !each.endsWith('='))) ?? {};
  const { PID_NAMESPACE: namespace, OFFER: offered = '', ...env } = assigned;
  const [, pipe, helper] = /^(pipe-\d+-\d+) (\d+)$/.exec(offered) ?? [];
  const pids = { caller: Number(caller), job: Number(job) || undefined };
  const isForeign = namespace && OWN_PID_NAMESPACE && namespace !== OWN_PID_NAMESPACE;
  const sender = isForeign ? { caller: 0, job: undefined, sandbox: { namespace, ...pids } } : pids;
  return { agent, event, ...sender, pipe, helper: Number(helper) || undefined, env, payload, ...times };
}
