/** Builds a value on first use. Segmenters and word sets cost too much to build at start-up. */
export function lazy<T>(build: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= build());
}

/** Builds a value for each key on its first use. */
export function memoized<Key, T>(build: (key: Key) => T): (key: Key) => T {
  const built = new Map<Key, T>();
  return (key) => built.get(key) ?? (built.set(key, build(key)).get(key) as T);
}

/** A set of the words in a list that is split by whitespace, built on first use. */
export function wordSet(list: string): () => ReadonlySet<string> {
  return lazy(() => new Set(list.trim().split(/\s+/)));
}
