import { spawnSync } from 'node:child_process';
import { existsSync, readlinkSync } from 'node:fs';

const REMEMBERED_MS = 60_000;
const askedLsof = new Map<number, { input: string | undefined; at: number }>();

/** False only where the process's standard input is known to be something else, such as a pipe. */
export function readsTerminal(pid: number, inputOf = existsSync('/proc/self/fd') ? inputByProc : inputByLsof): boolean {
  const input = inputOf(pid);
  return input === undefined || /^\/dev\/(pts\/|tty)/.test(input);
}

export function inputByProc(pid: number): string | undefined {
  try {
    return readlinkSync(`/proc/${pid}/fd/0`);
  } catch {
    return undefined;
  }
}

/** `ps` cannot tell. As `lsof` is slow, a turn's many hooks share one answer. */
export function inputByLsof(pid: number): string | undefined {
  for (const [other, { at }] of askedLsof) if (Date.now() - at > REMEMBERED_MS) askedLsof.delete(other);
  if (!askedLsof.has(pid)) {
    const options = { encoding: 'utf8', env: { PATH: '/usr/sbin:/usr/bin' }, timeout: 2000 } as const;
    const { stdout } = spawnSync('lsof', ['-nPw', '-a', '-p', String(pid), '-d', '0', '-Fn'], options);
    askedLsof.set(pid, { input: /^n(.*)/m.exec(stdout ?? '')?.[1], at: Date.now() });
  }
  return askedLsof.get(pid)?.input;
}
