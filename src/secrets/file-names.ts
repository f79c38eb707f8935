import { randomness } from './randomness.ts';
import { isOrdinary } from './vocabulary.ts';

/** The end of a file's name that tells its kind is seldom spelt like a word: `plot.ipynb`, `~/.zshrc`, `.eslintrc.json`. */
const FILE_KIND =
  /(?<=^[@`"'(]*(?:[\w.~/-]{0,200}\/)?([\w.-]{0,80})\.)(?:[a-z]{2,7}(?=[`"').,:;!?]*$|:\d|#L)|[a-z]{2,12}(?:rc|config|ignore|workspace)\b)/;
/** A number that counts files or commits, as in `chapter2.md` and `HEAD~3`. */
const COUNTER =
  /(?<=[a-z]{3})\d{1,2}(?=\.(?:md|py|ipynb|[jt]sx?|java|c|cpp|cs|go|rs|rb|php|html|css|sql|tex|png)\b)|(?<=\bHEAD)[~^]\d{0,2}\b/g;

/** A token of the same length, without the parts that are odd in a word but usual in the name of a file or a commit. */
export function withoutNameParts(token: string): string {
  const uncounted = token.replace(COUNTER, (count) => '_'.repeat(count.length));
  if (!token.includes('.')) return uncounted;
  // After a name that is not spelt like words, the kind may be the rest of a password.
  return uncounted.replace(FILE_KIND, (kind, name: string) => (isWordy(name) ? ' '.repeat(kind.length) : kind));
}

function isWordy(name: string): boolean {
  return isOrdinary(name) || randomness(name.replace(/[_-](?:v?\d+)?/g, '')) <= 0;
}
