import { detectLanguage } from './languages/detect.ts';
import type { Line } from './pasted-lines.ts';
import { bestPhrase, spansOf } from './phrase.ts';
import { splitSentences } from './sentences.ts';
import { splitWords } from './words.ts';

const MAX_LINE_CHARACTERS = 400;

/** Patterns for a line that reports an error, the most reliable first. The first group is the message. */
const ANNOUNCEMENTS = [
  /(?<![\w$])([A-Z]\w{1,60}(?:Error|Exception)(?::| \[\w+\]:) .{4,})/,
  /(?:^|\W)(?:error|fatal|panic|err!|exception|failed)(?:\[\w+\]|(?: \(active\))?\s[A-Z]{1,4}\d+)?(?:(?::|\]| -) +|\t)(?!\s|\d+\b)([^\t]{8,})/i,
  /^"message": "(.{8,})"/,
  /\b(?:ERROR|FATAL|FAIL(?:ED)?(?! TO)|npm (?:error|ERR!)(?! code)|Error in \S+)\W{1,9}(\w\S* .{4,})/,
];
const COMPLAINT =
  /^(.*\b(?:cannot|could not|can't|unable to|failed(?!:? +\d)|not (?:found|defined|allowed|assignable)|denied|refused|timed out|invalid|unexpected|undefined(?=:| [a-z])|unresolved|uninitialized|no such|segmentation fault)\b.*)/i;
const SOURCE_CODE =
  /^(?:raise|throw|except|catch|if|return|at|#|\/\/)(?:\W|$)|^f["']|^\w+Error: If |\b(?:console|logger|log)\.\w+\(|print\w*\(/;
const EMPTY_OPENING = /^(?:An? (?:\w+ )?error occurred (?:while |trying to )*|Instance of )/i;
const PREFIXES =
  /(?:\[[^\]]{0,60}\]|[\d:.,/TZ+-]{8,}|(?:\w: )?\S+:(?:\d+(?::\d+|:in \S+)?|\[[\d,]+\]|\(\S+\)):?|"\w+":|[A-Z]{4,7}:?(?= )|[^\w\s'"`]{1,3}(?= ))\s*(?=\S)/gy;

/** The message of the line in a paste that says what went wrong. `isExpected` means that the user spoke of an error. */
export function findError(lines: Line[], isExpected: boolean): string | undefined {
  // Python prints the error that ended the program last.
  const ordered = lines.some(({ text }) => text.startsWith('Traceback')) ? lines.toReversed() : lines;
  const texts = ordered.map(({ text }) => text.slice(0, MAX_LINE_CHARACTERS)).filter((text) => !SOURCE_CODE.test(text));
  const firstMatch = (pattern: RegExp): string | undefined =>
    pattern.exec(texts.find((text) => pattern.test(text)) ?? '')?.[1];
  // A short paste is usually a compiler's message, whose first line says what is wrong, unless it names a version.
  const opening = isExpected && lines[0]?.kind === 'quoted' ? lines[0].text : undefined;
  const unannounced = lines.length <= 8 && opening && !/\bv\d+\./.test(opening) ? opening : firstMatch(COMPLAINT);
  const message = ANNOUNCEMENTS.map(firstMatch).find(Boolean) ?? unannounced ?? opening;
  return message?.slice(0, MAX_LINE_CHARACTERS).replaceAll('\\"', '"').replace(PREFIXES, '');
}

/** The start of an error message as a title, with "Fix" in front if the user asked for a fix. */
export function titleError(message: string, isAsked: boolean, maxWords: number): string | undefined {
  const [, name, detail = message] = /^(\w+(?:Error|Exception))(?: \[\w+\])?: (.*)/.exec(message) ?? [];
  const sentences = splitSentences(detail.replace(EMPTY_OPENING, ''));
  const sentence = sentences.find((each) => / .* /.test(each)) ?? sentences.join(' ');
  const room = maxWords - (isAsked ? 1 : 0) - (name ? 1 : 0);
  const language = detectLanguage(sentence);
  const spans = spansOf({ words: splitWords(sentence, language), starts: [{}], traits: {} }, language, room);
  const { text, size = 0 } = bestPhrase(spans, room) ?? {};
  if (text === undefined) return name;
  if (name) return `${isAsked ? 'Fix ' : ''}${name}: ${text}`;
  const ending = size >= room || /error/i.test(text) ? '' : ' error';
  return isAsked ? `Fix "${text}"${ending}` : text + (size < 4 && !/fail|\W$/i.test(text) ? ending : '');
}
