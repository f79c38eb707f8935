const TICK_MS = 250;

/**
 * Like `setTimeout`, but time in which this process did not run does not count. After a sleep of the machine a plain
 * timer fires at once, before an answer that is already waiting can be read. Returns the function that cancels it.
 */
export function setAwakeTimeout(onTimeout: () => void, milliseconds: number): () => void {
  let ticksLeft = Math.ceil(milliseconds / TICK_MS);
  const timer = setInterval(() => {
    if (--ticksLeft > 0) return;
    clearInterval(timer);
    onTimeout();
  }, TICK_MS);
  return () => clearInterval(timer);
}
