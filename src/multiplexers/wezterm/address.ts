import { existsSync, statSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import type { Environment } from '../../system/environment.ts';
import { pidExists } from '../../system/processes.ts';
import type { Location, ServerAddress } from '../types.ts';

export function locate(env: Environment): Location | undefined {
  const socket = env.WEZTERM_UNIX_SOCKET;
  if (!socket || !isAbsolute(socket)) return undefined;
  const instance = instanceAt(socket);
  if (!instance) return undefined;
  const address: ServerAddress = { kind: 'wezterm', socket, instance };
  const guiPid = /^gui-sock-([1-9]\d*)$/.exec(basename(socket))?.[1];
  if (guiPid) address.pid = Number(guiPid);
  if (!isCurrent(address)) return undefined;
  // The wire format differs between versions, so the program beside the server beats the one on PATH.
  const program = join(env.WEZTERM_EXECUTABLE_DIR ?? '', 'wezterm');
  if (isAbsolute(program) && existsSync(program)) address.program = program;
  return isPaneId(env.WEZTERM_PANE) ? { address, paneId: env.WEZTERM_PANE } : { address };
}

/** False once another server has the socket path, where the same ids name other panes. */
export function isCurrent({ socket, instance, pid }: ServerAddress): boolean {
  return instanceAt(socket) === instance && (pid === undefined || pidExists(pid));
}

export function hasSuccessor({ socket, instance }: ServerAddress): boolean {
  return (instanceAt(socket) ?? instance) !== instance;
}

function isPaneId(text: string | undefined): text is string {
  return /^\d+$/.test(text ?? '');
}

/** Each server makes its socket anew. Inode numbers are reused, so the time tells them apart. */
function instanceAt(socket: string): string | undefined {
  try {
    const stats = statSync(socket, { bigint: true });
    return stats.isSocket() ? `${stats.ino}-${stats.mtimeNs}` : undefined;
  } catch {
    return undefined;
  }
}
