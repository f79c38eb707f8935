import { execFile, spawnSync } from 'node:child_process';
import { SYSTEM_PATH } from './system-root.ts';

const OPTIONS = {
  // Older releases of macOS have no `C.UTF-8`.
  env: { PATH: SYSTEM_PATH, LC_TIME: 'C', LC_CTYPE: 'UTF-8', TZ: 'UTC' },
  encoding: 'utf8',
  // On a busy Mac these tools can take seconds.
  timeout: 10_000,
  killSignal: 'SIGKILL',
  maxBuffer: Infinity,
} as const;

/** What a tool such as `ps` has printed, and whether it succeeded. It never rejects. */
export function runSystemTool(tool: string, args: string[]): Promise<{ output: string; succeeded: boolean }> {
  return new Promise<{ output: string; succeeded: boolean }>((resolve) => {
    execFile(tool, args, OPTIONS, (error, output) => resolve({ output, succeeded: !error }));
  }).catch(() => ({ output: '', succeeded: false }));
}

/** Only for commands. The watcher must never wait like this. */
export function runSystemToolAndWait(tool: string, args: string[]): string {
  return spawnSync(tool, args, OPTIONS).stdout ?? '';
}
