import { findAssignedSecrets } from './assigned.ts';
import { findGroupedSecrets } from './groups.ts';
import { findNearbyUnknowns } from './nearby.ts';
import { isPlainToken } from './plain-tokens.ts';
import { findPositionalSecrets } from './positional.ts';
import { announcedIn, findRepeats } from './repeats.ts';
import { looksRandom, TOKEN } from './shapes.ts';
import { spanOf, type Span, type Suspect } from './span.ts';
import { findStatedSecrets } from './stated/index.ts';
import { findUnlistedTokens } from './unlisted.ts';

/** Credentials in links and headers. In each pattern the first group is the secret, and it ends the match. */
const IN_CONTEXT = [
  /:\/\/[^\s:/@]{0,100}:(?!\d{1,5}\/)([^\s/]{1,300}|[^\s@]{1,100})(?=@[\w[])/g,
  /:\/\/([\w-]{20,200})(?=(?::x-oauth-basic|:)?@\w)/g,
  /\b(?:[Bb]earer|[Aa]uthorization["']?: ?["']?(?:[Bb]asic|[Tt]oken|Key|Bot))[\s│]{1,20}((?!(?:token-|auth-|JWT-|[A-Z]?)[a-z]{1,15}(?![\w~+/=-]|\.\w))[\w.~+/=-]{8,})/g,
  /(?:\.(?:alchemy\.com|infura\.io|quiknode\.pro)\/(?:v\d\/)?|\/\/hook\.[\w.]{1,40}\/|telegram\.org\/bot)([\w:-]{20,})/g,
  /\/\/(?:[\w-]{0,30}\.){0,3}[\w-]{0,30}(?:api|rpc)[\w.-]{0,60}\/(?:v\d|eth)\/((?=[a-z]{0,30}\d)[A-Za-z\d]{24,})/g,
  /\/(?:(?:web)?hooks?|key|token|reset)\/((?=[a-z-]{0,30}\d)[\w-]{20,})/gi,
  /\b(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]+)/g,
  /\b[Cc]ookie: (?!SameSite|Path|Domain|Max-Age)([\w.-]{1,100}=[^\n"']+)/g,
];

/** Text that starts with a slash is taken for a path, unless it is as long as a row of a private key. */
const BASE64 = /(?<![\w+/.\\-])(?:[\w+][\w+/-]{31,}|\/[A-Za-z\d+/]{63,}(?![\w.-]))={0,2}/g;

/** Every evident secret needs one of these, so a plain sentence is spared the time to compile their patterns. */
const EVIDENT_HINT = /\S{12}|:|earer|-----/;

const KEY_MARKER = /-----(BEGIN|END) [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
const KEY_ROW = /^[\s│┃>+"'-]*(?:[A-Za-z\d+/=]*|[\w-]+: .*)[\s│┃"',]*$/;

/** Where a text probably holds secrets. Spans may overlap. */
export function findSecrets(text: string): Span[] {
  return findSuspects(text).flatMap(({ span, isLikely }) => (isLikely ? [span] : []));
}

/** The probable secrets of a text, and whatever else stands where a secret would. */
export function findSuspects(text: string): Suspect[] {
  const probable = [...findAssignedSecrets(text), ...findEvidentSecrets(text), ...findGroupedSecrets(text)];
  const suspects = [
    ...probable.map((span) => ({ span, isLikely: true })),
    ...findStatedSecrets(text),
    ...findPositionalSecrets(text),
    ...findNearbyUnknowns(text),
  ];
  const spans = suspects.map(({ span }) => span);
  return [...suspects, ...findRepeats(text, announcedIn(text, suspects), spans)];
}

/** Secrets that their own shape or a fixed format gives away, with no guess from the words around them. */
export function findEvidentSecrets(text: string): Span[] {
  if (!EVIDENT_HINT.test(text)) return [];
  const spans = [...findPrivateKeys(text), ...findUnlistedTokens(text), ...Array.from(text.matchAll(TOKEN), spanOf)];
  for (const match of text.matchAll(BASE64)) {
    if (!/^sha\d+-|^[a-z]+_/.test(match[0]) && looksRandom(match[0], 0.5) && !isPlainToken(match[0]))
      spans.push(spanOf(match));
  }
  for (const pattern of IN_CONTEXT) {
    for (const { index, 0: match, 1: secret = '' } of text.matchAll(pattern)) {
      if (!/^\$[{A-Z_]+\}?$/.test(secret)) spans.push([index + match.length - secret.length, index + match.length]);
    }
  }
  return spans;
}

/** If a key's BEGIN or END line was cut off, the key is taken to go on for as long as the rows look like Base64. */
function findPrivateKeys(text: string): Span[] {
  const markers = [...text.matchAll(KEY_MARKER)];
  return markers.map((marker, position): Span => {
    const [previous, next] = [markers[position - 1], markers[position + 1]];
    const end = marker.index + marker[0].length;
    if (marker[1] === 'END') {
      if (previous?.[1] === 'BEGIN') return [previous.index, end];
      const rows = text.slice(previous?.index ?? 0, marker.index).split(/(?<=\n|\\n)/);
      return [marker.index - lengthOfKeyRows(rows.toReversed()), end];
    }
    return [marker.index, end + lengthOfKeyRows(text.slice(end, next?.index).split(/(?=\n|\\n)/))];
  });
}

function lengthOfKeyRows(rows: string[]): number {
  const end = rows.findIndex((row) => !KEY_ROW.test(row.replace('\\n', '').trim().slice(0, 200)));
  return rows.slice(0, end === -1 ? undefined : end).join('').length;
}
