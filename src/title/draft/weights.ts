import FITTED from './weights.json' with { type: 'json' };

/** What is true of a word or a phrase, or by how much. A trait that holds texts has a weight for each text. */
export type Traits = Record<string, number | boolean | string | string[] | undefined>;
export type Weights = Record<string, number | Record<string, number>>;

/** `scripts/fit-draft.ts` fits these to real and invented prompts. */
export const WEIGHTS: { word: Weights; phrase: Weights } = FITTED;

export function weigh(weights: Weights, traits: Traits): number {
  let score = 0;
  for (const name in traits) {
    const [value, weight = 0] = [traits[name] ?? 0, weights[name]];
    if (typeof weight === 'number') score += weight * (Number(value) || 0);
    else if (Array.isArray(value)) for (const text of value) score += weigh(weights, { [name]: text });
    else if (Object.hasOwn(weight, String(value))) score += weight[String(value)] ?? 0;
  }
  return score;
}
