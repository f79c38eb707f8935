// Refits src/title/draft/weights.json, starting from the weights that it holds.
// Usage: tsx scripts/fit-draft.ts FILE…   Each line of a FILE is {prompt, title, source}; `source` is OWNER/REPOSITORY.
// A line may add `draft`, the phrase that reads best, which word overlap alone cannot tell.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../src/package.ts';
import { conceal } from '../src/secrets/shown.ts';
import { MAX_WORDS, phraseFromPrompt, readTyped } from '../src/title/draft/from-prompt.ts';
import type { Language } from '../src/title/draft/languages/detect.ts';
import { readLines } from '../src/title/draft/pasted-lines.ts';
import { bestPhrase, scoreOf, type Span } from '../src/title/draft/phrase.ts';
import { spansIn } from '../src/title/draft/pick-sentence.ts';
import WEIGHTS from '../src/title/draft/weights.json' with { type: 'json' };
import { isGrammar, splitWords, type Word } from '../src/title/draft/words.ts';
import { retainPrompt } from '../src/title/prompt/retain.ts';
import { stem } from '../src/title/topic.ts';
import { EXAMPLES } from '../test/title/draft-examples.ts';

type Name = keyof typeof WEIGHTS;

/** The spans of one prompt, each with its traits as numbers and what choosing it is worth. */
interface Choice {
  options: { values: number[]; reward: number }[];
  importance: number;
}

const NAMES = Object.keys(WEIGHTS) as Name[];
const SPANS_PER_PROMPT = 40;
const ROUNDS = 150;
const STEP = 0.05;
/** How hard each weight is pulled back to where it began, so that a rare trait does not follow a few prompts. */
const PULL = 0.5;
const EXAMPLE_IMPORTANCE = 1.5;
const LABEL_IMPORTANCE = 0.4;
/** Word overlap rewards a heap of keywords, so a span that reads badly pays this much for each flaw. */
const FLAW_COSTS: Partial<Record<Name, number>> = {
  endsBroken: 0.3,
  endsInsideName: 0.2,
  endsBeforePredicate: 0.15,
  lacksObject: 0.15,
  cutsSecondClause: 0.1,
  crossesComma: 0.08,
  opensWithGrammar: 0.1,
  opensWithFragment: 0.08,
  oneWord: 0.15,
  extraWords: 0.08,
  noSubject: 0.1,
  pronoun: 0.03,
  opensSubordinate: 0.08,
  skipsRequest: 0.05,
  afterRequest: 0.05,
};

const files = process.argv.slice(2);
if (files.length === 0) throw new Error('usage: tsx scripts/fit-draft.ts FILE…');
const rows = files.flatMap((file) => readFileSync(file, 'utf8').trim().split('\n'));
const pairs = rows.map((row): { prompt: string; title: string; source: string; draft?: string } => JSON.parse(row));
const owners = pairs.map(({ source }) => source.split('/').at(-2));

const real = pairs.flatMap(({ prompt, title }, index) => {
  // A few owners wrote most of the prompts, and their habits must not count for everyone's.
  const importance = Math.min(1, Math.sqrt(30 / owners.filter((owner) => owner === owners[index]).length));
  return realChoice(prompt, title, importance) ?? [];
});
const examples = [
  ...Object.values(EXAMPLES)
    .flat()
    .map(([prompt, draft]) => exampleChoice(prompt, draft, EXAMPLE_IMPORTANCE)),
  ...pairs.map(({ prompt, draft }) => (draft ? exampleChoice(prompt, draft, LABEL_IMPORTANCE) : undefined)),
].filter((choice) => choice !== undefined);
const fitted = fit().map((weight, index) => [NAMES[index], Number(weight.toFixed(2))]);
writeFileSync(
  join(packageRoot, 'src/title/draft/weights.json'),
  `${JSON.stringify(Object.fromEntries(fitted), null, 2)}\n`,
);
console.log(`Fitted ${NAMES.length} weights to ${real.length} prompts and ${examples.length} examples.`);

