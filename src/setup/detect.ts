import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import which from 'which';
import { allReceipts } from './edit/receipts.ts';
import type { Target } from './targets/types.ts';

/** Whether the user has this agent or multiplexer, or logs in with this shell. */
export function isInUse(target: Target): boolean {
  if (allReceipts().some((receipt) => receipt.target === target.name)) return true;
  if (target.kind === 'shell') return basename(process.env.SHELL ?? '') === target.name;
  return isOnPath(target) || target.isEvident?.() === true;
}

/** This finds agents that are not on the PATH, such as one that the user starts by a shell alias. */
export function hasConfigFolder(target: Target): boolean {
  return target.kind === 'agent' && target.sites().some(({ file }) => existsSync(dirname(file)));
}

export function isOnPath({ commands }: Pick<Target, 'commands'>): boolean {
  return commands.some((command) => which.sync(command, { nothrow: true }));
}
