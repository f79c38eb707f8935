import LETTER_TRIPLES from './letter-triples.json' with { type: 'json' };

const PIECE = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const SYMBOL_COUNT = 27;

/**
 * How much better chance explains a run of ASCII letters and digits than words do, in bits.
 * `getUserById` scores well below zero, and `x7Kq2mPz` well above.
 */
export function randomness(run: string): number {
  const alphabet = (/[a-z]/.test(run) ? 26 : 0) + (/.[A-Z]/.test(run) ? 26 : 0) + (/\d/.test(run) ? 10 : 0);
  const asWords = (run.match(PIECE) ?? []).reduce((sum, piece) => sum + surpriseOf(piece), 0);
  return asWords - run.length * Math.log2(alphabet || 26);
}

function surpriseOf(piece: string): number {
  if (/\d/.test(piece)) return 5 + 3.3 * piece.length;
  const word = piece.toLowerCase();
  let bits = 1;
  for (let index = 0; index <= word.length; index++) bits += surpriseAt(word, index);
  // An acronym need not be pronounceable.
  return /^[A-Z]{2,5}$/.test(piece) ? Math.min(bits + 2, 5 + 4.7 * piece.length) : bits + (word.length < 3 ? 2 : 0);
}

/**
 * How surprising a letter is after the two before it, in bits. `scripts/letter-triples.ts` writes the table,
 * which has a row for each first letter and a base-36 count of half bits for each pair that can follow.
 */
function surpriseAt(word: string, index: number): number {
  const row = LETTER_TRIPLES[symbolAt(word, index - 2)];
  return parseInt(row?.[SYMBOL_COUNT * symbolAt(word, index - 1) + symbolAt(word, index)] ?? '0', 36) / 2;
}

/** 1 to 26 for a letter, and 0 beyond either end of the word. */
function symbolAt(text: string, index: number): number {
  return Math.max(0, (text.charCodeAt(index) || 0) - 96);
}
