import { setTimeout as delay } from 'node:timers/promises';

/** Resolves with the first truthy answer. For assertions, prefer `expect.poll`. */
export async function until<T>(what: string, check: () => T | Promise<T>, timeout = 20_000) {
  const deadline = Date.now() + timeout;
  for (let pause = 1; ; pause = Math.min(pause * 2, 20)) {
    const answer = await check();
    if (answer) return answer;
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${what}`);
    await delay(pause);
  }
}

/** The process does nothing until `work` has ended. */
export async function whileStopped<T>(pid: number, work: () => T | Promise<T>) {
  process.kill(pid, 'SIGSTOP');
  try {
    return await work();
  } finally {
    process.kill(pid, 'SIGCONT');
  }
}
