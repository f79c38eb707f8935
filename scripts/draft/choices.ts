import { createHash } from 'node:crypto';
import { conceal } from '../../src/secrets/shown.ts';
import { MAX_WORDS, readTyped } from '../../src/title/draft/from-prompt.ts';
import { rateWords } from '../../src/title/draft/importance.ts';
import { readLines } from '../../src/title/draft/pasted-lines.ts';
import { bestPhrase, type Span } from '../../src/title/draft/phrase.ts';
import { spansIn, type Prose } from '../../src/title/draft/pick-sentence.ts';
import { weigh } from '../../src/title/draft/weights.ts';
import { isTerm, joinWords, splitWords, type Word } from '../../src/title/draft/words.ts';
import { retainPrompt } from '../../src/title/prompt/retain.ts';
import { stem } from '../../src/title/topic.ts';
import GRADES from './grades.json' with { type: 'json' };
import type { Option } from './regression.ts';

export interface Pair {
  prompt: string;
  title: string;
}

/** Word overlap rewards a heap of keywords, so a phrase that reads badly pays this much for each flaw. */
const FLAW_COSTS = {
  endsBroken: 0.3,
  endsInsideName: 0.2,
  endsInList: 0.2,
  endsBeforePredicate: 0.15,
  lacksObject: 0.15,
  cutsSecondClause: 0.1,
  crossesComma: 0.08,
  opensWithGrammar: 0.1,
  opensWithThing: 0.08,
  opensSubordinate: 0.08,
  extraWords: 0.12,
  pronouns: 0.03,
  skipsRequest: 0.06,
  afterRequest: 0.03,
};
/** What a phrase's model-labelled grade adds to its word overlap. */
const GRADE_REWARDS = { good: 0.8, weak: 0.2, bad: 0 };

const gradeRewards = new Map(
  (['good', 'weak', 'bad'] as const).flatMap((grade) =>
    GRADES[grade].split(' ').map((id) => [id, GRADE_REWARDS[grade]] as const),
  ),
);

/** Names a phrase of a prompt in `grades.json`, which holds no text of either. */
function gradeId(prompt: string, { words }: Span): string {
  const phrase = joinWords(words.filter(({ isDroppable }) => !isDroppable));
  return createHash('sha256').update(`${prompt}\n${phrase}`).digest('hex').slice(0, 8);
}

/** Whether the title should come from typed text. Beside a paste, only a grade shows that. */
export function isTyped({ prompt }: Pair): boolean {
  const { prose, hasPaste } = read(prompt);
  return !hasPaste || spansIn(prose, MAX_WORDS).some((span) => gradeRewards.has(gradeId(prompt, span)));
}

/** Each word of a prompt, rewarded by how much of it the title holds. */
export function wordOptions({ prompt, title }: Pair): Option[] {
  const { prose } = read(prompt);
  const wanted = termsOf(splitWords(title, prose.language));
  const options = [...rateWords(prose.parsed)].map(([word, traits]) => {
    const given = termsOf([word]);
    return { traits: [traits], reward: countShared(given, wanted) / given.size };
  });
  const rated = options.filter(({ reward }) => !Number.isNaN(reward));
  // A title that shares no word with its prompt came from a later turn or an attachment.
  return rated.some(({ reward }) => reward > 0) ? rated : [];
}

/** Each phrase of a prompt, rewarded by its word overlap with the title and by how well it reads. */
export function phraseOptions({ prompt, title }: Pair): Option[] {
  const { prose } = read(prompt);
  const wanted = termsOf(splitWords(title, prose.language));
  return spansIn(prose, MAX_WORDS).map((span) => {
    const given = termsOf(span.words);
    const overlap = (2 * countShared(given, wanted)) / (given.size + wanted.size || 1);
    const cost = span.traits.reduce((sum, each) => sum + weigh(FLAW_COSTS, each), 0);
    return { traits: span.traits, reward: overlap + (gradeRewards.get(gradeId(prompt, span)) ?? 0) - cost };
  });
}

/** Each phrase of a test's prompt, rewarded only if it gives the expected draft. Empty if none does. */
export function exampleOptions({ prompt, title }: Pair): Option[] {
  const { prose, attached } = read(prompt);
  const phrase = title.toLowerCase().replace(/ \(.*\)$/, '');
  const options = spansIn(prose, MAX_WORDS).map((span) => {
    const text = bestPhrase([span], MAX_WORDS)?.text ?? '';
    const drafts = [text, `fix ${text}`, `${text} in ${attached}`].map((draft) => draft.toLowerCase());
    return { traits: span.traits, reward: Number(drafts.includes(phrase)) };
  });
  return options.some(({ reward }) => reward > 0) ? options : [];
}

function read(prompt: string): { prose: Prose; attached: string; hasPaste: boolean } {
  const lines = readLines(conceal(retainPrompt(prompt)));
  return { ...readTyped(lines), hasPaste: lines.some(({ kind }) => kind !== 'prose') };
}

function termsOf(words: Word[]): Set<string> {
  return new Set(words.filter(isTerm).flatMap(({ key }) => key.split(/[-/]/).filter(Boolean).map(stem)));
}

function countShared(given: Set<string>, wanted: Set<string>): number {
  return [...given].filter((term) => wanted.has(term)).length;
}
