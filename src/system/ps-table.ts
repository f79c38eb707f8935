import { parseAssignments, type Environment } from './environment.ts';
import { lentEnvironments, roughVariables } from './lent-environments.ts';
import {
  hasTerminalNow,
  pidExists,
  type ProcessIdentity,
  type ProcessInfo,
  type ProcessTable,
} from './process-table.ts';
import { parseRows, PS_FORMAT } from './ps-rows.ts';
import { runSystemTool, runSystemToolAndWait } from './system-tool.ts';

/**
 * The processes as `ps` shows them, for systems without `/proc`. A command runs `ps` for each question. The watcher
 * must not wait for that, so from its first `refresh` on the answers come from the last listing that succeeded.
 */
export class PsTable implements ProcessTable {
  #listing: Map<number, ProcessInfo> | undefined;
  /** When the `ps` behind the listing began. */
  #listedAt: number | undefined;
  #running: Promise<boolean> | undefined;

  async refresh(since: number = Date.now()): Promise<boolean> {
    this.#listing ??= new Map();
    const isFresh = (): boolean =>
      this.#listedAt !== undefined && this.#listedAt > since && this.#listedAt <= Date.now();
    // A `ps` that is under way may have begun too early. All who wait for it share the next one.
    if (!isFresh() && this.#running) await this.#running;
    return isFresh() || (this.#running ??= this.#list().finally(() => (this.#running = undefined)));
  }

  inspect(pid: number): ProcessInfo | undefined {
    if (!this.#listing) return parseRows(runSystemToolAndWait('ps', ['-p', String(pid), ...PS_FORMAT]))[0];
    if (this.#listing.has(pid) && !pidExists(pid)) this.#listing.delete(pid);
    return this.#listing.get(pid);
  }

  isRunning({ pid, started }: ProcessIdentity): boolean {
    const hasNeverAnswered = this.#listing !== undefined && this.#listedAt === undefined;
    return hasNeverAnswered ? pidExists(pid) : this.inspect(pid)?.started === started;
  }

  /** `ps -E` cannot show where a variable ends, so only what the process has handed over counts. */
  environment(pid: number): Environment | undefined {
    return lentEnvironments.has(pid) ? lentEnvironments.get(this.inspect(pid)) : undefined;
  }

  executable(pid: number): string | undefined {
    const [program] = this.inspect(pid)?.argv ?? [];
    return program?.startsWith('/') ? program : undefined;
  }

  inForeground(): ProcessInfo[] {
    const all = this.#listing?.values() ?? parseRows(runSystemToolAndWait('ps', ['-A', ...PS_FORMAT]));
    return [...all].filter((info) => hasTerminalNow(info) && pidExists(info.pid));
  }

  async #list(): Promise<boolean> {
    const began = Date.now();
    const { output, succeeded } = await runSystemTool('ps', ['-A', ...PS_FORMAT]);
    const listing = new Map(parseRows(output).map((info) => [info.pid, info]));
    // A listing that lacks this very process cannot be trusted about others.
    if (!succeeded || !listing.has(process.pid)) return false;
    this.#listing = listing;
    this.#listedAt = began;
    return true;
  }
}

/**
 * The variables that a process was started with, as far as `ps -E` shows them. Undefined if `ps` fails. It does not show
 * where a value ends, so values may be cut short and names may be mere words of a value. Never pass them to a program.
 */
export function roughVariablesOf(process: ProcessIdentity): Promise<Environment | undefined> {
  const answer = roughVariables.get(process) ?? readRoughVariables(process);
  roughVariables.set(process, answer);
  return answer;
}

async function readRoughVariables(process: ProcessIdentity): Promise<Environment | undefined> {
  const { output, succeeded } = await runSystemTool('ps', ['-E', '-ww', '-p', String(process.pid), '-o', 'command=']);
  if (succeeded) return parseAssignments(output.match(/(?<= )\w+=\S+/g) ?? []) ?? {};
  roughVariables.set(process, undefined);
  return undefined;
}
