import { isNumberedName, passwordLikeness } from './numbered.ts';
import { isListed } from './vocabulary.ts';

/** True for a word of everyday programming talk, and for a name made only of such words, like `resetForm2`. */
export function isOrdinary(text: string): boolean {
  const isKnown = (word: string): boolean => isListed(word) || isNumberedName(word);
  if (isKnown(text.toLowerCase())) return true;
  const words = text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[ ._/-]/);
  return words.every((word) => isKnown(word) || (words.length > 1 && /^(?:password|secret|\d)$/.test(word)));
}

/** The same in a password's own place, where `login1` and `spring24` are more likely passwords than names. */
export function isHarmlessAsValue(text: string): boolean {
  return isOrdinary(text) && passwordLikeness(text) !== 'strong';
}
