import { detectLanguage, type Language } from './languages/detect.ts';
import { spansOf, type Span } from './phrase.ts';
import { splitSentences } from './sentences.ts';
import { isSpecific } from './words.ts';

export interface Prose {
  sentences: string[];
  language: Language;
}

const HEAD = 8;
const TAIL = 4;

/** Sentences on how the agent should behave, which say nothing of the task. */
const MANNER =
  /^(?:please )?(?:do not|don't|never|always|be |make sure|ask |let me know|keep it|think |if you|note\b|important\b)|\b(?:concise|explanation|any (?:\w+ )?questions|best practices)\b/i;
const PERSONA =
  /^(?:you are|you're|act as|as an? |eres un|actúa como|tu es un|você é um|du bist ein|ты (?:опытный|senior|эксперт)|выступ\S+ в роли|あなたは|당신은|너는)/i;
/** Sentences that say what to read first, or how things stand, ahead of the request. */
const PREAMBLE =
  /^(?:please |first,? |can you )*(?:read|review|check|study|scan|(?:take a )?look|go through|get|gain|familiari[sz]e)\b.*\b(?:first|context|docs|documentation|readme|codebase|instructions|understand|yourself)\b|^(?:(?:this|the|my|our) (?:\w+ )?(?:app|project|repo|tool|site|script) (?:is an?|can|has|uses|lets)|(?:i|we)(?:'ve| have| already| just| currently| now)+ (?!to|an? (?:bug|issue|problem))|(?:i|we) [a-z]+ed |(?:i'm|i am|we're|we are) (?:building|working|using)|this is (?:my|our|an?) |here(?:'s| is| are)|for context|before you|currently)/i;
const WISH =
  /\b(?:(?:i|we)(?:'d| would)?(?: \w+)? (?:want|need|like)|(?:can|could|would) (?:you|we)|please|help me|let'?s|your task|goal)\b/i;

/** Keeps the first and last few items, as people put their request at the start or the end of a long prompt. */
export function bothEnds<T>(items: T[]): T[] {
  return items.length <= HEAD + TAIL ? items : [...items.slice(0, HEAD), ...items.slice(-TAIL)];
}

export function readProse(lines: string[]): Prose {
  const sentences = bothEnds(lines.flatMap(splitSentences));
  const sample = [...sentences.slice(0, 2), ...sentences.slice(2).slice(-1)].map((sentence) => sentence.slice(0, 200));
  return { sentences, language: detectLanguage(sample.join(' ')) };
}

/** The spans of all sentences, each with the traits of its sentence. */
export function spansIn({ sentences, language }: Prose, maxWords: number): Span[] {
  const prompt = sentences.join('\n').toLowerCase();
  // A lone sentence has no rival, which spares a short prompt the time to compile these patterns.
  const matches = (pattern: RegExp, sentence: string): boolean => sentences.length > 1 && pattern.test(sentence);
  let [position, afterRequest] = [0, false];
  return sentences.flatMap((sentence) => {
    // A sentence this far behind a request cannot win, so it is not read.
    if (afterRequest && position > 3) return [];
    const spans = spansOf(sentence, language, maxWords, prompt);
    const [isAside, isPreamble] = [
      matches(MANNER, sentence) || matches(PERSONA, sentence),
      matches(PREAMBLE, sentence),
    ];
    const isEmpty = !spans.some(({ words }) => words.some(isSpecific));
    const traits = {
      inEmptySentence: isEmpty,
      laterSentence: Math.sqrt(position),
      afterRequest,
      inAside: isAside,
      inPreamble: isPreamble,
      inWish: matches(WISH, sentence),
      inOtherScript: language.script?.test(sentence) === false,
    };
    // People mostly say what they want first, but a sentence that names no task hardly counts as the first.
    position += isAside || isPreamble || isEmpty ? 0.2 : 1;
    const asks = spans.some(({ traits: [at] }) => at?.opensWithVerb && !at.opensWithSurvey && !at.opensMidClause);
    afterRequest ||= !isAside && !isPreamble && !isEmpty && asks;
    for (const span of spans) span.traits.push(traits);
    return spans;
  });
}
