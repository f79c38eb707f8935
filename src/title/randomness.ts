/** Base64 switches between capitals, small letters and digits far more often than a name or a path does. */
export function looksRandom(run: string, switchesPerCharacter: number): boolean {
  const share = (pattern: RegExp): number => (run.match(pattern)?.length ?? 0) / run.length;
  const [small, capital] = [share(/[a-z]/g), share(/[A-Z]/g)];
  // Where chance gave it few switches, it still has fewer vowels than words do.
  const enough = share(/[aeiou]/gi) < (small + capital) / 4 ? 0.35 : switchesPerCharacter;
  return /\d/.test(run) && small > 1 / 8 && capital > 1 / 5 && share(/[A-Z]+|[a-z]+|\d+/g) > enough;
}
