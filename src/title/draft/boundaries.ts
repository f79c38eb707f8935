import type { Language } from './language.ts';
import { isGrammar, type Word } from './words.ts';

// Scores are in words: 1 is what one specific word adds to a phrase.

export interface Start {
  index: number;
  score: number;
  isVerb: boolean;
}

const BEFORE_VERB = /^(?:to|and|y|et|e|und|и)$/;
const QUESTION_WORD = /^(?:how|why|what|where|is|are|does|warum|wie|pourquoi|cómo|почему|как|为什么|왜)$/;

/** The offset after the run-up, such as "could you", that starts at `from`. */
export function skipLeads(text: string, from: number, { lead }: Language): number {
  // The Turkish İ alone grows when it is lowered, which would shift the offsets.
  const lower = text.replaceAll('İ', 'i').toLowerCase();
  let index = from;
  lead.lastIndex = from;
  while (lead.test(lower) && lead.lastIndex < text.length) index = lead.lastIndex;
  return index;
}

/** Where a phrase may begin: best at the sentence, then at a clause, a verb or a noun. */
export function findStarts(text: string, words: Word[], language: Language, wasLed: boolean): Start[] {
  const { isVerbFinal = false } = language.grammar;
  const firstContent = words.findIndex((word) => !isGrammar(word));
  const starts: Start[] = [];
  let leadEnd = -1;
  let before: Word | undefined;
  for (const [index, word] of words.entries()) {
    const previous = words[index - 1];
    if (previous?.role !== 'article') before = previous;
    const opensClause = before === undefined || before.pause !== '' || before.role === 'break';
    const afterLeads = opensClause || word.role === 'function' ? skipLeads(text, word.index, language) : 0;
    if (afterLeads > word.index) leadEnd = Math.max(leadEnd, afterLeads);
    if (word.index < leadEnd || word.continuesQuote || (word.role === 'article' && word.isDroppable)) continue;

    const isLed = before === undefined ? wasLed : before.index < leadEnd;
    const isClause = isLed || opensClause;
    const isVerb =
      word.role === 'verb' &&
      previous === before &&
      (isClause || word.isUnspacedScript || BEFORE_VERB.test(before?.key ?? ''));
    const isNoun =
      !isGrammar(word) && (before?.role === 'joiner' || previous !== before || (isVerbFinal && word.isSpaced));
    if (!(isClause || isVerb || isNoun) || (isGrammar(word) && before?.role === 'break' && !isLed)) continue;

    if (isVerbFinal && word.role === 'verb' && !isClause) continue;

    let score = isLed ? 0.4 : 0;
    if (before !== undefined) {
      if (isClause) score -= before.role === 'break' && !isVerb && !isLed ? 1.3 : 0.6;
      else if ((isVerbFinal && word.isUnspacedScript) || index === firstContent) score -= 0.6;
      else score -= isVerb ? 1.9 : 2;
    }
    if (!isVerbFinal) score -= Math.min(index, 20) * 0.08;
    if (isVerb && !isVerbFinal) score += word.isUnspacedScript ? (isClause ? 0.5 : 0) : 1.7;
    if (isGrammar(word) && !QUESTION_WORD.test(word.key)) score -= word.role === 'joiner' ? 1.5 : 1;
    starts.push({ index, score, isVerb });
  }
  return starts;
}

/** How well a phrase stops after this word: best with its clause, worst inside a name. */
export function endScore(words: Word[], end: number, isInSecondClause: boolean, language: Language): number {
  const [previous, word, next] = [words[end - 1], words[end] as Word, words[end + 1]];
  // "and review" has lost its object, where "build and deploy" has not.
  const isLoneVerb =
    word.role === 'verb' && previous?.key === 'and' && (words[end - 2]?.role !== 'verb' || word.key === words[0]?.key);
  if (next === undefined || word.pause !== '') {
    if (word.role === 'break' || word.role === 'joiner') return -3;
    if (isLoneVerb) return -1.5;
    const verbCloses = language.grammar.isVerbFinal ?? (!language.isEnglish && !word.isUnspacedScript);
    return word.role === 'verb' && verbCloses ? 1.8 : 0.4;
  }
  if (isGrammar(word)) return -Infinity;
  if (next.continuesQuote) return -3;

  const lacksObject =
    (word.role === 'verb' && !word.isUnspacedScript) || (previous?.key === 'to' && word.role === 'vague');
  const unfinished = (isInSecondClause ? 2.5 : 0) + (lacksObject ? 1.5 : 0);
  if (next.role === 'break') return 0.7 - unfinished;
  if (next.role === 'joiner') {
    const bindsTightly =
      /^(?:of|de|than)$/.test(next.key) || (/^(?:and|or)$/.test(next.key) && words[end + 2]?.role === 'content');
    return (bindsTightly ? -0.5 : 0.4) - unfinished;
  }
  if (word.isUnspacedScript && word.text.length === 1) return -3;
  return (isGrammar(next) ? -0.8 : -1.8) - unfinished;
}

/** In "phases 1, 2 and 3" the comma does not end the clause. */
export function continuesList(words: Word[], index: number): boolean {
  const [word, next, after] = [words[index] as Word, words[index + 1], words[index + 2]];
  if (word.pause === '、' && word.role === 'content') return true;
  return (
    next?.role === word.role && (/^\d/.test(next.text) || next.pause !== '' || /^(?:and|or)$/.test(after?.key ?? ''))
  );
}
