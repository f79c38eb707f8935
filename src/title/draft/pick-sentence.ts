import { rateWords } from './importance.ts';
import { detectLanguage, type Language } from './languages/detect.ts';
import { COMPLAINT } from './looks.ts';
import { readSentence, spansOf, type Sentence, type Span } from './phrase.ts';
import { splitSentences } from './sentences.ts';
import { isSpecific, rootsIn, type Word } from './words.ts';

export interface Prose {
  sentences: string[];
  language: Language;
  parsed: Sentence[];
}

const [HEAD, TAIL] = [8, 4];

// These patterns match lower-case text, as the `i` flag makes them slower to compile.
/** Sentences on how the agent should behave, which say nothing of the task. */
const MANNER =
  /^(?:please )?(?:do not|don'?t|never|always|be |make sure|ask |let me know|keep it|think |if you|note\b|important\b)|\b(?:concise|explanation|any (?:\w+ )?questions|best practices)\b/;
const PERSONA =
  /^(?:you are|you're|act as|as an? |eres un|actúa como|tu es un|você é um|du bist ein|ты (?:опытный|senior|эксперт)|выступ\S+ в роли|あなたは|당신은|너는|你是|角色)|(?:工程|架构|优化|开发)[师師]$/;
/** Sentences that say what to read first, or how things stand, ahead of the request. */
const PREAMBLE =
  /^(?:please |first,? |can you )*(?:read|review|check|study|scan|(?:take a )?look|go through|get|gain|familiari[sz]e)\b(?! and ).*\b(?:first|before (?:any|you|we|do|start)\w*|context|docs|documentation|readme|codebase|instructions|understand|yourself|familiar|(?:whole|entire) (?:project|repo))\b|\b(?:gain|gather|find|rec[ei]+ve) context\b|(?<!not|n't|should|to|it|be) (?:look|work)s? (?:fine|good|great|well)(?: now)?$|^(?:(?:this|the|my|our) (?:\w+ )?(?:app|project|repo|tool|site|script) (?:is an?|was|can|has|uses|lets|started)|(?:i|we)(?:'ve| have| already| just| currently| now)+ (?!to|an? (?:bug|issue|problem))|(?:yesterday,? |earlier,? |so far,? )?(?:i|we) (?:[a-z]+(?<!e)ed|built|use) |(?:\w+ ){1,3}can already |(?:i'm|i am|we're|we are) (?:building|working|using)|this is (?:my|our|an?) |here(?:'s| is| are)|i (?:like|love) (?:the|it|how)|for context|before you|currently|(?:tengo|j'ai|ich habe|tenho) (?:un|ein|um)\w* (?!err|prob|fehl|bug)|у меня есть|我有一个)/;
const WISH =
  /\b(?:(?:i|we)(?:'d| would)?(?: \w+)? (?:want|need|like)|(?:can|could|would) (?:you|we)|please|help me|let'?s|your task|goal)\b/;
const TASK_HEADING = /^(?:\w+ )?(?:goal|task|problem|objective|focus)$/;
const POINTS_BACK = /\b(?:it|this(?! app| project| repo| site)|them|that|look|fix|help|check|investigate)\b/;

const namesSubject = (word: Word): boolean => isSpecific(word) && word.kind !== 'number';

/** Keeps the first and last few items, as people put their request at the start or the end of a long prompt. */
export function bothEnds<T>(items: T[]): T[] {
  return items.length <= HEAD + TAIL ? items : [...items.slice(0, HEAD), ...items.slice(-TAIL)];
}

export function readProse(lines: string[]): Prose {
  const sentences = bothEnds(lines.flatMap(splitSentences));
  const sample = [...sentences.slice(0, 2), ...sentences.slice(2).slice(-1)].map((sentence) => sentence.slice(0, 200));
  const language = detectLanguage(sample.join(' '));
  const parsed = readSentences(sentences, language);
  rateWords(parsed);
  return { sentences, language, parsed };
}

/** Splits each sentence into words, and notes what part the sentence plays in the prompt. */
function readSentences(sentences: string[], language: Language): Sentence[] {
  // A lone sentence has no rival, which spares a short prompt the time to compile these patterns.
  const matches = (pattern: RegExp, text: string): boolean => sentences.length > 1 && pattern.test(text);
  const read = sentences.map((text) => ({ text: text.toLowerCase(), ...readSentence(text, language) }));
  const crowding = Math.log(Math.max(1, read.length - 2));
  const rest = read.slice(1).flatMap(({ words }) => words);
  const restIsVague = rest.some(({ role }) => role === 'vague') && !rest.some(namesSubject);
  let [position, afterRequest] = [0, false];
  return read.map(({ text, words, starts, asks }, index) => {
    const [inPreamble, inAside, inPersona] = [PREAMBLE, MANNER, PERSONA].map((pattern) => matches(pattern, text));
    const inEmptySentence = !words.some(namesSubject);
    const [next, inFault] = [read[index + 1], matches(COMPLAINT, text)];
    const inWish = matches(WISH, text) || matches(TASK_HEADING, read[index - 1]?.text ?? '');
    // A plain statement ahead of a request only sets the scene, unless the request relies on it for its subject.
    const precedesRequest = index === 0 && next?.asks && !restIsVague && !POINTS_BACK.test(next.text);
    const inScene = precedesRequest && !asks && !inWish && !inFault;
    const idle = { inPreamble, inAside, inPersona, inEmptySentence, inScene };
    const [isIdle, later, said] = [Object.values(idle).includes(true), Math.sqrt(position), rootsIn(text)];
    const place = { afterRequest, laterSentence: later, inFirstTask: position < 1 && !isIdle };
    // People mostly say what they want first, but a sentence that names no task hardly counts as the first.
    position += isIdle ? 0.2 : 1;
    afterRequest ||= asks && !isIdle;
    const wording = { sentenceHas: [...new Set(said)], sentenceOpens: [said[0] ?? '', said.slice(0, 2).join(' ')] };
    const lateness = { laterInLongPrompt: later * crowding, laterUnlessEnglish: !language.isEnglish && later };
    const rivalry = { ...wording, ...lateness, nextOpens: rootsIn(next?.text ?? '', 2) };
    const form = { inOtherScript: text.search(language.script ?? '') < 0, inFault, inWish: inWish && !isIdle };
    return { words, starts, isIdle, rivalry, traits: { ...idle, ...place, ...form } };
  });
}

export function spansIn({ parsed, language }: Prose, maxWords: number): Span[] {
  // A sentence this far behind a request cannot win.
  const near = parsed.filter(({ traits }) => !traits.afterRequest || Number(traits.laterSentence) < 1.75);
  return near.flatMap((each) => spansOf(each, language, maxWords));
}
