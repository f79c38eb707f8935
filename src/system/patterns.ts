import { setFlagsFromString } from 'node:v8';

/**
 * V8 would compile each of our many patterns twice, first for its interpreter. Call this once the code is loaded: after a
 * change of flags, Node compiles its own modules anew.
 */
export function compilePatternsOnce(): void {
  setFlagsFromString('--no-regexp-tier-up');
}
