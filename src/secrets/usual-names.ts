import { randomness } from './randomness.ts';
import { isOrdinary } from './vocabulary.ts';

/** The end of a file's name that tells its kind is seldom spelt like a word: `plot.ipynb`, `~/.zshrc`, `.eslintrc.json`. */
const FILE_KIND =
  /(?<=^[@`"'(]*(?:[\w.~/-]{0,200}\/)?([\w.-]{0,80})\.)(?:[a-z]{2,7}(?=[`"').,:;!?]*$|:\d|#L)|[a-z]{2,12}(?:rc|config|ignore|workspace)\b)/;
/** A number that counts files or commits, as in `chapter2.md` and `HEAD~3`. */
const COUNTER =
  /(?<=[a-z]{3})\d{1,2}(?=\.(?:md|py|ipynb|[jt]sx?|java|c|cpp|cs|go|rs|rb|php|html|css|sql|tex|png)\b)|(?<=\bHEAD)[~^]\d{0,2}\b/g;
/** The number of a release or of a step in a plan, as in `Vulkan1.3` and `Phase2`. */
const EDITION =
  /(?<=[a-z]{3})\d{1,2}(?:\.\d{1,2}){1,2}(?=[`"').,:;?]*$)|(?<=\b(?:chapter|day|exercise|figure|layer|lesson|level|phase|round|sheet|sprint|stage|week))\d{1,2}\b/gi;
/** As in `fmt.Errorf`, `std::memcpy` and `np.linalg.lstsq()`. */
const QUALIFIED_NAME =
  /^[`"'(]*([a-z]{2,20}(?:(?:\.|::)[A-Za-z][a-z]{1,20}(?:[A-Z][a-z]{1,20}){0,5}){1,5})[`"'().,:;?]*$/;
/** Code runs words together and shortens them, so its names may be this many bits more like chance than like words. */
const CODE_RANDOMNESS = { ofPart: 20, perLetter: 3 };

/** A token of the same length, without the parts that are odd in a word but usual in a name. */
export function withoutNameParts(token: string): string {
  const uncounted = token
    .replace(COUNTER, (count) => '_'.repeat(count.length))
    .replace(EDITION, (number) => ' '.repeat(number.length));
  if (!token.includes('.')) return uncounted;
  // After a name that is not spelt like words, the kind may be the rest of a password.
  return uncounted.replace(FILE_KIND, (kind, name: string) => (isWordy(name) ? ' '.repeat(kind.length) : kind));
}

export function isNameInCode(token: string): boolean {
  const parts = QUALIFIED_NAME.exec(token)?.[1]?.split(/\.|::/) ?? [];
  const bits = parts.map(randomness);
  const total = bits.reduce((sum, each) => sum + each, 0);
  return total < CODE_RANDOMNESS.perLetter * parts.join('').length && Math.max(...bits) < CODE_RANDOMNESS.ofPart;
}

function isWordy(name: string): boolean {
  return isOrdinary(name) || randomness(name.replace(/[_-](?:v?\d+)?/g, '')) <= 0;
}
