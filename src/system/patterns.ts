import { setFlagsFromString } from 'node:v8';

/**
 * V8 would compile each of our many patterns twice, first for its interpreter. Call this once Node's own modules are
 * loaded, as it compiles them anew after a change of flags.
 */
export function compilePatternsOnce(): void {
  // Only new patterns get this count. With `--no-regexp-tier-up`, one that has already run crashes the process.
  setFlagsFromString('--regexp-tier-up-ticks=0');
}
