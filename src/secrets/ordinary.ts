import { isNumberedName, kindOfNumbered } from './numbered.ts';
import { isListed, isTool } from './vocabulary.ts';

/** Six characters or more that end in a digit. `user2` does not match. */
const FITS_PASSWORD_RULES = /^.{5,}\d$/;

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
  return (
    isOrdinary(text) && (!FITS_PASSWORD_RULES.test(text) || kindOfNumbered(text) === 'standard' || isCommand(text))
  );
}

/** A tool with one digit and no capital, as the commands `python3` and `sqlite3` are typed. */
function isCommand(text: string): boolean {
  return /^[a-z]+\d$/.test(text) && isTool(text.slice(0, -1));
}
