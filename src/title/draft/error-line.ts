import { detectLanguage } from './languages/detect.ts';
import { COMPLAINT, type Line } from './pasted-lines.ts';
import { bestPhrase, spansOf } from './phrase.ts';
import { splitSentences } from './sentences.ts';
import { scoresOf, WEIGHTS, type Traits } from './weights.ts';
import { outlineOf, rootsIn, splitWords } from './words.ts';

const MAX_LINE_CHARACTERS = 400;
const MAX_STARTS = 8;
/** Where a message can start: after anything but a plain word, inside a quoted value, or at an exception's own name. */
const START =
  /(?:^|(?<=[:\]]\s|\s\s|\t|[=:] ?"|e=)|(?<=(?:^|[^a-z\s]\s+|rror\s+)(?:[^A-Za-z\s]+|[A-Z_!]{3,}|\S*\d|E|[Ee]rror)\s|^[a-z]+ error )|(?<=[a-z][.\\])(?=\w+(?:Error|Exception)\b))(?=\S*[A-Za-z\xc0-\u1fff\u2e80-\ud7ff])/g;
const EMPTY_OPENING = /^(?:An? (?:\w+ )?error occurred (?:while |trying to )*|Instance of )/i;

/** The words of a paste that say what went wrong, unless what the user typed, told by `typed`, makes a better title. */
export function findError(lines: Line[], typed: Traits): string | undefined {
  const options = errorOptions(lines, typed);
  const [typedOdds = 0, ...odds] = scoresOf(WEIGHTS.error, options).map(Math.exp);
  const pastedOdds = odds.reduce((sum, each) => sum + each, 0);
  return pastedOdds > typedOdds ? options[1 + odds.indexOf(Math.max(...odds))]?.message : undefined;
}

/** Each place in a paste where a message could start. The first option is to take none of them. */
export function errorOptions(lines: Line[], typed: Traits): { message?: string; traits: Traits[] }[] {
  const pasted = lines.filter(({ kind, text }) => kind !== 'prose' || /\wError: /.test(text));
  const texts = pasted.map(({ text }) => text.slice(0, MAX_LINE_CHARACTERS).replaceAll('\\"', '"'));
  let errorsAbove = 0;
  const options = texts.flatMap((text, index) => {
    const [above = '', below = ''] = [texts[index - 1], texts[index + 1]];
    const line = {
      kind: pasted[index]?.kind,
      place: index === 0 ? 'first' : below === '' ? 'last' : 'inside',
      errorsAbove: Math.log1p(errorsAbove),
      lineHas: [...new Set(rootsIn(text, 20))],
      aboveHas: [...rootsIn(above, 4), `…${outlineOf(above.slice(-1))}`],
      belowOpens: [rootsIn(below, 1)[0] ?? '', outlineOf(below.slice(0, 2))],
      complains: COMPLAINT.test(text),
      aboveComplains: COMPLAINT.test(above),
      lineEnds: outlineOf(text.slice(-2)),
    };
    errorsAbove += Number(COMPLAINT.test(text));
    return [...text.matchAll(START)].slice(0, MAX_STARTS).map(({ index: at }) => {
      const [before, message] = [text.slice(0, at).trim(), text.slice(at).replace(/\t.*|", ?".*/, '')];
      const [words, roots] = [message.split(/\s+/, 7), rootsIn(message.replace(/(?<=[a-z])(?=Error|Exception)/, ' '), 7)];
      const start = {
        after: [outlineOf(before.split(' ').at(-1)), rootsIn(before.slice(-20)).at(-1) ?? '', `…${before.slice(-1)}`],
        opens: [roots[0] ?? '', outlineOf(words[0]), `…${outlineOf(words[1])}`],
        holds: [...new Set([...roots, ...words.map(outlineOf)])],
        saysWhatFailed: COMPLAINT.test(words.join(' ')),
        plainWords: Math.log1p(words.filter((word) => /^[A-Za-z']+$/.test(word)).length),
        namesException: /^\w+(?:Error|Exception)\b.* \S/.test(message),
      };
      return { message, traits: [line, start] };
    });
  });
  return [{ traits: [typed, { rivals: Math.log1p(options.length) }] }, ...options];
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
