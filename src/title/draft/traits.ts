import type { Language } from './languages/detect.ts';
import type { Traits } from './weights.ts';
import { cueOf, isGrammar, isSpecific, type Word } from './words.ts';

const CONJUNCTION = /^(?:and|or|y|e|et|und|и|和|与)$/;
const NEGATION =
  /^(?:not|never|no|none|neither|cannot|[a-z]+n't|dont|cant|unable|instead|without|[不没沒][有要能会]?|无法|無法)$/;
const SUBJECT = /^(?:i|im|i'm|we|you|they|it|it's)$/;
const QUESTION_WORD = /^(?:how|why|what|who|which|where|is|are|does|warum|wie|pourquoi|cómo|почему|как|что|为什么|왜)$/;
/** Verbs for getting to know the code, which often come before the real request. */
const SURVEY = /^(?:read|review|check|look|scan|analy[sz]e|examine|study|understand|explore|see|go|gain)$/;

/** Skips opening words such as "could you" at offset `from`, and returns the offset after them. */
export function skipLeads(text: string, from: number, { lead }: Language): number {
  // The Turkish İ becomes two characters in lower case, which would shift every later offset.
  const rest = text.slice(from).replaceAll('İ', 'i').toLowerCase();
  return text.length - rest.replace(lead, '').length;
}

/** For each word, its traits as the start of a phrase. Only a clause's first word, a verb or a noun can be one. */
export function startTraits(text: string, words: Word[], language: Language): (Traits | undefined)[] {
  const { isVerbFinal = false, hasCases = false } = language.grammar;
  let [leadEnd, isNegated] = [-1, false];
  let before: Word | undefined;
  return words.map((word, index) => {
    const [previous, next] = [words[index - 1], words[index + 1]];
    if (previous?.role !== 'article' || /^(?:is|was|are)$/.test(word.key)) before = previous;
    const opensClause = !before || before.pause !== '' || before.role === 'break' || isRunOn(words, before);
    // A phrase that began between "not" and its verb, or at that verb, would say the opposite.
    const followsNegation: boolean = isNegated && !opensClause;
    isNegated =
      ((language.isEnglish || word.isUnspacedScript) && NEGATION.test(word.key)) ||
      (followsNegation && (isGrammar(word) || word.role === 'vague' || next?.key === 'to'));
    if (followsNegation || (language.isEnglish && word.key === 'but')) return undefined;
    const afterLeads =
      opensClause || word.role === 'function' || before?.key === 'and' ? skipLeads(text, word.index, language) : 0;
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
      (isLed || !SUBJECT.test(before?.key ?? '')) &&
      (isClause || !language.isEnglish || fitsVerb || next?.role === 'article');
    // A phrase cannot start after a preposition that changed the noun's ending, or after the "does" of a question.
    const isBound = (hasCases && before?.role === 'joiner') || /^(?:does|did|which|what|per)$/.test(before?.key ?? '');
    const followsGap = before?.role === 'joiner' || previous !== before || (isVerbFinal && word.isSpaced);
    if (!(isClause || isVerb || (followsGap && !isGrammar(word) && !isBound))) return undefined;
    if (isGrammar(word) && before?.role === 'break' && !isLed) return undefined;
    if (isVerbFinal && !isClause && (word.role === 'verb' || before?.key === 'を')) return undefined;

    // In "when I try to save it crashes", "save" is no request.
    const isAttempt = isVerb && /\b(?:when(?:ever)? (?:i|we) (?:try|go)|tried) to $/i.test(text.slice(0, word.index));
    const asks = QUESTION_WORD.test(word.key) && (opensClause || word.key !== 'is');
    const isSubordinate = before?.role === 'break' && before.key !== 'but';
    return {
      opensMidClause: !isClause && !(isVerbFinal && word.isUnspacedScript),
      opensWithThing: !isVerb && !isClause && !isVerbFinal,
      opensSubordinate: isVerb || isLed ? /^(?:that|which|who|will)$/.test(before?.key ?? '') : isSubordinate,
      opensWithVerb: isVerb && !isVerbFinal && !isAttempt,
      opensWithSurvey: isVerb && SURVEY.test(word.key),
      opensWithMeans: /^(?:use|using|run|keep|ensure|get|start)$/.test(word.key),
      opensWithGrammar: isGrammar(word) && !negatesVerb && !asks,
      skipsRequest: words[0]?.role === 'verb' && !SURVEY.test(words[0].key) && words.slice(0, index).some(isSpecific),
      opensAfter: cueOf(before),
    };
  });
}

/** The traits of ending a phrase after this word, if it can end there. */
export function endTraits(words: Word[], end: number): Traits | undefined {
  const [previous, word, next] = [words[end - 1], words[end] as Word, words[end + 1]];
  // A phrase that ends in "and review" lacks the verb's object. A pair such as "build and deploy" is complete.
  const isLoneVerb = /verb|vague/.test(word.role) && previous?.key === 'and' && words[end - 2]?.role !== 'verb';
  if (word.pause !== '' && isListed(words, end)) return { endsInList: true };
  if (next === undefined || word.pause !== '' || isRunOn(words, word)) {
    return { endsClause: true, endsBroken: /break|joiner/.test(word.role), lacksObject: isLoneVerb };
  }
  if (isGrammar(word) && !(/^(?:does|pas)$/.test(word.key) && /joiner|break/.test(next.role))) return undefined;
  // Japanese puts "not" at the end of the verb, so a phrase that ends before it says the opposite.
  const rest = word.isUnspacedScript ? words.slice(end + 1, end + 5).map(({ text }) => text) : [];
  const dropsNegation = /^[さしでれらかわきまて]{0,4}(?:い?ない|ません)/.test(rest.join(''));
  return {
    endsBroken: next.continuesQuote || dropsNegation || (rest.length > 0 && !word.text[1] && !isGrammar(next)),
    endsBefore: [next.role, cueOf(next), `${cueOf(next)} ${words[end + 2]?.role}`],
    endsBeforePredicate: next.role === 'function' || next.role === 'article',
    endsInsideName: (word.kind === 'adjective' && previous?.role === 'joiner') || !isGrammar(next),
    lacksObject:
      isLoneVerb ||
      (/^(?:i|we|you|and)$/.test(previous?.key ?? '') && /article|function/.test(next.role)) ||
      (next.key === 'to' && /^(?:appear|seem|tr[yi]|need|want|way|abilit|possib|option|logic)/.test(word.key)) ||
      (word.role === 'verb' && !word.isUnspacedScript) ||
      (previous?.key === 'to' && (word.role === 'vague' || next.role === 'article' || next.key === 'that')),
  };
}

/** The traits of the words between a start and an end. */
export function bodyTraits(words: Word[], start: Traits, end: Traits, crossesComma: boolean): Traits {
  const hasSecondClause = crossesComma || words.some(({ role }) => role === 'break');
  return {
    holds: words.map(({ root }) => root),
    verbs: words.filter(({ role }) => role === 'verb').length,
    pronouns: words.filter(({ key }) => SUBJECT.test(key)).length,
    subjects: Math.log1p(words.filter(isSpecific).length),
    wholeClause: !start.opensMidClause && !start.opensSubordinate && end.endsClause && !hasSecondClause,
    cutsSecondClause: hasSecondClause && !end.endsClause,
  };
}

/** In "fix the navbar it won't open" and "build the list make it blue", a clause ends with no comma. */
function isRunOn(words: Word[], word: Word): boolean {
  const index = words.indexOf(word);
  const [previous, next, after, rest] = [words[index - 1], words[index + 1], words[index + 2], words.slice(index + 3)];
  if (!previous || !next || !after || !/^(?:plain|s|identifier|number|vague)$/.test(word.kind)) return false;
  if (SUBJECT.test(next.key)) return /^(?:function|ing)$/.test(after.kind) || /^(?:want|says|shows)$/.test(after.key);
  if (/^(?:to|and|or)$/.test(previous.key) || /function|break/.test(previous.role)) return false;
  if (next.role === 'verb') return !next.pause && /^(?:an?|the|it|them|this|that)$/.test(after.key);
  const hasOwnVerb = !after.pause && rest.slice(0, 3).some(({ role }) => role === 'function');
  return next.key === 'the' && !/^(?:s|vague)$/.test(word.kind) && hasOwnVerb;
}

/** In "steps 1, 2 and 3" the comma does not end the clause. */
function isListed(words: Word[], index: number): boolean {
  const [word, next, rest] = [words[index] as Word, words[index + 1], words.slice(index + 1, index + 4)];
  if (word.isUnspacedScript) return word.pause === '、' && word.role === 'content';
  if (CONJUNCTION.test(next?.key ?? '')) return Boolean(words[index - 1]?.pause || words[index - 2]?.pause);
  const itemEnd = rest.find((each) => each.pause !== '' || isGrammar(each));
  const goesOn = Boolean(itemEnd?.pause) || CONJUNCTION.test(itemEnd?.key ?? '');
  return next?.role === word.role && (next.kind === 'number' || goesOn);
}