/** Undefined where the draft does not come from the typed text, as with a pasted error. */
function realChoice(prompt: string, title: string, importance: number): Choice | undefined {
  const { retained, language, spans } = read(prompt);
  if (!phraseFromPrompt(retained)?.toLowerCase().includes(textOf(spans))) return undefined;
  const wanted = termsOf(splitWords(title, language));
  const likeliest = spans.map((span) => ({ span, score: scoreOf(span) })).sort((a, b) => b.score - a.score);
  const options = likeliest.slice(0, SPANS_PER_PROMPT).map(({ span }) => {
    const [values, given] = [valuesOf(span), termsOf(span.words)];
    const overlap = (2 * [...given].filter((term) => wanted.has(term)).length) / (given.size + wanted.size || 1);
    const cost = dot(
      values,
      NAMES.map((name) => FLAW_COSTS[name] ?? 0),
    );
    return { values, reward: overlap - cost };
  });
  return { options, importance };
}

function exampleChoice(prompt: string, draft: string, importance: number): Choice | undefined {
  const isWanted = (span: Span): boolean => [textOf([span]), `fix ${textOf([span])}`].includes(draft.toLowerCase());
  const options = read(prompt).spans.map((span) => ({ values: valuesOf(span), reward: Number(isWanted(span)) }));
  return options.some(({ reward }) => reward > 0) ? { options, importance } : undefined;
}

function read(prompt: string): { retained: string; language: Language; spans: Span[] } {
  const retained = conceal(retainPrompt(prompt));
  const { prose } = readTyped(readLines(retained));
  return { retained, language: prose.language, spans: spansIn(prose, MAX_WORDS) };
}

function textOf(spans: Span[]): string {
  return bestPhrase(spans, MAX_WORDS)?.text.toLowerCase() ?? '';
}

function termsOf(words: Word[]): Set<string> {
  return new Set(words.filter((word) => !isGrammar(word)).flatMap(({ key }) => key.split(/[-/]/).map(stem)));
}

function valuesOf({ traits }: Span): number[] {
  return NAMES.map((name) => traits.reduce((sum, each) => sum + Number(each[name] ?? 0), 0));
}

/** Climbs the expected reward, where a span is chosen with a chance that grows with its score. */
function fit(): number[] {
  const state = Object.values(WEIGHTS).map((start) => ({ start, weight: start, scale: 0 }));
  for (let round = 0; round < ROUNDS; round++) {
    const weights = state.map(({ weight }) => weight);
    const slopes = state.map(({ start, weight }) => PULL * (start - weight));
    for (const choice of real) addSlopes(slopes, weights, choice, false);
    for (const choice of examples) addSlopes(slopes, weights, choice, true);
    for (const [index, each] of state.entries()) {
      const slope = slopes[index] ?? 0;
      each.scale = 0.9 * each.scale + 0.1 * slope ** 2;
      each.weight += (STEP * (1 - round / ROUNDS) * slope) / Math.sqrt(each.scale + 1e-6);
    }
  }
  return state.map(({ weight }) => weight);
}

/** An example counts by the logarithm of its chance, so the further it is from passing, the harder it pulls. */
function addSlopes(slopes: number[], weights: number[], { options, importance }: Choice, isExample: boolean): void {
  const rated = options.map(({ values, reward }) => ({ values, reward, odds: Math.exp(dot(values, weights)) }));
  const total = rated.reduce((sum, { odds }) => sum + odds, 0);
  const expected = rated.reduce((sum, { reward, odds }) => sum + (reward * odds) / total, 0);
  for (const { values, reward, odds } of rated) {
    const pull = (importance * (odds / total) * (reward - expected)) / (isExample ? expected : 1);
    values.forEach((value, at) => (slopes[at] = (slopes[at] ?? 0) + pull * value));
  }
}

function dot(values: number[], weights: number[]): number {
  return values.reduce((sum, value, at) => sum + value * (weights[at] ?? 0), 0);
}
