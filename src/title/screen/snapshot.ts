import { hasLetters } from '../../text/characters.ts';

/** The hashes of a screen's lines at some moment. They tell old lines from new ones later, and keep no text in memory. */
export type Snapshot = Int32Array;

export function snapshotOf(lines: readonly string[]): Snapshot {
  return Int32Array.from(lines, hashOf);
}

/** The lines that were printed after the snapshot was taken. */
export function linesSince(snapshot: Snapshot, lines: string[]): string[] {
  const earlier = new Set(snapshot);
  const isNew = (line = ''): boolean => !earlier.has(hashOf(line));
  // The capture may have cut the first line short, so it counts as new only if the second is.
  const firstNew = lines.findIndex((line, index) => index > 0 && isNew(line));
  if (firstNew < 0) return [];
  const start = firstNew === 1 && isNew(lines[0]) ? 0 : firstNew;

  // An old line may have been redrawn, and so look new, with old lines still below it. Each old line counts once.
  const unmatched = new Map<number, number>();
  for (const hash of snapshot) unmatched.set(hash, (unmatched.get(hash) ?? 0) + 1);
  return lines.filter((line, index) => {
    const left = unmatched.get(hashOf(line)) ?? 0;
    unmatched.set(hashOf(line), left - 1);
    return index >= start && (left <= 0 || !hasLetters(line));
  });
}

function hashOf(line: string): number {
  let hash = 0;
  for (const character of line.trimEnd()) hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) | 0;
  return hash;
}
