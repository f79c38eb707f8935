import type { Language } from './languages/detect.ts';
import { isGrammar, isSpecific, type Word } from './words.ts';

// The unit of every score here is the worth of one specific word in a phrase.

export interface Start {
  index: number;
  score: number;
  isVerb: boolean;
}

const CONJUNCTION = /^(?:and|or|y|e|et|und|и|和|与)$/;
const CONDITION = /^(?:when|whenever|if|because|while|so)$/;
const NEGATION = /^(?:not|never|no|cannot|[a-z]+n't|dont|cant|unable)$/;
const QUESTION_WORD = /^(?:how|why|what|who|which|where|is|are|does|warum|wie|pourquoi|cómo|почему|как|为什么|왜)$/;

/** Skips opening words such as "could you" at offset `from`, and returns the offset after them. */
export function skipLeads(text: string, from: number, { lead }: Language): number {
  // The Turkish İ becomes two characters in lower case, which would shift every later offset.
  const lower = text.replaceAll('İ', 'i').toLowerCase();
  let index = from;
  lead.lastIndex = from;
  while (lead.test(lower) && lead.lastIndex < text.length) index = lead.lastIndex;
  return index;
}

/** Scores the words at which a phrase may begin. The first word is best, then a clause's first, a verb or a noun. */
export function findStarts(text: string, words: Word[], language: Language, wasLed: boolean): Start[] {
  const { isVerbFinal = false, hasCases = false } = language.grammar;
  const firstContent = words.findIndex((word) => !isGrammar(word));
  const starts: Start[] = [];
  let leadEnd = -1;
  let isInCondition = false;
  let isNegated = false;
  let before: Word | undefined;
  for (const [index, word] of words.entries()) {
    const previous = words[index - 1];
    if (previous?.role !== 'article' || /^(?:is|was|are)$/.test(word.key)) before = previous;
    const opensClause = before === undefined || before.pause !== '' || before.role === 'break';
    isInCondition = CONDITION.test(word.key) || (isInCondition && previous?.pause === '');
    // A phrase that began between "not" and its verb, or at that verb, would say the opposite.
    const followsNegation: boolean = isNegated && !opensClause;
    isNegated =
      (language.isEnglish && NEGATION.test(word.key)) ||
      (followsNegation && (isGrammar(word) || word.role === 'vague' || words[index + 1]?.key === 'to'));
    if (followsNegation) continue;
    const afterLeads = opensClause || word.role === 'function' ? skipLeads(text, word.index, language) : 0;
    if (afterLeads > word.index) leadEnd = Math.max(leadEnd, afterLeads);
    if (word.index < leadEnd || word.continuesQuote || (word.role === 'article' && word.isDroppable)) continue;

    const isLed = before === undefined ? wasLed : before.index < leadEnd;
    const isClause = isLed || opensClause;
    // A word that opens a clause and is followed by an article is a verb, even if our list lacks it.
    const takesObject =
      isClause && language.isEnglish && word.role === 'content' && words[index + 1]?.role === 'article';
    const negatesVerb = isClause && isNegated && words[index + 1]?.role === 'verb';
    const isVerb =
      (word.role === 'verb' ||
        negatesVerb ||
        (takesObject && word.pause === '' && /^[a-z-]+(?<!ed|s|ly)$/.test(word.key))) &&
      previous === before &&
      (isClause || !language.isEnglish || /^(?:to|and)$/.test(before?.key ?? ''));
    // A phrase cannot start after a preposition that changed the noun's ending, or after the "does" of a question.
    const isBound = (hasCases && before?.role === 'joiner') || /^(?:does|did)$/.test(before?.key ?? '');
    const isNoun =
      !isGrammar(word) &&
      !isBound &&
      (before?.role === 'joiner' || previous !== before || (isVerbFinal && word.isSpaced));
    if (!(isClause || isVerb || isNoun) || (isGrammar(word) && before?.role === 'break' && !isLed)) continue;

    if (isVerbFinal && !isClause && (word.role === 'verb' || before?.key === 'を')) continue;

    let score = isLed ? 0.5 : 0;
    if (before !== undefined) {
      if (isClause) score -= before.role === 'break' && !isVerb && !isLed ? 1.5 : 0.9;
      else if ((isVerbFinal && word.isUnspacedScript) || index === firstContent) score -= 0.6;
      else score -= isVerb ? 1.5 : 2;
    }
    if (isInCondition && index > 0) score -= 1;
    // In "fix the error when…", the words after "when" make no sense without "the error".
    if (before?.role === 'break' && index > 1 && !isLed && !words.slice(0, index).some(isSpecific)) score -= 2;
    if (!isVerbFinal) score -= Math.min(index, 20) * 0.08;
    if (isVerb && !isVerbFinal) score += word.isUnspacedScript ? (isClause ? 0.5 : 0) : 2;
    if (isGrammar(word) && !negatesVerb && !QUESTION_WORD.test(word.key)) score -= word.role === 'joiner' ? 1.5 : 1;
    starts.push({ index, score, isVerb });
  }
  return starts;
}

/** Scores ending a phrase after this word. The end of a clause is best, and the middle of a name is worst. */
export function endScore(words: Word[], end: number, isInSecondClause: boolean, language: Language): number {
  const [previous, word, next] = [words[end - 1], words[end] as Word, words[end + 1]];
  // A phrase that ends in "and review" lacks the verb's object. A pair such as "build and deploy" is complete.
  const isLoneVerb = /verb|vague/.test(word.role) && previous?.key === 'and' && words[end - 2]?.role !== word.role;
  if (next === undefined || word.pause !== '') {
    if (word.role === 'break' || word.role === 'joiner') return -3;
    if (isLoneVerb) return -1.5;
    const verbCloses = language.grammar.isVerbFinal ?? (!language.isEnglish && !word.isUnspacedScript);
    return word.role === 'verb' && verbCloses ? 1.8 : 0.4;
  }
  if (isGrammar(word)) return -Infinity;
  if (next.continuesQuote || isNegatedNext(words, end)) return -3;

  const lacksObject =
    isLoneVerb ||
    (/^(?:i|we|you)$/.test(previous?.key ?? '') && next.role !== 'joiner') ||
    // A participle after a noun opens a clause, as in "the word written after the hash".
    (language.isEnglish &&
      /[a-z]{3}ed$|^(?:written|done|made|given|shown|taken)$/.test(word.key) &&
      previous?.role === 'content') ||
    (word.role === 'verb' && !word.isUnspacedScript) ||
    (previous?.key === 'to' && (word.role === 'vague' || next.role === 'article' || next.key === 'that'));
  const unfinished = (isInSecondClause ? 1.8 : 0) + (lacksObject ? 1.5 : 0);
  if (next.role === 'break') return 0.7 - unfinished;
  if (next.role === 'joiner') {
    const bindsTightly =
      /^(?:of|de|than|の|的)$/.test(next.key) || (CONJUNCTION.test(next.key) && words[end + 2]?.role === 'content');
    return (bindsTightly ? -0.5 : 0.25) - unfinished;
  }
  if (word.isUnspacedScript && word.text.length === 1) return -3;
  return (isGrammar(next) ? -0.8 : -1.8) - unfinished;
}

/** Japanese puts "not" at the end of the verb, so a phrase that ends before it says the opposite. */
function isNegatedNext(words: Word[], end: number): boolean {
  const following = words.slice(end + 1, end + 5).map(({ text }) => text);
  return /^(?:[さしでれらかわきまて]){0,4}(?:い?ない|ません)/.test(following.join(''));
}

/** In "steps 1, 2 and 3" the comma does not end the clause. */
export function continuesList(words: Word[], index: number): boolean {
  const [word, next, after] = [words[index] as Word, words[index + 1], words[index + 2]];
  if (word.pause === '、' && word.role === 'content') return true;
  return next?.role === word.role && (/^\d/.test(next.text) || next.pause !== '' || CONJUNCTION.test(after?.key ?? ''));
}
