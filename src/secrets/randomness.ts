import { LETTER_PAIRS } from './letter-pairs.ts';

const PIECE = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;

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
  for (let index = 0; index <= word.length; index++) {
    bits += parseInt(LETTER_PAIRS[symbolAt(word, index - 1)]?.[symbolAt(word, index)] ?? '0', 36) / 2;
  }
  // An acronym need not be pronounceable.
  return /^[A-Z]{2,5}$/.test(piece) ? Math.min(bits + 2, 5 + 4.7 * piece.length) : bits + (word.length < 3 ? 2 : 0);
}

/** 1 to 26 for a letter, and 0 beyond either end of the word. */
function symbolAt(text: string, index: number): number {
  return Math.max(0, (text.charCodeAt(index) || 0) - 96);
}
