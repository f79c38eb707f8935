// Fits src/title/draft/weights.json from zero; see docs/contributing/drafts.md.
// Usage: tsx scripts/fit-draft.ts [--cross-validate] FILE…
// Each line of a FILE is {prompt, title, source}; `source` is OWNER/REPOSITORY.
// --cross-validate writes no weights. It prints each prompt's draft, made with weights fitted to other owners only.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { packageRoot } from '../src/package.ts';
import { countEach } from '../src/text/count.ts';
import { draftTitle } from '../src/title/draft/index.ts';
import { WEIGHTS, type Weights } from '../src/title/draft/weights.ts';
import { retainPrompt } from '../src/title/prompt/retain.ts';
import { EXAMPLES } from '../test/title/draft-examples.ts';
import { exampleOptions, isTyped, phraseOptions, wordOptions, type Pair } from './draft/choices.ts';
import {
  causeOptions,
  labelBeside,
  labelExample,
  labelInvented,
  labelReal,
  labelTyped,
  lineOptions,
  withoutBanner,
  type Labelled,
} from './draft/pastes.ts';
import { fit, type Choice, type Option, type Slopes } from './draft/regression.ts';

interface Row extends Pair {
  owner: string;
}

const FOLDS = 6;
const EXAMPLE_IMPORTANCE = 9;
const EXAMPLE_WORD_IMPORTANCE = 0.5;
/** Invented prompts are tidier than real ones. With more say than this, they lower the score on real ones. */
const INVENTED_IMPORTANCE = { word: 0.1, phrase: 0.35 };
/** A phrase whose reward is this much lower should be chosen e times less often. */
const TEMPERATURE = 0.2;
const REWARD_SCALE = 4.5;
/** Reference titles borrow words from every sentence, so the data alone would let a preamble beat the request. */
const PRIORS = {
  inPreamble: -7,
  inScene: -2,
  inAside: -4,
  inPersona: -8,
  inFirstTask: 0.5,
  inEmptySentence: -3,
  skipsRequest: -1.5,
  opensWithVerb: 2.5,
};
const PASTE_PULL = { plain: 0.5, prior: 3, value: 1.5, valueCost: 0.5 };

const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: { 'cross-validate': { type: 'boolean' } },
});
if (files.length === 0) throw new Error('usage: tsx scripts/fit-draft.ts [--cross-validate] FILE…');
const rows = files.flatMap(linesOf).map(readRow);
const promptCounts = countEach(rows.map(({ owner }) => owner));
const invented = linesOf(join(packageRoot, 'scripts/draft/invented.txt')).map(readInvented);
const logs = linesOf(join(packageRoot, 'scripts/draft/invented-pastes.txt')).flatMap(withoutBanner).map(labelInvented);
const sample = invented.filter(({ prompt }, index) => index % 3 === 0 && !prompt.includes('\n'));
const inventedPastes = [...logs, ...sample.map(labelTyped)];
const notes = sample.map((pair, index) => labelBeside(pair, logs[index % logs.length] as Labelled, index));
const examples = Object.values(EXAMPLES)
  .flat()
  .map(([prompt, title]) => ({ prompt, title }));

/** Logistic regression: each word's chance should match its reward. */
const matchEach: Slopes = (scores, rewards) =>
  scores.map((score, at) => (rewards[at] ?? 0) - 1 / (1 + Math.exp(-score)));

/** Each phrase should be chosen as often as its reward deserves. This has one optimum, so it makes a safe start. */
const matchRanking: Slopes = (scores, rewards) => {
  const deserved = softmax(rewards.map((reward) => reward / TEMPERATURE));
  return softmax(scores).map((chance, at) => (deserved[at] ?? 0) - chance);
};

/** Raises the expected reward. An example counts by its logarithm, so it pulls harder the further it is from passing. */
const raiseReward: Slopes = (scores, rewards, isExample) => {
  const chances = softmax(scores);
  const expected = chances.reduce((sum, chance, at) => sum + chance * (rewards[at] ?? 0), 0);
  return chances.map(
    (chance, at) => chance * ((rewards[at] ?? 0) - expected) * (isExample ? 1 / expected : REWARD_SCALE),
  );
};

/** Raises the chance of a right option, where several may be right. */
const raiseLikelihood: Slopes = (scores, rewards) => raiseReward(scores, rewards, true);

if (values['cross-validate']) {
  console.log(crossValidate().join('\n'));
} else {
  fitWeights(rows);
  const tables = Object.entries(WEIGHTS).map(([name, weights]) => `  "${name}": ${format(weights)}`);
  const json = `{\n${tables.join(',\n')}\n}\n`;
  writeFileSync(join(packageRoot, 'src/title/draft/weights.json'), json);
  console.log(`Fitted the weights to ${rows.length} prompts.`);
}

function linesOf(file: string): string[] {
  return readFileSync(file, 'utf8').trim().split('\n');
}

function readRow(line: string): Row {
  const { prompt, title, source } = JSON.parse(line);
  const owner = String(source).split('/').at(-2);
  if (typeof prompt === 'string' && typeof title === 'string' && owner) return { prompt, title, owner };
  throw new Error(`A line lacks a prompt, a title or a source as OWNER/REPOSITORY: ${line.slice(0, 80)}`);
}

