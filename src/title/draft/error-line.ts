import { detectLanguage } from './languages/detect.ts';
import { COMPLAINT, looksOf, outlineOf } from './looks.ts';
import type { Line } from './pasted-lines.ts';
import { bestPhrase, spansOf } from './phrase.ts';
import { splitSentences } from './sentences.ts';
import { scoresOf, WEIGHTS, type Traits } from './weights.ts';
import { rootsIn, splitWords } from './words.ts';

const [MAX_LINE_CHARACTERS, MAX_STARTS] = [400, 6];
/** A message starts after a colon, a gap or a label such as a time or a level, or at an exception's own name. */
const START =
  /(?:^|(?<=[:\]]\s|\s\s|\t|[=:] ?"|e=|^[a-z]+ error )|(?<=(?:^|(?:[^a-z\s]|rror)\s)(?:[^A-Za-z\s]{1,30}|[A-Z_!]{3,30}|\S{0,60}\d|E|[Ee]rror)\s)|(?<=[a-z][.\\])(?=\w+(?:Error|Exception)\b))(?=\S{0,9}[A-Za-z\xc0-\u1fff\u2e80-\ud7ff])/g;
const SOURCE =
  /^(?:raise|throw|except|catch|if|return|at|assert|def|func|const|SELECT|WHERE|\/\/)(?:\W|$)|NOT NULL[,;]?$|\);$|\b(?:console|logger|log)\.\w+\(|print\w*\(/;
const MESSAGE_END = /\t.*|"(?:, ?"|\}).*/;
const EXCEPTION = /^(\w+(?:Error|Exception))(?: \[\w+\])?: (.*)/;
const EMPTY_OPENING = /^(?:An? (?:\w+ )?error occurred (?:while |trying to )*|Instance of )/i;

/** The words of a paste that say what went wrong, if the paste is `leastOdds` times likelier than the `typed` text. */
export function findError(lines: Line[], typed: Traits, leastOdds = 1): string | undefined {
  const options = errorOptions(lines, typed);
  const [typedOdds = 0, ...odds] = scoresOf(WEIGHTS.error, options).map(Math.exp);
  const isLikely = odds.reduce((sum, each) => sum + each, 0) > leastOdds * typedOdds;
  return isLikely ? options[1 + odds.indexOf(Math.max(...odds))]?.message : undefined;
}

/** Each place in a paste where a message could start. The first option is to take none of them. */
export function errorOptions(lines: Line[], typed: Traits): { message?: string; traits: Traits[] }[] {
  const hasFault = lines.some(({ kind, text }) => (kind === 'prose' ? /error|fail|warn/i : COMPLAINT).test(text));
  const pasted = lines.filter(({ kind, text }) => (kind === 'prose' ? /\wError: /.test(text) : !SOURCE.test(text)));
  const texts = pasted.map(({ text }) => text.slice(0, MAX_LINE_CHARACTERS).replaceAll('\\"', '"'));
  let errorsAbove = 0;
  const options = (hasFault ? texts : []).flatMap((text, index) => {
    // The middle of a long paste is read only for its first few complaints.
    if (index >= 12 && index < texts.length - 6 && (errorsAbove > 8 || !COMPLAINT.test(text))) return [];
    const line = {
      isFirst: index === 0,
      errorsAbove: Math.log1p(errorsAbove),
      lineComplains: COMPLAINT.test(text),
      lineHas: [...new Set(rootsIn(text, 20)), outlineOf(text.slice(-2))],
      aboveHas: rootsIn(texts[index - 1] ?? '', 4),
      belowOpens: outlineOf(texts[index + 1]?.slice(0, 2)),
    };
    errorsAbove += Number(line.lineComplains);
    return [...text.matchAll(START)].slice(0, MAX_STARTS).map(({ index: at }) => {
      const [label = '', message] = [text.slice(0, at).match(/\S+/g)?.at(-1), text.slice(at).replace(MESSAGE_END, '')];
      const start = { after: [outlineOf(label), ...rootsIn(label).slice(-1)], isException: EXCEPTION.test(message) };
      return { message, traits: [line, start, looksOf(message.split(/\s+/, 7).join(' '))] };
    });
  });
  const sourceShare = lines.filter(({ text }) => SOURCE.test(text) || /[{};]$/.test(text)).length / (lines.length || 1);
  return [{ traits: [typed, { rivals: Math.log1p(options.length), sourceShare }] }, ...options];
}

/** The start of an error message as a title, with "Fix" in front if the user asked for a fix. */
export function titleError(message: string, isAsked: boolean, maxWords: number): string | undefined {
  const [, name, detail = message] = EXCEPTION.exec(message) ?? [];
  const sentences = splitSentences(detail.replace(EMPTY_OPENING, ''));
  const sentence = sentences.find((each, at) => namesCause(each, sentences[at + 1])) ?? sentences.join(' ');
  const room = maxWords - (isAsked ? 1 : 0) - (name ? 1 : 0);
  const language = detectLanguage(sentence);
  const spans = spansOf({ words: splitWords(sentence, language), starts: [{}], traits: {} }, language, room);
  // An opening such as "In HTML," is a whole clause, but names no cause.
  const telling = spans.filter(({ words }) => words[0]?.role !== 'joiner' || !words.at(-1)?.pause);
  const { text, size = 0 } = bestPhrase(telling.length > 0 ? telling : spans, room) ?? {};
  if (text === undefined) return name;
  if (name) return `${isAsked ? 'Fix ' : ''}${name}: ${text}`;
  const ending = size >= room || /error|\bfault|conflict/i.test(text) ? '' : ' error';
  return isAsked ? `Fix "${text}"${ending}` : text + (size < 4 && !/fail|\W$/i.test(text) ? ending : '');
}

/** Two words name the cause in "Unexpected token. Did you mean…", but not in "Build failed" or before another complaint. */
function namesCause(sentence: string, next = ''): boolean {
  const words = sentence.split(' ').length;
  return words > 2 || (words === 2 && !/error|fail|abort/i.test(sentence) && !COMPLAINT.test(next));
}
