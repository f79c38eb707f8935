import type { Traits, Weights } from '../../src/title/draft/weights.ts';

/** One thing to score, such as a word or a phrase, and how good it is from 0 to about 1. */
export interface Option {
  traits: Traits[];
  reward: number;
}

/** The options of one prompt. */
export interface Choice<Each = Option> {
  options: Each[];
  owner: string;
  importance: number;
  /** One of the tests' examples, which the weights must get right. */
  isExample?: boolean;
}

interface Anchor {
  rest: number;
  pull: number;
}

interface Vector {
  columns: number[];
  values: number[];
  reward: number;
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
  value: number;
}

/** A value such as a word gets a weight only if this many owners used it, so that no one's own terms are shipped. */
const FEWEST_OWNERS = 4;

/** `pull` is how hard a weight is drawn back to its prior, which is zero unless given. */
export function fit(choices: Choice[], stages: Stage[], pull: Pull, priors: Record<string, number> = {}): Weights {
  const columns = columnsOf(choices);
  const rows = choices.map((choice) => ({ ...choice, options: choice.options.map((each) => encode(each, columns)) }));
  const anchors = [...columns.keys()].map((key) => ({
    rest: priors[key] ?? 0,
    pull: key.includes('=') ? pull.value : key in priors ? (pull.prior ?? 0) : pull.plain,
  }));
  const weights = anchors.map(({ rest }) => rest);
  for (const stage of stages) climb(weights, rows, anchors, stage);

  const fitted: Weights = {};
  for (const [key, column] of [...columns].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const weight = Number(weights[column]?.toFixed(2));
    const [, name = key, value] = /^(\w+)=(.*)/.exec(key) ?? [];
    if (value === undefined) fitted[name] = weight;
    else if (Math.abs(weight) >= 0.03) fitted[name] = Object.assign(fitted[name] ?? {}, { [value]: weight });
  }
  return fitted;
}

function entriesOf({ traits }: Option): [key: string, amount: number][] {
  return traits
    .flatMap((each) => Object.entries(each))
    .filter(([, value]) => value || value === '')
    .map(([name, value]) => (typeof value === 'string' ? [`${name}=${value}`, 1] : [name, Number(value)]));
}

function columnsOf(choices: Choice[]): Map<string, number> {
  const owners = new Map<string, Set<string>>();
  for (const { options, owner } of choices) {
    for (const [key] of options.flatMap(entriesOf)) owners.set(key, (owners.get(key) ?? new Set()).add(owner));
  }
  const common = [...owners].filter(([key, { size }]) => size >= FEWEST_OWNERS || !key.includes('='));
  return new Map(common.map(([key], column) => [key, column]));
}

function encode(option: Option, columns: Map<string, number>): Vector {
  const known = entriesOf(option).filter(([key]) => columns.has(key));
  return {
    columns: known.map(([key]) => columns.get(key) ?? 0),
    values: known.map(([, amount]) => amount),
    reward: option.reward,
  };
}

/** Gradient ascent by Adam, with a step that shrinks to zero. */
function climb(weights: number[], rows: Choice<Vector>[], anchors: Anchor[], { slopes, rounds, step }: Stage): void {
  const moments = weights.map(() => ({ mean: 0, square: 0 }));
  for (let round = 1; round <= rounds; round++) {
    const gradient = anchors.map(({ rest, pull }, column) => pull * (rest - (weights[column] ?? 0)));
    for (const { options, importance, isExample = false } of rows) {
      const scores = options.map(({ columns, values }) =>
        columns.reduce((sum, column, at) => sum + (weights[column] ?? 0) * (values[at] ?? 0), 0),
      );
      const rewards = options.map(({ reward }) => reward);
      for (const [index, slope] of slopes(scores, rewards, isExample).entries()) {
        const { columns, values } = options[index] as Vector;
        columns.forEach((column, at) => {
          gradient[column] = (gradient[column] ?? 0) + importance * slope * (values[at] ?? 0);
        });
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
