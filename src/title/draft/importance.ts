import { countEach } from '../../text/count.ts';
import { memoized } from '../../text/lazy.ts';
import type { Sentence } from './phrase.ts';
import { weigh, WEIGHTS, type Traits } from './weights.ts';
import { cueOf, isGrammar, isSpecific, rootOf, type Importance, type Word } from './words.ts';

export function importanceIn(sentences: Sentence[]): Importance {
  const found = importanceTraits(sentences);
  return memoized((word) => 1 / (1 + Math.exp(-weigh(WEIGHTS.word, found.get(word) ?? {}))));
}

/** For each word of a prompt, the traits that tell how important it is. */
export function importanceTraits(sentences: Sentence[]): Map<Word, Traits> {
  const all = sentences.flatMap(({ words }) => words);
  const uses = countEach(all.map(({ key }) => rootOf(key)));
  const subjectsInPrompt = Math.log1p(all.filter(isSpecific).length);
  const found = new Map<Word, Traits>();
  let earlierSubjects = 0;
  for (const { words, starts, traits } of sentences) {
    let [subjects, link] = [0, ''];
    for (const [index, word] of words.entries()) {
      found.set(word, {
        ...traits,
        subjectsInPrompt,
        word: rootOf(word.key),
        kind: word.isUnspacedScript ? `unspaced ${word.role}` : word.kind,
        follows: cueOf(words[index - (words[index - 1]?.isDroppable ? 2 : 1)]),
        precedes: word.pause || cueOf(words[index + 1]),
        underLink: link,
        isCapitalized: index > 0 && /^[A-Z]/.test(word.text),
        recurs: !isGrammar(word) && Math.log(uses.get(rootOf(word.key)) ?? 1),
        laterInPrompt: Math.log1p(earlierSubjects + subjects),
      });
      if (starts[index]?.opensWithVerb) link = 'verb';
      if (word.role === 'joiner' || word.role === 'break') link = word.key;
      subjects += Number(isSpecific(word));
    }
    if (!traits.inPreamble && !traits.inPersona) earlierSubjects += subjects;
  }
  return found;
}
