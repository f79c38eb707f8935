import { hasLetters } from '../../text/characters.ts';
import { countEach } from '../../text/count.ts';
import { OMISSION } from '../prompt/retain.ts';

export interface Line {
  text: string;
  /** `prose` reads as language, `code` does not, and `quoted` is language inside a fence. */
  kind: 'prose' | 'quoted' | 'code';
}

const FENCE = /^\s*(`{3,}|~{3,})[^`]*$/;
const INTRODUCES_OUTPUT = /\b(?:errors?|exception|output|logs?|trace(?:back)?|warnings?)(?: \w+){0,5} ?:$/i;
const ADDRESSES_AGENT =
  /^(?:please|can|could|how|why|what|fix|help|find|explain|add|make|update|change|remove|write|upgrade|bump|install|refactor|implement|create|debug|review|i|i'm|we)\b|\?$|[^\0-\u036f\u2000-\u2bff]/i;

/** What a tool prints as it starts or works: a mark, a version or "Compiling…", and none of the words of a person. */
const STATUS =
  /^(?!.*\b(?:[Ii]|[Mm]y|[Ww]e|[Ii]t|[Tt]his|[Nn]ot)\b|[-*•#@] ?[^\s\d-])(?:[^\w¿¡]|[A-Z][a-z]+ing (?!(?:an?|the) .*[^.)]\.?$)|[A-Z]{3,} [^a-z]|\w+(?:\[\d+\])?: [a-zE]|(?:\S+ ){1,2}v?\d+\.\d+\.\d)/;

const CODE = [
  /^(?:import .*(?: from |['";])|import [\w.]+(?: as \w+)?$|from \S+ import |(?:export )?(?:const|let|var) \S+ ?[=:]|(?:export |async |pub )*(?:def|function|func|fn) \w+ ?[(<]|class \w+(?:[:(]| extends)|(?:public|private) (?:static|void|async|class) |<!|return\b|raise \w+\(|#include|\/[/*]|@\w+\()/,
  /(?:[{}]|[)\]'"\w]\);|[)\]}],|\S\):|=>)$|^[)\]}{|│╭╰├┌└+]|^<\/?[\w!-]+(?:>$|>.*>$| [\w:-]+=)|^["'][\w.-]+["']:|^\w+: ["']\S*["'],|^[\w.[\]-]+ ?[+:]?= ?\S+$|^[\w.]+ = |^[\w.]+\(.*\);?$|[^\s.?!] {3,}\S*[^\s.?!] {2,}\S/,
];
/** Logs, stack frames, shell sessions and error messages. */
const OUTPUT = [
  /^(?:sudo|time|uv|npx|pnpm|python3?|curl|dotnet) (?:\S+ ){0,3}(?:--?[A-Za-z]|\S+;)/,
  /^\W{0,2}(?:\d{2,4}[-/]\d\d[-/]\d\d|\d\d:\d\d:\d\d|(?:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FATAL|FAIL(?:ED|URE)?|PASS(?:ED)?)\b)|^Failed to \w+\.$|^(?:[A-Z]\w+ Error (?:at|in) |Error (?:in \w+)?\()|^(?:at \S+(?: \S+)?(?: ?\(.*|:\d+)$|File "|Traceback |npm (?:error|ERR!|warn)|[$➜❯] |PS \w:|\S+@\S+[: ].*[$%#] |> \S+@\d|E {2,}|--> |\d+ +\|)/,
  /\t.*\t.*\t|^\[(?:info|warn|error)\] |^\W{0,2}(?:Uncaught |Unhandled |Caused by: )?(?:\(in promise\) )?[\w.]*(?:Error|Exception)(?: \[\w+\])?:|^(?:\S+: |\[\S+\] (?:\w+ ){0,2})?(?:error|ERROR|fatal|panic|warning)(?:\[\w+\]| \w+\d)?:|^\S+(?::\d+:|\.\w+:\d+ |\(\d+,\d+\):)/,
];

/** Sorts the lines of a prompt into what a person wrote and what they pasted. */
export function readLines(prompt: string): Line[] {
  const rows = prompt.split('\n');
  const lines: Line[] = [];
  let fence: string | undefined;
  for (const [index, row] of rows.entries()) {
    const mark = FENCE.exec(row)?.[1];
    const text = row.trim();
    if (row === OMISSION) {
      // The omitted text may have opened a code fence. It did if an odd number of fence lines follows.
      const nextCut = rows.indexOf(OMISSION, index + 1);
      const below = rows.slice(index, nextCut === -1 ? undefined : nextCut).filter((each) => FENCE.test(each));
      fence = below.length % 2 === 1 ? '```' : undefined;
    } else if (mark !== undefined && (fence === undefined || mark.length >= fence.length)) {
      fence = fence === undefined ? mark : undefined;
    } else if (mark === undefined && hasLetters(text)) {
      lines.push({ text, kind: isCode(text) ? 'code' : fence === undefined ? 'prose' : 'quoted' });
    }
  }
  return markRepetitive(markIntroduced(lines));
}

function isCode(text: string): boolean {
  // A line that opens with four plain words is a sentence, even if it ends in code.
  if (/^(?:[A-Za-z']+,? ){4}/.test(text) && !/^(?:npm|import|export|public|private|at) /.test(text)) return false;
  const symbols = text.match(/[{}[\]();=<>|\\]/g)?.length ?? 0;
  return (symbols > 4 && symbols > text.length / 8) || [...CODE, ...OUTPUT].some((pattern) => pattern.test(text));
}

/** What follows "I get this error:" or a line of output is a paste even with no fence, unless it asks for something. */
function markIntroduced(lines: Line[]): Line[] {
  const lead = lines.findIndex(({ text, kind }) => kind === 'prose' && INTRODUCES_OUTPUT.test(text));
  const output = lines.findIndex(({ text, kind }) => kind === 'code' && OUTPUT.some((pattern) => pattern.test(text)));
  return lines.map((line, index) => {
    const isOutput = output !== -1 && index < lines.length - 1 && (index > output || STATUS.test(line.text));
    const isInside = isOutput || (lead !== -1 && index > lead);
    return isInside && line.kind === 'prose' && !ADDRESSES_AGENT.test(line.text) ? { ...line, kind: 'quoted' } : line;
  });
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
    return typed.length > 1 && line.kind === 'prose' ? [output, { text: typed.join(' '), kind: 'prose' }] : [output];
  });
}
