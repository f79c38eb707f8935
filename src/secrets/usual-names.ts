import { kindOfNumbered } from './numbered.ts';
import { isOrdinary } from './ordinary.ts';
import { randomness } from './randomness.ts';
import { blank } from './span.ts';

/** The end of a file's name that tells its kind is seldom spelt like a word: `plot.ipynb`, `~/.zshrc`, `.eslintrc.json`. */
const FILE_KIND =
  /(?<=^[@`"'(]*(?:[\w.~/-]{0,200}\/)?([\w.-]{0,80})\.)(?:[a-z]{2,7}(?=[`"').,:;!?]*$|:\d|#L)|[a-z]{2,12}(?:rc|config|ignore|workspace)\b)/;
/** A number that counts files or commits, as in `chapter2.md` and `HEAD~3`. */
const COUNTER =
  /(?<=[a-z]{3})\d{1,2}(?=\.(?:md|py|ipynb|[jt]sx?|java|c|cpp|cs|go|rs|rb|php|html|css|sql|tex|png)\b)|(?<=\bHEAD)[~^]\d{0,2}\b/g;
/** As in `Phase2` and `Sheet1`. */
const PLACE_IN_SERIES =
  /(?<=^\W{0,3}(?:chapter|day|exercise|figure|layer|lesson|level|phase|round|sheet|sprint|stage|week))[0-3]?\d\b/i;
/** A word and what may be its release, as in `Windows2019` and `Vulkan1.3`. */
const RELEASE = /\b([a-z]{3,20})\d{1,4}(?:\.\d\d?){0,2}\b/gi;
/** The initials that end a product's name, as in `ElixirLS` and `daisyUI`. */
const INITIALS = /(?<=^\W{0,3}[A-Za-z][a-z]{3,9})(?:AI|CD|CI|DB|JS|LS|ML|MQ|OS|QL|TS|UI)\b/;
/** The marks around a Windows variable, as in `%APPDATA%`. */
const VARIABLE_MARKS = /(?<=^[`"'(]{0,3})%(?=[A-Z_]{3,40}%(?!\w))|(?<=^[`"'(]{0,3}%[A-Z_]{3,40})%(?!\w)/g;
/** As in `Docker2024!` and `Admin@Debian12`. */
const PASSWORD_SYMBOL = /\d!|\w@\w+\W*$/;
/** As in `fmt.Errorf`, `std::memcpy` and `np.linalg.lstsq()`. */
const QUALIFIED_NAME =
  /^[`"'(]*([a-z]{2,20}(?:(?:\.|::)[A-Za-z][a-z]{1,20}(?:[A-Z][a-z]{1,20}){0,5}){1,5})[`"'().,:;?]*$/;
/** What tells such a name from random letters with dots: a short package, a capital, a call, `::` or backticks. */
const MARK_OF_CODE = /^\W*[a-z]{2,3}\.|[A-Z`]|\(\)|::/;
/** Code runs words together and shortens them. These are the most bits of randomness in one part, and on average. */
const CODE_RANDOMNESS = { ofPart: 20, perLetter: 3 };
/** Random text seldom has just one capital, at its start. A compound such as `Snowflake` or `Umkreissuche` does. */
const NOUN = /^[`"'(]*([A-Z][a-z]{7,40})[`"').,:;?]*$/;
/** The joint of a compound is spelt like no single word, which costs up to this many bits. */
const NOUN_RANDOMNESS = 10;

/** A token of the same length, without the parts that are odd in a word but usual in a name. */
export function withoutNameParts(token: string): string {
  if (PASSWORD_SYMBOL.test(token)) return token;
  const uncounted = [PLACE_IN_SERIES, INITIALS, VARIABLE_MARKS].reduce(
    (rest, part) => rest.replace(part, blank),
    token.replace(COUNTER, (count) => '_'.repeat(count.length)).replace(RELEASE, withoutRelease),
  );
  if (!token.includes('.')) return uncounted;
  // After a name that is not spelt like words, the kind may be the rest of a password.
  return uncounted.replace(FILE_KIND, (kind, name: string) => (isWordy(name) ? blank(kind) : kind));
}

function withoutRelease(whole: string, word: string): string {
  const kind = kindOfNumbered(whole);
  return kind === 'name' || kind === 'doubtful' ? word.padEnd(whole.length) : whole;
}

/** True for a noun or a name in code, which may be spelt more oddly than other words. */
export function isUsualName(token: string): boolean {
  const noun = NOUN.exec(token)?.[1];
  return noun === undefined ? isQualifiedName(token) : randomness(noun) < NOUN_RANDOMNESS;
}

function isQualifiedName(token: string): boolean {
  const parts = QUALIFIED_NAME.exec(token)?.[1]?.split(/\.|::/);
  if (!parts || !MARK_OF_CODE.test(token)) return false;
  const bits = parts.map(randomness);
  const total = bits.reduce((sum, each) => sum + each, 0);
  return total < CODE_RANDOMNESS.perLetter * parts.join('').length && Math.max(...bits) < CODE_RANDOMNESS.ofPart;
}

function isWordy(name: string): boolean {
  return isOrdinary(name) || randomness(name.replace(/[_-](?:v?\d+)?/g, '')) <= 0;
}
