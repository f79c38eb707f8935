import { wordSet } from '../text/lazy.ts';
import { isListed, isStandard, isTechnical, isTool } from './vocabulary.ts';

/**
 * A word followed by a number is the commonest form of a password, and also how releases and copies are named.
 * Each kind may stay in fewer places than the one before it.
 */
export type NumberedKind =
  /** `sha256`, `ES2022`, `OAuth2.0`: anywhere. */
  | 'standard'
  /** `React18`, `Ubuntu2204`, `user2`: anywhere but in a password's own place. */
  | 'name'
  /** `Windows2019`, `Debian12`, `Python3.12`: away from any talk of access. */
  | 'doubtful'
  /** `marmot87`: nowhere. */
  | 'coined';

const NUMBERED = /^([a-z\u00df-\u1eff]+)(\d{1,4})(?:[a-z]|((?:\.\d\d?){1,2}))?$/;
/** People end their passwords with a year, `123` or `007`. */
const FAVOURITE_NUMBER = /^(?:19\d\d|20[1-3]\d|2000|123|00)/;
/** Six characters or more that end in a digit. */
const FITS_PASSWORD_RULES = /^.{5,}\d$/;
/** The vocabulary lacks these tools, because its words stay even next to "password". */
const toolsLikePasswords = wordSet(`
  astro blender bluetooth bootstrap centos claude debian deepseek drupal electron elixir excel expo fedora godot gradle
  hibernate ionic keras magento maven nuxt pinia raspberrypi scala selenium storybook swagger symfony unity unreal
  vuetify vulkan`);

/** The kind of a word with a number at its end. Undefined for any other text. */
export function kindOfNumbered(text: string): NumberedKind | undefined {
  const lower = text.toLowerCase();
  const [, word, number = '', minor = ''] = NUMBERED.exec(lower) ?? [];
  if (word === undefined) return undefined;
  if (isTechnical(lower)) return 'standard';
  // `Latin20.24` reads as a date, unlike `TLS1.3`.
  if (word.length > 1 && isStandard(word))
    return minor === '' || (number + minor).length === 3 ? 'standard' : 'doubtful';
  if (isTool(word)) return FAVOURITE_NUMBER.test(number) || minor ? 'doubtful' : 'name';
  if (word.length > 1 && lower.length === word.length + 1 && isListed(word)) return 'name';
  return toolsLikePasswords().has(word) && number.length <= 2 ? 'doubtful' : 'coined';
}

/** True for a standard with its number, a tool with its version, and a counted everyday word. */
export function isNumberedName(text: string): boolean {
  const kind = kindOfNumbered(text);
  return kind === 'standard' || kind === 'name';
}

/**
 * How much its number makes an ordinary name look like a password. `login1` and `my-app-2` are one wherever a password
 * would stand. `user2` and the command `python3` are one only where the text plainly says so.
 */
export function passwordLikeness(text: string): 'strong' | 'slight' | 'none' {
  const kind = kindOfNumbered(text);
  if (kind === 'standard') return 'none';
  const isCommand = /^[a-z]+\d$/.test(text) && isTool(text.slice(0, -1));
  if (FITS_PASSWORD_RULES.test(text) && !isCommand) return 'strong';
  return kind && text.length > 4 ? 'slight' : 'none';
}
