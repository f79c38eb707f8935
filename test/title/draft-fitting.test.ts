import { expect, test } from 'vitest';
import { fit } from '../../scripts/draft/regression.ts';
import { weigh } from '../../src/title/draft/weights.ts';

const leastSquares = {
  slopes: (scores, rewards) => scores.map((score, at) => rewards[at] - score),
  rounds: 300,
  step: 0.2,
};
const choice = (owner, traits, reward) => ({ owner, importance: 1, options: [{ traits: [traits], reward }] });
const byFourOwners = (traits, reward) => ['a', 'b', 'c', 'd'].map((owner) => choice(owner, traits, reward));

test('the draft reads fitted weights as the fit meant them', () => {
  const choices = [...byFourOwners({ size: 2 }, 1), ...byFourOwners({ size: 1, word: 'login', isLong: true }, 2)];
  const weights = fit([...choices, ...byFourOwners({ isLong: true }, -1)], [leastSquares], { plain: 0, value: 0 });
  expect(weigh(weights, { size: 4 })).toBeCloseTo(2, 1);
  expect(weigh(weights, { word: 'login' })).toBeCloseTo(2.5, 1);
  expect(weigh(weights, { word: 'constructor', isLong: false, unknown: 3 })).toBe(0);
});

test('a word that few owners use gets no weight', () => {
  const ownTerm = Array.from({ length: 20 }, (_, index) => choice(`owner${index % 3}`, { word: 'acmecorp' }, 1));
  const weights = fit([...ownTerm, ...byFourOwners({ word: 'login' }, 1)], [leastSquares], { plain: 0, value: 0 });
  expect(weights).toEqual({ word: { login: 1 } });
});

test('a weight settles between its prior and the data', () => {
  const pull = { plain: 0, value: 0, prior: 4 };
  expect(fit(byFourOwners({ isLong: true }, 1), [leastSquares], pull, { isLong: -3 }).isLong).toBeCloseTo(-1, 1);
});

test('a trait that holds several texts adds up their weights', () => {
  const choices = [...byFourOwners({ holds: ['login'] }, 1), ...byFourOwners({ holds: ['login', 'page'] }, 3)];
  const weights = fit(choices, [leastSquares], { plain: 0, value: 0 });
  expect(weigh(weights, { holds: ['page', 'unknown'] })).toBeCloseTo(2, 1);
  expect(weigh(weights, { holds: ['page', 'login'] })).toBeCloseTo(3, 1);
});

test('a word that hardly helps is not worth the cost of a weight', () => {
  const choices = [...byFourOwners({ word: 'page' }, 0.4), ...byFourOwners({ word: 'login' }, 2)];
  expect(Object.keys(fit(choices, [leastSquares], { plain: 0, valueCost: 2 }).word)).toEqual(['login']);
});
