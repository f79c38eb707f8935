import { basename } from 'node:path';
import which from 'which';
import { allReceipts } from './receipts.ts';
import type { Target } from './targets/types.ts';

/** Whether the user has this agent or multiplexer, or logs in with this shell. */
export function isInUse(target: Target): boolean {
  if (allReceipts().some((receipt) => receipt.target === target.name)) return true;
  if (target.kind === 'shell') return basename(process.env.SHELL ?? '') === target.name;
  // WezTerm's macOS app is often not on the PATH.
  return isOnPath(target) || (target.name === 'wezterm' && Boolean(process.env.WEZTERM_UNIX_SOCKET));
}

export function isOnPath({ commands }: Pick<Target, 'commands'>): boolean {
  return commands.some((command) => which.sync(command, { nothrow: true }));
}
