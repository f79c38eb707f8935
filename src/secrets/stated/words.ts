import { ACCENTED } from '../plain-tokens.ts';
import type { Span } from '../span.ts';

export interface Word {
  /** Without the quotes and punctuation around it. */
  text: string;
  lower: string;
  span: Span;
  isQuoted: boolean;
  /** Punctuation after the word ends its clause. */
  endsClause: boolean;
}

const QUOTED = String.raw`"[^"\n]{1,160}"|'[^'\n]{1,160}'(?!\w)|\x60[^\x60\n]{1,160}\x60|[“„«「『‘][^\n”“»」』’]{1,160}[”“»」』’]`;
const WORD = new RegExp(
  String.raw`(${QUOTED})[,;.]?|[:=：|→—–]+>?|[是为為は，。、；؟،\n]|[!-~${ACCENTED}]+|[^\s!-~${ACCENTED}是为為は：，。、；؟،「『“]+`,
  'g',
);

/** The words between two offsets of a text. A colon or the like is a word of its own. */
export function readWords(text: string, start: number, end: number): Word[] {
  const words: Word[] = [];
  const add = (word: string, at: number, isQuoted: boolean, endsClause: boolean): void => {
    words.push({ text: word, lower: word.toLowerCase(), span: [at, at + word.length], isQuoted, endsClause });
  };
  for (const { index, 0: raw, 1: quoted } of text.slice(start, end).matchAll(WORD)) {
    const at = start + index;
    const last = words.at(-1);
    if (quoted) {
      add(quoted.slice(1, -1), at + 1, true, raw !== quoted);
    } else if (/^[，。、；؟،\n,;.?]$/.test(raw)) {
      if (last) last.endsClause = true;
    } else if (/^[:=]/.test(raw)) {
      add(raw, at, false, false);
    } else {
      const opening = /^(?:\(|\*\*|["'`])?/.exec(raw)?.[0].length ?? 0;
      const closing = /(?:\*\*|[,;.?:)"'`]){0,4}$/.exec(raw.slice(opening).slice(-8))?.[0] ?? '';
      const word = raw.slice(opening, raw.length - closing.length);
      if (word !== '') add(word, at + opening, false, /[,;.?)]/.test(closing) && !closing.includes(':'));
      if (closing.includes(':')) add(':', at + raw.length - 1, false, false);
    }
  }
  return words;
}

/** False for Cyrillic, Arabic, Chinese and so on. */
export function isLatin(text: string): boolean {
  return /^[ -~\u00c0-\u024f\u1e00-\u1eff]+$/.test(text);
}
