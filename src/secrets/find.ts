import { findAssignedSecrets } from './assigned.ts';
import { looksRandom, TOKEN } from './shapes.ts';
import type { Span } from './span.ts';

/** The secret is the first group, and ends the match. */
const IN_CONTEXT = [
  /:\/\/[^\s:/@]{0,100}:(?!\d{1,5}\/)([^\s/]{1,300}|[^\s@]{1,100})(?=@[\w[])/g,
  /https?:\/\/([\w-]{20,200})(?=@\w)/g,
  /\b(?:[Bb]earer|[Aa]uthorization["']?: ?["']?(?:[Bb]asic|[Tt]oken))[\s│]{1,20}((?!(?:token-|auth-|[A-Z]?)[a-z]{1,15}(?![\w~+/=-]|\.\w))[\w.~+/=-]{8,})/g,
  /\b(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]+)/g,
  /\bcurl [^\n]{0,200}?(?:-u|--user) ?["']?[^\s:]{1,100}:([^\s"']+)/g,
  /\b(?:mysql\w{0,5} [^\n]{0,200}?(?<= )-p|sshpass -p ?|docker login [^\n]{0,200}?(?<= )-p |redis-cli [^\n]{0,200}?(?<= )-a )(\S+)/g,
  /\b(?:identified by|(?:with|encrypted) password) '([^'\n]+)/gi,
  /\b[Cc]ookie: ([\w.-]{1,100}=[^\n"']+)/g,
];

/** A run that starts with a slash is a path, unless it is as long as a row of a key. */
const BASE64 = /(?<![\w+/.\\-])(?:[\w+][\w+/-]{31,}|\/[A-Za-z\d+/]{63,}(?![\w.-]))={0,2}/g;

/** Any vendor's token: a short prefix, then random text. */
const PREFIXED = /(?<![\w/.\\-])(?:[A-Za-z]{2,10}[_.]){1,2}([A-Za-z\d]{24,})(?!\.\w)[\w-]*/g;

const KEY_MARKER = /-----(BEGIN|END) [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
const KEY_ROW = /^[\s│┃>+"'-]*(?:[A-Za-z\d+/=]*|[\w-]+: .*)[\s│┃"',]*$/;

/** Where the secrets of a text are. Spans may overlap. */
export function findSecrets(text: string): Span[] {
  return [...findAssignedSecrets(text), ...findEvidentSecrets(text)];
}

/** Those that are not merely guessed from the word before them. */
export function findEvidentSecrets(text: string): Span[] {
  const spans = findPrivateKeys(text);
  for (const { index, 0: token } of text.matchAll(TOKEN)) spans.push([index, index + token.length]);
  for (const { index, 0: run } of text.matchAll(BASE64)) {
    if (looksRandom(run, 0.5)) spans.push([index, index + run.length]);
  }
  for (const { index, 0: token, 1: run = '' } of text.matchAll(PREFIXED)) {
    if (looksRandom(run, 0.42)) spans.push([index, index + token.length]);
  }
  for (const pattern of IN_CONTEXT) {
    for (const { index, 0: match, 1: secret = '' } of text.matchAll(pattern)) {
      if (!/^\$[{A-Z_]+\}?$/.test(secret)) spans.push([index + match.length - secret.length, index + match.length]);
    }
  }
  return spans;
}

/** A key whose other marker was cut off or scrolled away reaches as far as its rows of Base64 do. */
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
