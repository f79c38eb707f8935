import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitLabels } from '../../src/text/labels.ts';
import { displayWidth } from '../../src/text/width.ts';

const at = (width: number, ...names: string[]) => fitLabels(names).map((fit) => fit(width));

test('a name loses fillers first, and then whole words from its end', () => {
  const forms = [30, 24, 20, 14, 8, 4].map((width) => at(width, 'Fix the login redirect loop')[0]);
  expect(forms).toEqual([
    'Fix the login redirect loop',
    'Fix login redirect loop',
    'login redirect loop',
    'login redirect',
    'login',
    'log…',
  ]);
});

test.each([
  [10, ['Login page styles', 'Login page redirect'], ['styles', 'redirect']],
  [6, ['Fix authentication', 'Fix authorization'], ['authe…', 'autho…']],
  [5, ['Fix authentication', 'Fix authorization'], ['…enti', '…oriz']],
  [5, ['SHOP-1231 totals', 'SHOP-1232 totals'], ['…1231', '…1232']],
  [6, ['Fix search', 'Add search'], ['Fix', 'Add']],
  [7, ['修复登录页面', '修复登录接口'], ['…录页面', '…录接口']],
])('at %i columns, %j keep what tells them apart', (width, names, labels) =>
  expect(at(width, ...names)).toEqual(labels),
);

test('a label never passes its width, and is never empty', () => {
  const word = fc.constantFrom(
    'the',
    'Fix',
    'login',
    'API',
    'SHOP-12',
    '登录页面',
    '👩‍💻',
    'a',
    'internationalisation',
    '-',
  );
  const name = fc.array(word, { minLength: 1, maxLength: 7 }).map((words) => words.join(' '));
  const property = fc.property(
    fc.array(name, { minLength: 1, maxLength: 8 }),
    fc.integer({ min: 3, max: 30 }),
    (names, width) => at(width, ...names).every((label) => label !== '' && displayWidth(label) <= width),
  );
  fc.assert(property, { seed: 20270101, numRuns: 1000 });
});
