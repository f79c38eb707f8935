import type { Language } from './languages/detect.ts';
import WEIGHTS from './weights.json' with { type: 'json' };
import { isGrammar, isSpecific, type Word } from './words.ts';

/** What is true of a phrase, or by how much. `scripts/fit-draft.ts` fits the weight of each trait to real prompts. */
export type Traits = { [Name in keyof typeof WEIGHTS]?: number | boolean };

const CONJUNCTION = /^(?:and|or|y|e|et|und|и|和|与)$/;
const NEGATION = /^(?:not|never|no|cannot|[a-z]+n't|dont|cant|unable|instead|without)$/;
const QUESTION_WORD = /^(?:how|why|what|who|which|where|is|are|does|warum|wie|pourquoi|cómo|почему|как|为什么|왜)$/;
/** Verbs for getting to know the code, which often come before the real request. */
const SURVEY = /^(?:read|review|check|look|scan|analy[sz]e|examine|study|understand|explore|see|go|gain)$/;

export function weigh(traits: Traits): number {
  let score = 0;
  for (const name in traits) score += WEIGHTS[name as keyof Traits] * Number(traits[name as keyof Traits] ?? 0);
  return score;
}

/** Skips opening words such as "could you" at offset `from`, and returns the offset after them. */
export function skipLeads(text: string, from: number, { lead }: Language): number {
  // The Turkish İ becomes two characters in lower case, which would shift every later offset.
  const lower = text.replaceAll('İ', 'i').toLowerCase();
  let index = from;
  lead.lastIndex = from;
  while (lead.test(lower) && lead.lastIndex < text.length) index = lead.lastIndex;
  return index;
}

/** For each word, its traits as the start of a phrase. Only a clause's first word, a verb or a noun can be one. */
export function startTraits(text: string, words: Word[], language: Language): (Traits | undefined)[] {
  const { isVerbFinal = false, hasCases = false } = language.grammar;
  let [leadEnd, isNegated] = [-1, false];
  let before: Word | undefined;
  return words.map((word, index) => {
    const [previous, next] = [words[index - 1], words[index + 1]];
    if (previous?.role !== 'article' || /^(?:is|was|are)$/.test(word.key)) before = previous;
    const opensClause = before === undefined || before.pause !== '' || before.role === 'break';
    // A phrase that began between "not" and its verb, or at that verb, would say the opposite.
    const followsNegation: boolean = isNegated && !opensClause;
    isNegated =
      (language.isEnglish && NEGATION.test(word.key)) ||
      (followsNegation && (isGrammar(word) || word.role === 'vague' || next?.key === 'to'));
    if (followsNegation) return undefined;
    const afterLeads = opensClause || word.role === 'function' ? skipLeads(text, word.index, language) : 0;
    if (afterLeads > word.index) leadEnd = Math.max(leadEnd, afterLeads);
    if (word.index < leadEnd || word.continuesQuote || (word.role === 'article' && word.isDroppable)) return undefined;

    const isLed = before !== undefined && before.index < leadEnd;
    const isClause = isLed || opensClause;
    // A word that opens a clause and is followed by an article is a verb, even if our list lacks it.
    const takesObject = language.isEnglish && word.role === 'content' && word.pause === '' && next?.role === 'article';
    const negatesVerb = isClause && isNegated && next?.role === 'verb';
    // A verb can stand after "to" or "and", and after an opening such as "in the navbar" that lacks its comma.
    const fitsVerb = isGrammar(before ?? word) ? /^(?:to|and)$/.test(before?.key ?? '') : words[0]?.role === 'joiner';
    const isVerb =
      (word.role === 'verb' || negatesVerb || (isClause && takesObject && /^[a-z-]+(?<!ed|s|ly)$/.test(word.key))) &&
      previous === before &&
      (isClause || !language.isEnglish || fitsVerb || next?.role === 'article');
    // A phrase cannot start after a preposition that changed the noun's ending, or after the "does" of a question.
    const isBound = (hasCases && before?.role === 'joiner') || /^(?:does|did)$/.test(before?.key ?? '');
    const followsGap = before?.role === 'joiner' || previous !== before || (isVerbFinal && word.isSpaced);
    if (!(isClause || isVerb || (followsGap && !isGrammar(word) && !isBound))) return undefined;
    if (isGrammar(word) && before?.role === 'break' && !isLed) return undefined;
    if (isVerbFinal && !isClause && (word.role === 'verb' || before?.key === 'を')) return undefined;

    const isSubordinate = before?.role === 'break' && before.key !== 'but';
    const splitsVerbs = before?.key === 'and' && words[index - 2]?.role === 'verb';
    return {
      opensMidClause: !isClause && !(isVerbFinal && word.isUnspacedScript),
      opensWithFragment: !isClause && !isVerbFinal && (isVerb ? splitsVerbs : index > 2),
      opensSubordinate: isVerb || isLed ? /^(?:that|which|who|will)$/.test(before?.key ?? '') : isSubordinate,
      opensWithVerb: isVerb && !isVerbFinal,
      opensWithUnspacedVerb: isVerb && !isVerbFinal && word.isUnspacedScript,
      opensWithSurvey: isVerb && SURVEY.test(word.key),
      opensWithMeans: /^(?:use|using|run|keep|ensure|get|start)$/.test(word.key),
      opensWithGrammar: isGrammar(word) && !negatesVerb && !QUESTION_WORD.test(word.key),
      skipsRequest: words[0]?.role === 'verb' && !SURVEY.test(words[0].key) && words.slice(0, index).some(isSpecific),
      skipsVerb: !isVerb && !isVerbFinal && words.slice(0, index).some(({ role }) => role === 'verb'),
      wordsSkipped: isVerbFinal ? 0 : Math.min(index, 20) / 10,
    };
  });
}

/** The traits of a word inside a phrase. `prompt` is all that was typed, in lower case. */
export function wordTraits(word: Word, prompt: string): Traits {
  if (/article|function/.test(word.role)) return { pronoun: /^(?:it|them|i|you|we|me)$/.test(word.key) };
  if (word.role !== 'content' && !/^(?:error|bug|issue)/.test(word.key)) return { [`${word.role}Word`]: true };
  // One Han character is often half of a word that the segmenter does not know.
  if (!isSpecific(word) || (word.isUnspacedScript && word.text.length === 1)) return { genericWord: true };
  const recurs = prompt.indexOf(word.key) !== prompt.lastIndexOf(word.key);
  return { specificWord: true, recurringWord: recurs && (word.isUnspacedScript || word.key.length > 3) };
}

/** The traits of ending a phrase after this word, if it can end there. */
export function endTraits(words: Word[], end: number, { grammar, isEnglish }: Language): Traits | undefined {
  const [previous, word, next] = [words[end - 1], words[end] as Word, words[end + 1]];
  // A phrase that ends in "and review" lacks the verb's object. A pair such as "build and deploy" is complete.
  const isLoneVerb = /verb|vague/.test(word.role) && previous?.key === 'and' && words[end - 2]?.role !== word.role;
  if (next === undefined || word.pause !== '') {
    const closingVerb = word.role === 'verb' && (grammar.isVerbFinal ?? (!isEnglish && !word.isUnspacedScript));
    return { endsClause: true, closingVerb, lacksObject: isLoneVerb, endsBroken: /break|joiner/.test(word.role) };
  }
  if (isGrammar(word)) return undefined;
  // Japanese puts "not" at the end of the verb, so a phrase that ends before it says the opposite.
  const rest = word.isUnspacedScript ? words.slice(end + 1, end + 5).map(({ text }) => text) : [];
  const dropsNegation = /^[さしでれらかわきまて]{0,4}(?:い?ない|ません)/.test(rest.join(''));
  const splitsPair = CONJUNCTION.test(next.key) && words[end + 2]?.role === 'content';
  return {
    endsBroken: next.continuesQuote || dropsNegation || (rest.length > 0 && !word.text[1] && !isGrammar(next)),
    endsBeforeClause: next.role === 'break',
    endsBeforeTightLink: splitsPair || /^(?:of|de|than|の|的)$/.test(next.key),
    endsBeforePredicate: next.role === 'function' || next.role === 'article',
    endsInsideName: !isGrammar(next),
    lacksObject:
      isLoneVerb ||
      (/^(?:i|we|you|and)$/.test(previous?.key ?? '') && /article|function/.test(next.role)) ||
      (next.key === 'to' && /^(?:appear|seem|tr[yi]|need|want|way|abilit|possib|option|logic)/.test(word.key)) ||
      // A participle after a noun opens a clause, as in "the word written after the hash".
      (isEnglish && /[a-z]{3}ed$|^(?:written|done|made|given|shown)$/.test(word.key) && previous?.role === 'content') ||
      (word.role === 'verb' && !word.isUnspacedScript) ||
      (previous?.key === 'to' && (word.role === 'vague' || next.role === 'article' || next.key === 'that')),
  };
}

/** In "steps 1, 2 and 3" the comma does not end the clause. */
export function endsClause(words: Word[], index: number): boolean {
  const [word, next, after] = [words[index] as Word, words[index + 1], words[index + 2]];
  if (word.pause === '' || (word.pause === '、' && word.role === 'content')) return false;
  return next?.role !== word.role || !(/^\d/.test(next.text) || next.pause || CONJUNCTION.test(after?.key ?? ''));
}
