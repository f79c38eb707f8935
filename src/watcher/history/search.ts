import { UserError } from '../../errors.ts';
import type { PastEntry } from '../../protocol/types.ts';

const FIELDS = ['title', 'project', 'branch', 'agent'] as const;
/** Far longer than any title. */
const LONGEST_QUERY = 200;
/** The lowest score that counts as a fuzzy match. */
const WEAKEST_MATCH = 0.25;
/** What fuzzysort has prepared is kept this long, for the next key of a search. */
const PREPARED_KEPT_MS = 10_000;

export interface Searchable {
  entry: PastEntry;
  /** From `searchTextOf`. */
  text: string;
}

let cleanup: NodeJS.Timeout | undefined;

/** One line for each field, the title first. */
export function searchTextOf(entry: PastEntry): string {
  return folded(FIELDS.map((field) => entry[field]).join('\n'));
}

/**
 * Best first, and equally good ones in their given order. Fuzzy matches count only if no entry has the words as they
 * were typed, as they would bury those that do, and take far longer to find.
 */
export async function bestMatches<Item extends Searchable>(query: string, items: Item[]): Promise<Item[]> {
  if (query.length > LONGEST_QUERY) throw new UserError(`a query has at most ${LONGEST_QUERY} characters`);
  const words = folded(query).trim().split(/\s+/);
  const literal = words.reduce((left, word) => left.filter(({ text }) => text.includes(word)), items);
  if (literal.length > 0) return byLikenessOfTitle(words, literal);
  return fuzzyMatches(query, words.reduce(withLettersOf, items));
}

/** Spares fuzzysort the entries that lack the word's letters in their order. It has rules of its own beyond ASCII. */
function withLettersOf<Item extends Searchable>(items: Item[], word: string): Item[] {
  const letters = word.match(/[a-z0-9]/g) ?? [];
  const pattern = new RegExp(`^${letters.map((letter) => `[^${letter}]*${letter}`).join('')}|[^\\n -~]`);
  return items.filter(({ text }) => pattern.test(text));
}

/** The whole title ranks first, then the words in a row, then each as a word, then each as the start of one. */
function byLikenessOfTitle<Item extends Searchable>(words: string[], items: Item[]): Item[] {
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const [start, end] = ['(?<![a-z0-9])', '(?![a-z0-9])'];
  const each = (before: string, after: string): string =>
    escaped.map((word) => `(?=.*${before}${word}${after})`).join('');
  const phrase = escaped.join(' +');
  const patterns = [`${phrase}\n`, `.*${start}${phrase}${end}`, each(start, end), each(start, ''), each('', ''), ''];
  const tests = patterns.map((pattern) => new RegExp(`^${pattern}`));
  const ranks = tests.map((): Item[] => []);
  for (const item of items) ranks[tests.findIndex((test) => test.test(item.text))]?.push(item);
  return ranks.flat();
}

async function fuzzyMatches<Item extends Searchable>(query: string, items: Item[]): Promise<Item[]> {
  const { default: fuzzysort } = await import('fuzzysort');
  cleanup = cleanup?.refresh() ?? setTimeout(fuzzysort.cleanup, PREPARED_KEPT_MS).unref();
  const keys = FIELDS.map((field) => `entry.${field}`);
  return fuzzysort
    .go(query, items, { keys, limit: 0, threshold: WEAKEST_MATCH })
    .toSorted((a, b) => b.score - a.score || b.obj.entry.lastActiveAt - a.obj.entry.lastActiveAt)
    .map(({ obj }) => obj);
}

/** In lower case and without accents. */
function folded(text: string): string {
  return text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .toLowerCase();
}
