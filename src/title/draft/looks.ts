import { detectLanguage } from './languages/detect.ts';
import type { Traits } from './weights.ts';
import { rootsIn } from './words.ts';

/** Words that tell of a fault, unless they count none, as in "0 failed" and "no errors". */
export const COMPLAINT =
  /(?<!(?<![\w.:-])(?:0|no) )(?:error|exception|fatal|panic|fail|conflict|\bfault|crash)(?!\w*[:=] ?0\b)|n't|not\b|\b(?:no(?! (?:error|fail|issue|change|problem|conflict))|must|denied|refused|rejected|killed|aborted|dumped|timed out|invalid|missing|already|exceed\w*|un[a-z]+ed|unknown|unable)\b/i;
const RUN = /([a-z]+)|([A-Z]+)|(\d+)|[\xc0-\u1fff\u2e80-\ud7ff]+/g;

/** How a word is spelt, whatever it says: `Build:` and `Note:` are both `Aa:`, and `v1.20` is `a0.0`. */
export const outlineOf = (word = ''): string =>
  word.replace(RUN, (_, lower, upper, digits) => (lower ? 'a' : upper ? 'A' : digits ? '0' : 'é')).slice(-5);

/** The traits that tell a person's words, a tool's chatter and an error apart. */
export function looksOf(text: string): Traits {
  const [outlines, roots] = [text.split(/\s+/, 12).map(outlineOf), rootsIn(text)];
  return {
    opens: [roots[0] ?? '', outlines[0] ?? '', `${outlines[0]} ${outlines[1]}`],
    ends: [outlineOf(text.slice(-2)), text.slice(-3)],
    has: [...new Set([...roots, ...outlines])],
    words: Math.log(outlines.length),
    symbols: Math.log1p(text.match(/[\d:=/_[(]/g)?.length ?? 0),
    isPersonal: /\b(?:i|my|me|we|it|this|pl(?:ease|s|z))\b|\?$/i.test(text),
    opensAs: detectLanguage('').roles.get(/^[a-z]+(?= [a-z]|$)/i.exec(text)?.[0].toLowerCase() ?? ''),
    complains: COMPLAINT.test(text),
  };
}
