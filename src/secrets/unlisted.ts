import { randomness } from './randomness.ts';
import { spanOf, surroundings, type Span } from './span.ts';

/** Parts joined by dots, dashes or underscores, outside a path or a link. */
const CANDIDATE = /(?<![\w/.\\@#~|+-])[A-Za-z\d][\w.~|-]{11,300}(?<![.|-])(?![\w/+-]|\.\w)/g;
const PREFIX = /^(?:[A-Za-z][A-Za-z\d]{0,9}[_.-]){1,3}/;
const HEX_OR_UUID = /^(?:(?=.*[a-f])[a-f\d]{12,}|[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12})$/;
/** The usual lengths of a key. 24 digits are a MongoDB id, and 40 a commit. */
const HEX_KEY = /^(?:[a-f\d]{32}|[a-f\d]{48,})$/i;
const LICENCE_KEY = /^(?=.*\d)(?:[A-Z\d]{4,6}-){3,}[A-Z\d]{4,6}$/;
/** Prefixes of ids that are not secret, and the endings of file and host names. */
const PUBLIC_NAME =
  /^(?:cus|pi|pm|ch|in|sub|si|seti|cs_(?:live|test)|txn|acct|price|prod|plan|evt|req|msg|toolu|call|chatcmpl|resp|asst|thread|run|file|batch|job|task|user|usr|org|team|proj|prj|dpl|order|trace|session|id|pk_(?:live|test)|sha\d*|md5|commit|build|tmp|pvc|pod|container|image|snapshot|backup|i|ami|vol|snap|sg|vpc|subnet|eni|igw|nat|rtb|lt)[_-]|\.[a-z]{2,4}\d?$|\.(?:local|cloud)$/i;
const PUBLIC_THING = String.raw`u?u?id|guid|(?<!api_)hash|sha\d*|md5|commit|rev(?:ision)?|digest|checksum|etag|nonce|doc|document|order|address|trace|request|tx|transaction|container|image|tenant|fingerprint|version|build|release|job|run|row|record|event|video|pod|branch|file|tag|project`;
const CALLED_PUBLIC = new RegExp(
  String.raw`(?:(?<![a-z])(?:${PUBLIC_THING})|(?<!app)id|\buser)(?:e?s)?(?: is| was)?["']?[ :=]{1,3}["']?$`,
  'i',
);
const TALK_OF_HASHES = /(?<!api_)hash|sha-?\d|md5|sum\b|digest|etag|\bids?\b|trace/i;

/** Tokens of vendors that `shapes.ts` does not list: random text, usually after a short prefix. */
export function findUnlistedTokens(text: string): Span[] {
  const isSecret = ({ index, 0: token }: RegExpExecArray): boolean => {
    if (PUBLIC_NAME.test(token) || !isGenerated(token) || isCalledPublic(text, index)) return false;
    return !(HEX_KEY.test(token) && TALK_OF_HASHES.test(surroundings(text, [index, index + token.length])));
  };
  return [...text.matchAll(CANDIDATE)].filter(isSecret).map(spanOf);
}

/** True if the words just before `index` announce an id or a hash, as in `trace id …` and `GIT_SHA=…`. */
export function isCalledPublic(text: string, index: number): boolean {
  return CALLED_PUBLIC.test(text.slice(Math.max(0, index - 24), index));
}

function isGenerated(token: string): boolean {
  if (/^[A-Za-z][a-z]*$/.test(token)) return token.length >= 16 && new Set(token).size > 8 && randomness(token) > 25;
  if (HEX_KEY.test(token)) return /\d/.test(token) && /[a-f]/i.test(token);
  if (/^(?:0x)?[a-f\d-]+$/i.test(token) && !LICENCE_KEY.test(token)) return false;
  const parts = token.split(/[_.~|-]/);
  if (LICENCE_KEY.test(token)) return randomness(parts.join('')) > 15;
  if (parts.length === 1) return /[a-z]/.test(token) && randomness(token) > (token.length < 20 ? 15 : 2);

  const isRandom = (part: string): boolean =>
    /^[a-f\d]+$/i.test(part)
      ? part.length >= 32
      : part.length >= 12 && randomness(part) > (/\d|.[A-Z]/.test(part) ? 2 : 18);
  // Random text may hold dashes and underscores of its own, which cut it into short parts.
  const body = /^[a-z]{1,10}[_.-]([\w-]{12,})$/.exec(token)?.[1] ?? '';
  const isBase64 = /[a-z][A-Z]|[A-Z]{2}[a-z]/.test(body) && randomness(body.replace(/[_-]/g, '')) > 12;
  return isBase64 || parts.some(isRandom) || hasPrefixedHex(token);
}

function hasPrefixedHex(token: string): boolean {
  const prefix = PREFIX.exec(token)?.[0] ?? '';
  // A UUID's first groups can pass for a prefix, so each part of the prefix may be its last.
  return [...prefix.matchAll(/[_.-]/g)].some(({ index }) => HEX_OR_UUID.test(token.slice(index + 1)));
}
