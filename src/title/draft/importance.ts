import { countEach } from '../../text/count.ts';
import type { Sentence } from './phrase.ts';
import { weigh, WEIGHTS, type Traits } from './weights.ts';
import { cueOf, isGrammar, isSpecific, type Word } from './words.ts';

/** Sets how important each word of a prompt is. Returns the traits that tell it, for the fit. */
export function rateWords(sentences: Sentence[]): Map<Word, Traits> {
  const all = sentences.flatMap(({ words }) => words);
  const uses = countEach(all.map(({ root }) => root));
  const subjectsInPrompt = Math.log1p(all.filter(isSpecific).length);
  const found = new Map<Word, Traits>();
  for (const { words, traits } of sentences) {
    for (const [index, word] of words.entries()) {
      word.uses = uses.get(word.root) ?? 1;
      const own = {
        ...traits,
        subjectsInPrompt,
        word: word.root,
        kind: word.isUnspacedScript ? `unspaced ${word.role}` : word.kind,
        follows: cueOf(words[index - (words[index - 1]?.isDroppable ? 2 : 1)]),
        precedes: word.pause || cueOf(words[index + 1]),
        underLink: words.findLast(({ role }, at) => at < index && /^(?:joiner|break|verb)$/.test(role))?.key ?? '',
        laterInPrompt: Math.log1p(found.size),
        isCapitalized: index > 0 && /^[A-Z]/.test(word.text),
        recurs: !isGrammar(word) && Math.log(word.uses),
      };
      word.importance = 1 / (1 + Math.exp(-weigh(WEIGHTS.word, own)));
      found.set(word, own);
    }
  }
  return found;
}
