import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { agentNamed } from '../../agents/index.ts';
import { accountVariablesIn, folderVariables, shortHash, withoutSkipping } from '../../agents/shared/account.ts';
import type { Resuming } from '../../agents/shared/resuming.ts';
import type { Agent } from '../../agents/types.ts';
import { UserError } from '../../errors.ts';
import { packageRoot } from '../../package.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Environment } from '../../system/environment.ts';
import { isSameFile } from '../../system/files.ts';
import { findProgram } from '../../system/find-program.ts';
import { oneLine } from '../../text/plain.ts';
import { shellQuote } from '../../text/shell-quote.ts';
import type { Entry } from '../store/history-store.ts';

/** Runs this build in a shell. The managed launcher would replace some of that shell's variables. */
export const OWN_COMMAND: readonly string[] = [process.execPath, join(packageRoot, 'bin', 'alera-titles.js')];

const UNKNOWN_ACCOUNT = 'its account is not known';

const READS_LIKE_SH = /^-?(a|ba|da|fi|[mo]?k|ya|z)?sh[\d.-]*$/;
/** Nushell, tcsh and xonsh each give other characters a meaning, also between quotes. */
const SAME_IN_ANY_SHELL = /^[\p{L}\p{M}\p{N}_/.:@+=' -]+$/u;

/** The line that resumes one conversation, and the reasons for which it must not be typed. */
export class ResumeCommand {
  readonly #entry: Entry;
  readonly #agent: Agent;
  readonly #resume: Resuming;
  readonly #profiles: Settings['profiles'];

  constructor(entry: Entry, profiles: Settings['profiles']) {
    const agent = agentNamed(entry.agent);
    if (!agent?.resume) throw new UserError(`this version cannot resume ${entry.agent}`);
    this.#entry = entry;
    this.#agent = agent;
    this.#resume = agent.resume;
    this.#profiles = profiles;
  }

  /** Throws for whatever rules a resume out in any shell. */
  check(): void {
    const { folder, nativeId: id, transcript, account } = this.#entry;
    // A terminal takes control characters for keys, even between quotes, and a program takes a dash for an option.
    if (/\p{Cc}/u.test(this.#line(undefined)) || id.startsWith('-'))
      throw new UserError('its folder or id has characters that cannot be typed safely');
    if (!existsSync(folder)) throw new UserError(`its folder ${oneLine(folder)} no longer exists`);
    if (!account) this.stop(UNKNOWN_ACCOUNT);
    const env = account.profile ? undefined : account.folders;
    if ((env || transcript) && this.#resume.wasPurged?.({ id, transcript, env: env ?? {} }))
      throw new UserError(`${this.#agent.label} no longer has this conversation`);
    if (account.routeOption) this.stop(`it was started with ${account.routeOption}, which may choose its account`);

    if (!account.profile) return;
    const { name, commandHash, skippedPermissions } = account.profile;
    const command = this.#profiles[name]?.command;
    if (command === undefined) this.stop(`its profile "${name}" no longer exists`, false);
    if (shortHash(command) !== commandHash) this.stop(`the command of its profile "${name}" has changed`);
    if (skippedPermissions && withoutSkipping(command, this.#resume) === command)
      this.stop(`its profile "${name}" skips permissions in a way that cannot be left out`);
  }

  /** The line for a shell with these variables. Throws if the agent is missing there, or might get another account. */
  lineFor(shell: Environment, [shellProgram = '']: readonly string[]): string {
    const { account, folder } = this.#entry;
    if (!account) this.stop(UNKNOWN_ACCOUNT);
    if (!account.profile && !findProgram(account.command, shell))
      this.stop(`${account.command} is not on the PATH of a new shell`);
    const { route } = accountVariablesIn({ ...shell, ...this.#folders(shell), PWD: folder }, this.#resume);
    const changed = Object.keys({ ...route, ...account.route }).filter((name) => route[name] !== account.route[name]);
    if (changed.length > 0)
      this.stop(`a new shell has another ${changed.join(', ')} than it had, and so maybe another account or endpoint`);
    const readsLikeSh = READS_LIKE_SH.test(basename(shellProgram));
    const line = this.#line(shell, { readsLikeSh });
    if (!readsLikeSh && !SAME_IN_ANY_SHELL.test(line))
      this.stop('its command needs a shell that reads quotes and `&&` as sh does');
    return line;
  }

  /** Throws an error that shows the command, for the user to run. */
  stop(reason: string, withProfile = true): never {
    throw new UserError(`${reason}; to resume it yourself: ${this.#line(undefined, { withProfile })}`);
  }

  /** Without a shell's variables, the line names all that is not the usual. */
  #line(shell: Environment | undefined, { withProfile = true, readsLikeSh = false } = {}): string {
    const { folder, nativeId, account } = this.#entry;
    const folders = Object.entries(account ? this.#folders(shell ?? { HOME: process.env.HOME }) : {});
    const unset = folders.flatMap(([name, value]) => (value === undefined ? ['-u', name] : []));
    const set = folders.flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`));
    const program =
      account?.profile && withProfile
        ? [...OWN_COMMAND, 'launch', '--resume', nativeId, '--', account.profile.name]
        : [account?.command ?? this.#agent.commands[0], ...this.#resume.args(nativeId), ...(account?.options ?? [])];
    // An alias or a function might skip permissions or choose an account. `command` avoids them, or else `env` does.
    const needsEnv = folders.length > 0 || (shell && !readsLikeSh);
    const prefix = [...(readsLikeSh ? ['command'] : []), ...(needsEnv ? ['env', ...unset, ...set] : [])];
    const line = [...prefix, ...program].map(shellQuote).join(' ');
    return isSameFile(shell?.PWD ?? '', folder) ? line : `cd ${shellQuote(folder)} && ${line}`;
  }

  /** The config folders that differ from the shell's. One that the conversation did not have is undefined. */
  #folders(shell: Environment): Environment {
    const own = this.#entry.account?.folders ?? {};
    const differing = folderVariables(this.#resume).filter((name) => own[name] !== (shell[name] || undefined));
    return Object.fromEntries(differing.map((name) => [name, own[name]]));
  }
}
