import { hasLetters } from '../../text/characters.ts';
import { countEach } from '../../text/count.ts';
import { OMISSION } from '../prompt/retain.ts';
import { looksOf } from './looks.ts';
import { LEADING_MENTIONS } from './sentences.ts';
import { weigh, WEIGHTS, type Traits } from './weights.ts';
import { rootsIn } from './words.ts';

export interface Line {
  text: string;
  /** `prose` was typed, `code` does not read as language, and `quoted` is pasted language. */
  kind: 'prose' | 'quoted' | 'code';
}

/** A line as its own shape and the fences show it. Blank lines part one `block` from the next. */
type Row = Line & { block: number; isIndented: boolean };

const ADDRESS = /^(?:@|#file:|\/[\w:-]+(?: |$)|\[?[A-Z]{2,9}-[1-9]\d*\]?:? )/;
const FENCE = /^\s*(`{3,}|~{3,})[^`]*$/;
const CODE = [
  /^(?:import .*(?: from |['";])|import [\w.]+(?: as \w+)?$|from \S+ import |(?:export )?(?:const|let|var) \S+ ?[=:]|(?:export |async |pub )*(?:def|function|func|fn) \w+ ?[(<]|class \w+(?:[:(]| extends)|(?:public|private) (?:static|void|async|class) |<!|return\b|raise \w+\(|#include|\/[/*]|@\w+\()/,
  /(?:[{}]|[)\]'"\w]\);|[)\]}],|\S\):|=>)$|^[)\]}{|│╭╰├┌└+]|^<\/?[\w!-]+(?:>$|>.*>$| [\w:-]+=)|^["'][\w.-]+["']:|^\w+: ["']\S*["'],|^[\w.[\]-]+ ?[+:]?= ?\S+$|^[\w.]+ = |^[\w.]+\(.*\);?$|[^\s.?!] {3,}\S*[^\s.?!] {2,}\S/,
  // Shell sessions, logs, stack frames and error messages.
  /^(?:sudo|time|uv|npx|pnpm|python3?|curl|dotnet) (?:\S+ ){0,3}(?:--?[A-Za-z]|\S+;)/,
  /^\W{0,2}(?:\d{2,4}[-/]\d\d[-/]\d\d|\d\d:\d\d:\d\d|(?:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FATAL|FAIL(?:ED|URE)?|PASS(?:ED)?)\b)|^Failed to \w+\.$|^(?:[A-Z]\w+ Error (?:at|in) |Error (?:in \w+)?\()|^(?:at \S+(?: \S+)?(?: ?\(.*|:\d+)$|File "|Traceback |npm (?:error|ERR!|warn)|[$➜❯] |PS \w:|\S+@\S+[: ].*[$%#] |> \S+@\d|E {2,}|--> |\d+ +\||\d+\/\d+$)/,
  /\t.*\t.*\t|^\[(?:info|warn|error)\] |^\W{0,2}(?:Uncaught |Unhandled |Caused by: )?(?:\(in promise\) )?[\w.]*(?:Error|Exception)(?: \[\w+\])?:|^(?:\S+: |\[\S+\] (?:\w+ ){0,2})?(?:error|ERROR|fatal|panic|warning)(?:\[\w+\]| \w+\d)?:|^(?!@|#file:)\S+(?::\d+:|\.\w+:\d+ |\(\d+,\d+\):)/,
];

/** Sorts the lines of a prompt into what a person wrote and what they pasted. */
export function readLines(prompt: string): Line[] {
  const rows = readRows(prompt);
  const isPasted = lineTraits(rows).map((traits) => traits && weigh(WEIGHTS.line, traits) > 0);
  return markRepetitive(rows.map(({ text, kind }, index) => ({ text, kind: isPasted[index] ? 'quoted' : kind })));
}

export function readRows(prompt: string): Row[] {
  const texts = prompt.split('\n');
  const rows: Row[] = [];
  let fence: string | undefined;
  let block = 0;
  for (const [index, raw] of texts.entries()) {
    const [text, mark] = [raw.trim(), FENCE.exec(raw)?.[1]];
    if (text === '') block++;
    if (raw === OMISSION) {
      // The omitted text may have opened a code fence. It did if an odd number of fence lines follows.
      const nextCut = texts.indexOf(OMISSION, index + 1);
      const below = texts.slice(index, nextCut === -1 ? undefined : nextCut).filter((each) => FENCE.test(each));
      fence = below.length % 2 === 1 ? '```' : undefined;
    } else if (mark !== undefined && (fence === undefined || mark.length >= fence.length)) {
      fence = fence === undefined ? mark : undefined;
      block++;
    } else if (mark === undefined && hasLetters(text)) {
      const kind = isCode(text) ? 'code' : fence === undefined ? 'prose' : 'quoted';
      rows.push({ text, kind, block, isIndented: /^\s/.test(raw) });
    }
  }
  return rows;
}

/** For each row that could be either, the traits that tell whether it was pasted or typed. */
export function lineTraits(rows: Row[]): (Traits | undefined)[] {
  const isPasted = ({ kind }: Row): boolean => kind !== 'prose';
  const [firstPasted, lastPasted] = [rows.findIndex(isPasted), rows.findLastIndex(isPasted)];
  const lead = rows.findIndex((row) => !isPasted(row) && /[:：]$/.test(row.text));
  const isAlone = rows.filter(({ text }) => text.replace(LEADING_MENTIONS, '')).length < 2;
  return rows.map(({ text, kind, block, isIndented }, index) => {
    if (kind !== 'prose' || isAlone || ((index < 2 || index === rows.length - 1) && ADDRESS.test(text)))
      return undefined;
    const relation = (other?: Row): string => (other ? other.kind + (other.block === block ? '' : ' apart') : '');
    const [above, below] = [relation(rows[index - 1]), relation(rows[index + 1])];
    return {
      ...looksOf(text),
      isIndented: isIndented && firstPasted !== -1,
      between: [`${above}|`, `|${below}`, `${above}|${below}`],
      paste: firstPasted === -1 ? 'none' : index < firstPasted ? 'below' : index > lastPasted ? 'above' : 'around',
      introducedBy: lead !== -1 && lead < index && rootsIn(rows[lead]?.text.slice(-40) ?? ''),
    };
  });
}

function isCode(text: string): boolean {
  // A line that opens with four plain words is a sentence, even if it ends in code.
  if (/^(?:[A-Za-z']+,? ){4}/.test(text) && !/^(?:npm|import|export|public|private|at) /.test(text)) return false;
  const symbols = text.match(/[{}[\]();=<>|\\]/g)?.length ?? 0;
  return (symbols > 4 && symbols > text.length / 8) || CODE.some((pattern) => pattern.test(text));
}

/** Many lines that open with the same two words are output, whatever they say. */
function markRepetitive(lines: Line[]): Line[] {
  const opening = ({ text }: Line): string => text.replace(/\d+/g, '0').split(' ', 2).join(' ');
  const counts = countEach(lines.map(opening));
  return lines.flatMap((line): Line[] => {
    if ((counts.get(opening(line)) ?? 0) < 6 || /^(?:[-*•]|\d+[.)]) /.test(line.text)) return [line];
    // Some agents put what was typed after a paste on the paste's last line.
    const typed = line === lines.at(-1) ? line.text.split(' ').slice(lines.at(-2)?.text.split(' ').length) : [];
    const output: Line = { text: line.text, kind: 'code' };
    return typed.length > 1 && !isCode(line.text) ? [output, { text: typed.join(' '), kind: 'prose' }] : [output];
  });
}
