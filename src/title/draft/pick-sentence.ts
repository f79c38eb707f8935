import { detectLanguage, type Language } from './languages/detect.ts';
import { bestPhrase, type Phrase } from './phrase.ts';
import { splitSentences } from './sentences.ts';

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

/** Keeps the first and last few items, as people put their request at the start or the end of a long prompt. */
export function bothEnds<T>(items: T[]): T[] {
  return items.length <= HEAD + TAIL ? items : [...items.slice(0, HEAD), ...items.slice(-TAIL)];
}

export function readProse(lines: string[]): Prose {
  const sentences = bothEnds(lines.flatMap(splitSentences));
  const sample = [...sentences.slice(0, 2), ...sentences.slice(2).slice(-1)].map((sentence) => sentence.slice(0, 200));
  return { sentences, language: detectLanguage(sample.join(' ')) };
}

/** The best phrase of all sentences. People mostly say what they want first, so a later one must be clearly better. */
export function pickPhrase({ sentences, language }: Prose, maxWords: number): Phrase | undefined {
  let best: { phrase: Phrase; score: number } | undefined;
  let position = 0;
  for (const sentence of sentences) {
    const phrase = bestPhrase(sentence, language, { maxWords });
    if (phrase === undefined) continue;
    const isAside = MANNER.test(sentence) || (PERSONA.test(sentence) && !phrase.isRequest);
    const isForeign = language.script?.test(sentence) === false;
    const penalty = (isAside ? 4 : 0) + (isForeign ? 2 : 0) + (phrase.specificWords === 0 ? 1 : 0);
    const score = phrase.score - 1.5 * Math.sqrt(position) - penalty;
    if (best === undefined || score > best.score) best = { phrase, score };
    position += isAside || phrase.specificWords === 0 ? 0.3 : 1;
  }
  return best?.phrase;
}
