import { isNumberedName, kindOfNumbered } from './numbered.ts';
import { isListed } from './vocabulary.ts';

/** True for a word of everyday programming talk, and for a name made only of such words, like `resetForm2`. */
export function isOrdinary(text: string): boolean {
  const isKnown = (word: string): boolean => isListed(word) || isNumberedName(word);
  if (isKnown(text.toLowerCase())) return true;
  const words = wordsOfName(text);
  return words.every((word) => isKnown(word) || (words.length > 1 && /^(?:password|secret|\d)$/.test(word)));
}

/** The same in a password's own place, where `Login1` and `Spring24` are more likely passwords than names. */
export function isOrdinaryValue(text: string): boolean {
  if (!isOrdinary(text)) return false;
  if (kindOfNumbered(text) === 'standard') return true;
  const last = wordsOfName(text).at(-1) ?? '';
  return !/^\d+$/.test(last) && kindOfNumbered(last) !== 'name';
}

function wordsOfName(text: string): string[] {
  return text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[ ._/-]/);
}
