import { memoized } from '../../text/lazy.ts';
import FITTED from './weights.json' with { type: 'json' };

/** What is true of a word or a phrase, or by how much. A trait that holds texts has a weight for each text. */
export type Traits = Record<string, number | boolean | string | string[] | undefined>;
export type Weights = Record<string, number | Record<string, number>>;

/** `scripts/fit-draft.ts` fits these to real and invented prompts. */
export const WEIGHTS: Record<'line' | 'word' | 'phrase' | 'error', Weights> = FITTED;

export function weigh(weights: Weights, traits: Traits): number {
  let score = 0;
  for (const name in traits) {
    const [value, weight = 0] = [traits[name] ?? 0, weights[name]];
    if (typeof weight === 'number') score += weight * (Number(value) || 0);
    else for (const text of Array.isArray(value) ? value : [String(value)]) score += Number(weight[text]) || 0;
  }
  return score;
}

/** The score of each option. Options share sets of traits, so each set is weighed once. */
export function scoresOf(weights: Weights, options: { traits: Traits[] }[]): number[] {
  const scoreOf = memoized((traits: Traits) => weigh(weights, traits));
  return options.map(({ traits }) => traits.reduce((sum, each) => sum + scoreOf(each), 0));
}
