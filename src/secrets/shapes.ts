import { randomness } from './randomness.ts';
import { spanOf, type Span } from './span.ts';

const TOKEN_SHAPES = [
  String.raw`sk-(?:ant|proj|or|svcacct|admin)-[\w-]{8,}`,
  String.raw`sk-(?!SK-)(?=[\w-]{0,40}[A-Z\d]|[a-z]{20})[\w-]{16,}`,
  String.raw`(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|dckr_pat|sb_secret|lin_api|do[por]_v1|shp(?:at|ss|ca))_\w{10,}`,
  String.raw`(?:npm|hf|gsk|r8|sbp|ntn|figd|sgp|lsv2_pt|sntry[su])_[A-Za-z\d]{20}[\w=+/-]*`,
  String.raw`(?:gl(?:pat|rt|dt|ptt)|xox[a-z]|xapp|GOCSPX|AGE-SECRET-KEY|tskey)-[\w.-]{9,}\w`,
  String.raw`(?:xai|pplx|nvapi|pypi|tvly|csk)-(?=[\w-]{0,40}[A-Z\d]|[a-z]{20})[\w-]{20,}`,
  String.raw`(?:AKIA|ASIA)[A-Z\d]{16,}`,
  String.raw`(?:AIza|ATATT|dapi(?=[a-f\d]{32}))[\w=-]{20,}`,
  String.raw`(?:ya29|hvs|SG)\.[\w-]{20}[\w.-]*`,
  String.raw`eyJ[\w-]{8,}(?:\.[\w=-]+){0,4}`,
  String.raw`(?:key-|sk_|SK|pul-|fc-|rubygems_|pat[A-Za-z\d]{14}\.)[a-f\d]{32,}`,
  String.raw`(?:PMAK|NRAK|sq0[a-z]{3})-[\w-]{20,}`,
  String.raw`[a-f\d]{32}(?:-us\d{1,2}|\.[A-Za-z\d]{16})\b`,
  String.raw`[MNO][A-Za-z\d]{23,27}\.[\w-]{6}\.[\w-]{27,}`,
  String.raw`\d{8,10}:(?=[\w-]{0,34}[A-Z])[\w-]{33,}`,
];

/** Matches the tokens of well-known vendors. */
export const TOKEN = new RegExp(String.raw`(?<![A-Za-z\d])(?:${TOKEN_SHAPES.join('|')})`, 'g');

/** Parts joined by dots, dashes or underscores, outside a path or a link. */
const CANDIDATE = /(?<![\w/.\\@#~|+-])[A-Za-z\d][\w.~|-]{13,300}(?<![.|-])(?![\w/+-]|\.\w)/g;
const PREFIXED_HEX = /^(?:[A-Za-z][A-Za-z\d]{1,9}[_.-]){1,3}(?:[a-f\d]{24,}|[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12})$/;
const LICENCE_KEY = /^(?=.*\d)(?:[A-Z\d]{4,6}-){3,}[A-Z\d]{4,6}$/;
/** Prefixes of ids that are not secret, and the endings of file and host names. */
const PUBLIC_NAME =
  /^(?:cus|pi|pm|ch|in|sub|si|seti|cs|txn|acct|price|prod|plan|evt|req|msg|toolu|call|chatcmpl|resp|asst|thread|run|file|batch|job|task|user|usr|org|team|proj|prj|dpl|order|trace|session|id|pk|sha\d*|md5|commit|build|tmp|pvc|pod|container|image|snapshot|backup)[_-]|\.[a-z]{2,5}\d?$/i;
const BEFORE_ID =
  /(?:id|hash|sha\d*|commit|digest|checksum|etag|nonce|doc|document|user|order|address)["']?[ :=]{1,3}["']?$/i;

/** Tokens of vendors that are not listed above: random text, usually after a short prefix. */
export function findUnlistedTokens(text: string): Span[] {
  const isToken = ({ index, 0: token }: RegExpExecArray): boolean => {
    if (!/\d|[a-z][A-Z]/.test(token) || PUBLIC_NAME.test(token)) return false;
    if (BEFORE_ID.test(text.slice(Math.max(0, index - 16), index))) return false;
    if (PREFIXED_HEX.test(token)) return !/^[a-f\d]{8}-/.test(token);
    const parts = token.split(/[_.~|-]/);
    if (LICENCE_KEY.test(token)) return randomness(parts.join('')) > 15;
    const isRandom = (part: string): boolean => !/^[a-f\d]+$/i.test(part) && randomness(part) > 2;
    if (parts.length > 1) return parts.some((part) => part.length >= 12 && isRandom(part));
    return token.length >= 20 && /[a-z]/.test(token) && /[A-Z]/.test(token) && isRandom(token);
  };
  return [...text.matchAll(CANDIDATE)].filter(isToken).map(spanOf);
}

export function startsWithToken(text: string): boolean {
  return text.search(TOKEN) === 0;
}

/** Base64 switches between capitals, small letters and digits far more often than a name or a path does. */
export function looksRandom(run: string, switchesPerCharacter: number): boolean {
  const share = (pattern: RegExp): number => (run.match(pattern)?.length ?? 0) / run.length;
  const [small, capital] = [share(/[a-z]/g), share(/[A-Z]/g)];
  // Random text that happens to switch little can still be told from words by its few vowels.
  const enough = share(/[aeiou]/gi) < (small + capital) / 4 ? 0.35 : switchesPerCharacter;
  return /\d/.test(run) && small > 1 / 8 && capital > 1 / 5 && share(/[A-Z]+|[a-z]+|\d+/g) > enough;
}
