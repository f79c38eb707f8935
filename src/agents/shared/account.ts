import type { Environment } from '../../system/environment.ts';
import { digest } from '../../text/digest.ts';
import type { Resuming } from './resuming.ts';

/** Enough to notice another value, and far too little to stand for a key. */
const HASH_LENGTH = 6;

/** What an environment says of an agent's account. It holds no key. */
export interface AccountVariables {
  /** The values of the variables that name config folders. */
  folders: Record<string, string>;
  /** A short hash for each variable that chooses an account or endpoint. */
  route: Record<string, string>;
}

export function accountVariablesIn(env: Environment, resume: Resuming): AccountVariables {
  const set = Object.entries(env).filter((pair): pair is [string, string] => Boolean(pair[1]));
  const routing = set.filter(([name]) => resume.isRouteVariable(name, env));
  return {
    folders: Object.fromEntries(set.filter(([name]) => folderVariables(resume).includes(name))),
    route: Object.fromEntries(routing.map(([name, value]) => [name, shortHash(value)])),
  };
}

export function folderVariables(resume: Resuming): string[] {
  return ['HOME', ...resume.folderVariables];
}

export function shortHash(value: string): string {
  return digest(HASH_LENGTH, value);
}

/** The command line without its options that skip permissions. */
export function withoutSkipping(command: string, { skipsPermissions }: Resuming): string {
  if (!skipsPermissions) return command;
  return command.replace(new RegExp(`\\s+(["']?)(?:${skipsPermissions.source})(?:=true)?\\1(?=[\\s;&|]|$)`, 'g'), '');
}
