import type { Language } from './languages/detect.ts';
import type { Traits } from './weights.ts';
import { cueOf, isGrammar, isSpecific, type Word } from './words.ts';

const CONJUNCTION = /^(?:and|or|y|e|et|und|и|和|与)$/;
const NEGATION = /^(?:not|never|no|cannot|[a-z]+n't|dont|cant|unable|instead|without)$/;
const QUESTION_WORD = /^(?:how|why|what|who|which|where|is|are|does|warum|wie|pourquoi|cómo|почему|как|为什么|왜)$/;
/** Verbs for getting to know the code, which often come before the real request. */
const SURVEY = /^(?:read|review|check|look|scan|analy[sz]e|examine|study|understand|explore|see|go|gain)$/;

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
    const takesObject = word.kind === 'plain' && !word.pause && next?.role === 'article';
    const followsWish = isLed && word.kind === 'plain' && /^(?:to|you|let'?s)$/.test(before?.key ?? '');
    const negatesVerb = isClause && isNegated && next?.role === 'verb';
    // A verb can stand after "to" or "and", and after an opening such as "in the navbar" that lacks its comma.
    const fitsVerb = isGrammar(before ?? word) ? /^(?:to|and)$/.test(before?.key ?? '') : words[0]?.role === 'joiner';
    const isVerb =
      (word.role === 'verb' || negatesVerb || followsWish || (isClause && takesObject)) &&
      previous === before &&
      (isClause || !language.isEnglish || fitsVerb || next?.role === 'article');
    // A phrase cannot start after a preposition that changed the noun's ending, or after the "does" of a question.
    const isBound = (hasCases && before?.role === 'joiner') || /^(?:does|did)$/.test(before?.key ?? '');
    const followsGap = before?.role === 'joiner' || previous !== before || (isVerbFinal && word.isSpaced);
    if (!(isClause || isVerb || (followsGap && !isGrammar(word) && !isBound))) return undefined;
    if (isGrammar(word) && before?.role === 'break' && !isLed) return undefined;
    if (isVerbFinal && !isClause && (word.role === 'verb' || before?.key === 'を')) return undefined;

    // In "when I try to save it crashes", "save" is no request.
    const isAttempt = /\b(?:when(?:ever)? (?:i|we) (?:try|go)|tried) to $/i.test(text.slice(0, word.index));
    const isSubordinate = before?.role === 'break' && before.key !== 'but';
    const splitsVerbs = before?.key === 'and' && words[index - 2]?.role === 'verb';
    return {
      opensMidClause: !isClause && !(isVerbFinal && word.isUnspacedScript),
      opensWithFragment: !isClause && !isVerbFinal && (isVerb ? splitsVerbs : index > 2),
      opensSubordinate: isVerb || isLed ? /^(?:that|which|who|will)$/.test(before?.key ?? '') : isSubordinate,
      opensWithVerb: isVerb && !isVerbFinal && !isAttempt,
      opensWithUnspacedVerb: isVerb && !isVerbFinal && word.isUnspacedScript,
      opensWithSurvey: isVerb && SURVEY.test(word.key),
      opensWithMeans: /^(?:use|using|run|keep|ensure|get|start)$/.test(word.key),
      opensWithGrammar: isGrammar(word) && !negatesVerb && !QUESTION_WORD.test(word.key),
      skipsRequest: words[0]?.role === 'verb' && !SURVEY.test(words[0].key) && words.slice(0, index).some(isSpecific),
      skipsVerb: !isVerb && !isVerbFinal && words.slice(0, index).some(({ role }) => role === 'verb'),
      opensWithThing: !isVerb && !isClause && !isVerbFinal,
      firstWord: cueOf(word),
    };
  });
}

/** The traits of ending a phrase after this word, if it can end there. */
export function endTraits(words: Word[], end: number, { grammar, isEnglish }: Language): Traits | undefined {
  const [previous, word, next] = [words[end - 1], words[end] as Word, words[end + 1]];
  // A phrase that ends in "and review" lacks the verb's object. A pair such as "build and deploy" is complete.
  const isLoneVerb = /verb|vague/.test(word.role) && previous?.key === 'and' && words[end - 2]?.role !== word.role;
  if (next === undefined || word.pause !== '') {
    const closingVerb = word.role === 'verb' && (grammar.isVerbFinal ?? (!isEnglish && !word.isUnspacedScript));
    const endsBroken = /break|joiner/.test(word.role) || (next !== undefined && !endsClause(words, end));
    return { endsClause: true, closingVerb, lacksObject: isLoneVerb, endsBroken };
  }
  if (isGrammar(word)) return undefined;
  // Japanese puts "not" at the end of the verb, so a phrase that ends before it says the opposite.
  const rest = word.isUnspacedScript ? words.slice(end + 1, end + 5).map(({ text }) => text) : [];
  const dropsNegation = /^[さしでれらかわきまて]{0,4}(?:い?ない|ません)/.test(rest.join(''));
  // In "build the list make it blue", the comma before "make" is missing.
  const isRunOn = next.role === 'verb' && /article|function/.test(words[end + 2]?.role ?? '');
  const splitsPair = CONJUNCTION.test(next.key) && words[end + 2]?.role === 'content';
  return {
    endsBroken: next.continuesQuote || dropsNegation || (rest.length > 0 && !word.text[1] && !isGrammar(next)),
    endsBeforeClause: next.role === 'break',
    endsBeforeTightLink: splitsPair || /^(?:of|de|than|の|的)$/.test(next.key),
    endsBeforePredicate: next.role === 'function' || next.role === 'article',
    endsBeforeVerb: isRunOn || (/^(?:and|to)$/.test(next.key) && words[end + 2]?.role === 'verb'),
    endsBefore: cueOf(next),
    endsInsideName: (word.kind === 'adjective' && previous?.role === 'joiner') || (!isGrammar(next) && !isRunOn),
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
