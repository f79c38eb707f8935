import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';

export function residentMiB(pid: number) {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;
}

/** The memory of a Node process that does nothing. */
export async function idleNodeMiB() {
  const idle = spawn(process.execPath, ['-e', 'require("fs").writeSync(1, "x"); setInterval(() => {}, 1e6)'], {
    env: {},
  });
  await once(idle.stdout, 'data');
  const size = residentMiB(idle.pid!);
  idle.kill();
  return size;
}
