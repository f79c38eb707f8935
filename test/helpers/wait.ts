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
