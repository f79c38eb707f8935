import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../system/environment.ts';
import { readText } from '../../system/files.ts';
import { parseObject } from '../../system/json.ts';
import {
  eventVariables,
  launchEnvironments,
  lentEnvironments,
  plainLaunches,
  roughVariables,
} from '../../system/lent-environments.ts';
import { makePrivateFolder } from '../../system/paths.ts';
import type { ProcessIdentity } from '../../system/process-table.ts';
import { isRunning, pidExists } from '../../system/processes.ts';
import { hasProc } from '../../system/system-root.ts';
import type { Log } from '../log.ts';
import type { AgentEvent } from './agent-event.ts';
import type { Envelope } from './envelope.ts';
import { readHandover } from './handover.ts';

/**
 * Holds the environments that hooks hand over where there is no `/proc`. They stay in memory. The folder has:
 *
 * - `pipe-CALLER-HOOK`, through which `shell-hooks/hook.sh` offers one;
 * - `held-WATCHER-PID`, an empty file which tells the hook that this watcher needs no further offer;
 * - `variables-PID`, the variables of a process's events, by which the next watcher finds the agent's records.
 */
export class Loans {
  readonly #folder: string;
  readonly #log: Log;

  constructor(folder: string, log: Log) {
    this.#folder = folder;
    this.#log = log;
  }

  /** Takes over the variables that the last watcher noted, and removes whatever is left of ended processes. */
  restore(): void {
    for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : []) {
      const [kind, pid] = name.split('-');
      const { started, variables } = (kind === 'variables' && parseObject(readText(join(this.#folder, name)))) || {};
      const process = { pid: Number(pid), started: String(started) };
      if (variables && isRunning(process)) eventVariables.set(process, variables as Environment);
      else if (kind !== 'pipe' || !pidExists(process.pid)) this.#remove(name);
    }
  }

  /** The environment that this event's hook offers, if any. */
  async collect({ pipe, helper }: Envelope): Promise<Environment | undefined> {
    if (!pipe || !helper) return undefined;
    const env = await readHandover(join(this.#folder, pipe), helper).catch(this.#log.failed('read an environment'));
    this.#remove(pipe);
    return env || undefined;
  }

  /** Takes the event's own sender, never the viewer or client for which it is later passed on. */
  keep({ sender, signal }: AgentEvent, { agent: program, payload }: Envelope, env: Environment | undefined): void {
    this.dropEnded();
    // A shell may change its variables, or turn into an agent with `exec`.
    if (signal.type === 'launch' || signal.type === 'exit') {
      const inPlace = payload.inPlace === true;
      plainLaunches.set(sender, env && payload.plain === true ? { program, env, inPlace } : undefined);
      return env && launchEnvironments.set(sender, env);
    }
    if (env) lentEnvironments.set(sender, env);
    if (lentEnvironments.get(sender)) this.#write(heldMark(sender.pid), '');
    else this.#remove(heldMark(sender.pid));
  }

  /** A viewer or client shares its config folder with the worker or server that reports for it. */
  noteVariables(process: ProcessIdentity, variables: Environment): void {
    if (hasProc || eventVariables.get(process)) return;
    eventVariables.set(process, variables);
    this.#write(`variables-${process.pid}`, JSON.stringify({ started: process.started, variables }));
  }

  dropEnded(): void {
    launchEnvironments.dropEnded();
    plainLaunches.dropEnded();
    roughVariables.dropEnded();
    for (const pid of lentEnvironments.dropEnded()) this.#remove(heldMark(pid));
    for (const pid of eventVariables.dropEnded()) this.#remove(`variables-${pid}`);
  }

  #write(name: string, content: string): void {
    try {
      makePrivateFolder(this.#folder);
      writeFileSync(join(this.#folder, name), content, { mode: 0o600 });
    } catch (error) {
      this.#log.failed('note a process')(error);
    }
  }

  #remove(name: string): void {
    try {
      rmSync(join(this.#folder, name), { force: true });
    } catch (error) {
      this.#log.failed('forget a process')(error);
    }
  }
}

function heldMark(pid: number): string {
  return `held-${process.pid}-${pid}`;
}