/** An invented prompt marks its title «so». It holds no one's own terms, so each counts as an owner. */
function readInvented(line: string, index: number): Row {
  const title = /«(.+)»/.exec(line)?.[1];
  if (title === undefined) throw new Error(`An invented prompt marks no title: ${line}`);
  return { prompt: line.replace(/[«»]/g, '').replaceAll('\\n', '\n'), title, owner: `invented ${index}` };
}

/** Sets the draft's weights in this process. The traits of each table depend on the weights of those before it. */
function fitWeights(pairs: Row[]): void {
  const pastes = (optionsOf: (paste: Labelled) => Option[], madeUp: Labelled[]): Choice[] => [
    ...pairs.flatMap((row) => {
      const paste = labelReal(row);
      return paste ? { options: optionsOf(paste), owner: row.owner, importance: 1 } : [];
    }),
    ...madeUp.map((paste, index) => ({ options: optionsOf(paste), owner: `invented ${index}`, importance: 1 })),
  ];
  // The lines of one prompt are much alike, so a long prompt counts for less than their number.
  const lines = pastes(lineOptions, [...inventedPastes, ...notes]).map((each) => ({
    ...each,
    importance: Math.min(1, Math.sqrt(6 / each.options.length)),
  }));
  WEIGHTS.line = fit(lines, [{ slopes: matchEach, rounds: 100, step: 0.25 }], PASTE_PULL);
  fitPhrases(pairs.filter(isTyped));
  const causes = [
    ...pastes(causeOptions, inventedPastes),
    ...examples.map((pair) => asExample(causeOptions(labelExample(pair)))),
  ];
  const stage = { slopes: raiseLikelihood, rounds: 100, step: 0.25 };
  WEIGHTS.error = fit(causes, [stage], PASTE_PULL);
}

function asExample(options: Option[]): Choice {
  return { options, owner: 'tests', importance: EXAMPLE_IMPORTANCE, isExample: true };
}

function fitPhrases(pairs: Row[]): void {
  const choices = (optionsOf: (pair: Pair) => Option[], inventedImportance: number): Choice[] => [
    ...pairs.map((row) => ({
      options: optionsOf(row),
      owner: row.owner,
      // A few owners wrote most of the prompts, and their habits must not count for everyone's.
      importance: Math.min(1, Math.sqrt(60 / (promptCounts.get(row.owner) ?? 1))),
    })),
    ...invented.map((row) => ({ options: optionsOf(row), owner: row.owner, importance: inventedImportance })),
  ];
  const words = [
    ...choices(wordOptions, INVENTED_IMPORTANCE.word),
    ...examples.map((pair) => ({ ...asExample(wordOptions(pair)), importance: EXAMPLE_WORD_IMPORTANCE })),
  ];
  WEIGHTS.word = fit(words, [{ slopes: matchEach, rounds: 80, step: 0.25 }], { plain: 3, value: 3, valueCost: 0.3 });

  const stages = [
    { slopes: matchRanking, rounds: 45, step: 0.25 },
    { slopes: raiseReward, rounds: 60, step: 0.12 },
  ];
  const phrases = [
    ...choices(phraseOptions, INVENTED_IMPORTANCE.phrase),
    ...examples.map(exampleOptions).map(asExample),
  ];
  WEIGHTS.phrase = fit(phrases, stages, { plain: 1, prior: 3, value: 3, valueCost: 0.6 }, PRIORS);
}

function crossValidate(): string[] {
  const folds = Array.from({ length: FOLDS }, () => ({ owners: new Set<string>(), size: 0 }));
  for (const [owner, count] of [...promptCounts].sort((a, b) => b[1] - a[1])) {
    const smallest = folds.reduce((best, fold) => (fold.size < best.size ? fold : best));
    smallest.owners.add(owner);
    smallest.size += count;
  }
  const drafts = rows.map(() => '');
  for (const { owners } of folds) {
    fitWeights(rows.filter(({ owner }) => !owners.has(owner)));
    for (const [index, { prompt, owner }] of rows.entries()) {
      if (owners.has(owner)) drafts[index] = draftTitle(retainPrompt(prompt)) ?? '';
    }
  }
  return drafts;
}

function softmax(scores: number[]): number[] {
  const odds = scores.map((score) => Math.exp(score));
  const total = odds.reduce((sum, each) => sum + each, 0);
  return odds.map((each) => each / total);
}

/** Plain weights fill their lines, and each table of values takes one. */
function format(weights: Weights): string {
  const entries = Object.entries(weights).map(([name, weight]) => `"${name}": ${JSON.stringify(weight)}`);
  const plain = entries.filter((entry) => !entry.endsWith('}')).join(', ');
  const lines = [...(plain.match(/\S.{0,114}(?=, |$)/g) ?? []), ...entries.filter((entry) => entry.endsWith('}'))];
  return `{\n${lines.map((line) => `    ${line.replace(/^, /, '')}`).join(',\n')}\n  }`;
}
