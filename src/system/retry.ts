import { setTimeout as delay } from 'node:timers/promises';

const FIRST_PAUSE_MS = 100;
/** Short, so that all is right again soon after a long stall. */
const LONGEST_PAUSE_MS = 1000;

export function pauseAfter(failures: number): number {
  return Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS);
}

/** Repeats an action until it succeeds, or until it fails in a way that is not worth another try. */
export async function retrying<Result>(
  action: () => Promise<Result>,
  isWorthIt: (error: unknown) => boolean,
): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await action();
    } catch (error) {
      if (!isWorthIt(error)) throw error;
    }
    await delay(pauseAfter(failures));
  }
}
