import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

/** A path that leads to the folder that a process is in now. Without /proc, only `lsof` knows it. */
export function workingFolderOf(pid: number): string | undefined {
  if (existsSync('/proc/self/cwd')) return `/proc/${pid}/cwd`;
  const options = { encoding: 'utf8', env: { PATH: '/usr/sbin:/usr/bin', LC_ALL: 'C.UTF-8' }, timeout: 2000 } as const;
  return /^n(\/.*)/m.exec(spawnSync('lsof', ['-a', '-p', String(pid), '-d', 'cwd', '-Fn'], options).stdout ?? '')?.[1];
}
