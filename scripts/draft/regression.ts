import { memoized } from '../../src/text/lazy.ts';
import type { Traits, Weights } from '../../src/title/draft/weights.ts';

/** One thing to score, such as a word or a phrase, and how good it is from 0 to about 1. */
export interface Option {
  traits: Traits[];
  reward: number;
}

/** The options of one prompt. */
export interface Choice {
  options: Option[];
  owner: string;
  importance: number;
  /** One of the tests' examples, which the weights must get right. */
  isExample?: boolean;
}

interface Anchor {
  rest: number;
  pull: number;
  cost: number;
}

/** One set of traits as numbers. Many options share it, so it is scored once a round. */
interface Vector {
  columns: number[];
  values: number[];
  score: number;
  slope: number;
}

interface Row extends Omit<Choice, 'options'> {
  vectors: Vector[];
  options: Vector[][];
  rewards: number[];
}

/** For each option of a choice, how much a rise in its score would help, given all their scores. */
export type Slopes = (scores: number[], rewards: number[], isExample: boolean) => number[];

export interface Stage {
  slopes: Slopes;
  rounds: number;
  step: number;
}

interface Pull {
  plain: number;
  /** For a weight that has a prior. */
  prior?: number;
  /** For the weight of one value of a trait, such as one word. */
  value?: number;
  /** A steady pull on such a weight, which holds it at zero unless the data pulls harder. */
  valueCost?: number;
}

/** A value such as a word gets a weight only if this many owners used it, so that no one's own terms are shipped. */
const FEWEST_OWNERS = 4;
/** A value's weight below this hardly changes a draft, and each one takes time to load. */
const SMALLEST_WEIGHT = 0.15;

/** `pull` is how hard a weight is drawn back to its prior, which is zero unless given. */
export function fit(choices: Choice[], stages: Stage[], pull: Pull, priors: Record<string, number> = {}): Weights {
  const columns = columnsOf(choices);
  const rows = choices.map((choice) => encode(choice, columns));
  const anchors = [...columns.keys()].map((key) => ({
    rest: priors[key] ?? 0,
    pull: (key.includes('=') ? pull.value : key in priors ? pull.prior : pull.plain) ?? 0,
    cost: key.includes('=') ? (pull.valueCost ?? 0) : 0,
  }));
  const weights = anchors.map(({ rest }) => rest);
  for (const stage of stages) climb(weights, rows, anchors, stage);

  const fitted: Weights = {};
  for (const [key, column] of [...columns].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const weight = Number(weights[column]?.toFixed(2));
    const [, name = key, value] = /^(\w+)=(.*)/.exec(key) ?? [];
    if (value === undefined) fitted[name] = weight;
    else if (Math.abs(weight) >= SMALLEST_WEIGHT) fitted[name] = Object.assign(fitted[name] ?? {}, { [value]: weight });
  }
  return fitted;
}

function distinctTraits({ options }: Choice): Traits[] {
  return [...new Set(options.flatMap(({ traits }) => traits))];
}

function entriesOf(traits: Traits): [key: string, amount: number][] {
  return Object.entries(traits)
    .flatMap(([name, values]) => [values].flat().map((value) => [name, value] as const))
    .filter(([, value]) => value || value === '')
    .map(([name, value]) => (typeof value === 'string' ? [`${name}=${value}`, 1] : [name, Number(value)]));
}

function columnsOf(choices: Choice[]): Map<string, number> {
  const owners = new Map<string, Set<string>>();
  for (const choice of choices) {
    for (const [key] of distinctTraits(choice).flatMap(entriesOf)) {
      owners.set(key, (owners.get(key) ?? new Set()).add(choice.owner));
    }
  }
  const common = [...owners].filter(([key, { size }]) => size >= FEWEST_OWNERS || !key.includes('='));
  return new Map(common.map(([key], column) => [key, column]));
}

function encode(choice: Choice, columns: Map<string, number>): Row {
  const vectorOf = memoized((traits: Traits): Vector => {
    const known = entriesOf(traits).filter(([key]) => columns.has(key));
    const values = known.map(([, amount]) => amount);
    return { columns: known.map(([key]) => columns.get(key) ?? 0), values, score: 0, slope: 0 };
  });
  return {
    ...choice,
    vectors: distinctTraits(choice).map(vectorOf),
    options: choice.options.map(({ traits }) => traits.map(vectorOf)),
    rewards: choice.options.map(({ reward }) => reward),
  };
}

/** Gradient ascent by Adam, with a step that shrinks to zero. */
function climb(weights: number[], rows: Row[], anchors: Anchor[], { slopes, rounds, step }: Stage): void {
  const moments = weights.map(() => ({ mean: 0, square: 0 }));
  for (let round = 1; round <= rounds; round++) {
    const gradient = anchors.map(({ rest, pull, cost }, column) => {
      const gap = rest - (weights[column] ?? 0);
      return pull * gap + cost * Math.sign(gap);
    });
    for (const { vectors, options, rewards, importance, isExample = false } of rows) {
      for (const vector of vectors) {
        const { columns, values } = vector;
        vector.score = columns.reduce((sum, column, at) => sum + (weights[column] ?? 0) * (values[at] ?? 0), 0);
        vector.slope = 0;
      }
      const scores = options.map((option) => option.reduce((sum, { score }) => sum + score, 0));
      slopes(scores, rewards, isExample).forEach((slope, index) => {
        for (const vector of options[index] ?? []) vector.slope += importance * slope;
      });
      for (const { columns, values, slope } of vectors) {
        columns.forEach((column, at) => (gradient[column] = (gradient[column] ?? 0) + slope * (values[at] ?? 0)));
      }
    }
    for (const [column, moment] of moments.entries()) {
      const slope = gradient[column] ?? 0;
      moment.mean = 0.8 * moment.mean + 0.2 * slope;
      moment.square = 0.95 * moment.square + 0.05 * slope ** 2;
      const direction = moment.mean / (1 - 0.8 ** round) / Math.sqrt(moment.square / (1 - 0.95 ** round) + 1e-8);
      weights[column] = (weights[column] ?? 0) + step * (1 - round / rounds) * direction;
    }
  }
}
