import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { draftTitle } from '../../src/title/draft/index.ts';
import { retainPrompt } from '../../src/title/prompt/retain.ts';
import { saysSomething } from '../../src/title/prompt/says-something.ts';
import { formatName } from '../../src/title/window-name.ts';
import { tokens } from '../secrets/samples.ts';
import { EXAMPLES } from './draft-examples.ts';

const draft = (prompt) => draftTitle(retainPrompt(prompt));
const log = Array.from({ length: 2000 }, (_, row) => `cache miss for item ${row}`).join('\n');

describe.each(Object.entries(EXAMPLES))('%s', (_, cases) => {
  test.each(cases)('%j', (prompt, title) => expect(draft(prompt)).toBe(title));
});

test('finds the request beside a secret', () => {
  expect(draft(`my key is ${tokens.OpenAI}, set up the billing client`)).toBe('Set up the billing client');
});

test('a word such as "constructor" is not taken for a property of the weights', () => {
  expect(draft('Could you please simplify the constructor of the mailer? Thanks a lot.')).toBe(
    'Simplify constructor of mailer',
  );
});

describe('finds the request beside a long paste', () => {
  test.each([
    ['after a paste', `<pasted_content id="1">\n${log}\n</pasted_content>\nexplain why the cache misses`],
    ['after a paste with no wrapper', `${log}\n\nexplain why the cache misses`],
    ["on a paste's last line", `${log} explain why the cache misses`],
    [
      'between two pastes',
      `<pasted_content id="1">\n${log}\n</pasted_content>\nexplain why the cache misses\n<pasted_content id="2">\n${log}\n</pasted_content>`,
    ],
    ['between two fences', ['```', log, '```', 'explain why the cache misses', '```', log, '```'].join('\n')],
    ['between two pastes with no wrapper', `${log}\nexplain why the cache misses\n${log}`],
    ['before a paste', `explain why the cache misses\n${log}`],
  ])('%s', (_, prompt) => expect(draft(prompt)).toBe('Explain why the cache misses'));
});

// Unlike the examples above, these are not in the fit.
test.each([
  ['-- Detecting C compiler ABI info - done\nCMake Error at Find.cmake:23 (message):\n  Could NOT find ZLIB', /ZLIB/],
  ['go: downloading example.com/uuid v1.6.0\n# example.com/api/store\nstore/db.go:31:9: undefined: NewPool', /NewPool/],
  ['ugh\nLaunching lib/main.dart in debug mode...\nlib/home.dart:4:1: Error: Type Note not found.', /Note not found/],
  [
    'npm error Missing script: "serve"\nnpm error A complete log of this run can be found in: /tmp/a.log',
    /Missing script/,
  ],
  ['#1 [internal] load build definition\n#7 ERROR: process could not reach the registry\nthoughts?', /^[^#]*not reach/],
  ['Running 6 tests\nError: Timed out waiting for the dialog\n\nRetry flaky dialog tests twice', /^Retry flaky dialog/],
  ['Loading avatars is slow on the team page\nExpected: under a second\nActual: ten seconds', /^Loading avatars/],
  ['SHOP-412: search ignores accents\n\n10:00:00 INFO batch 7\n10:00:01 INFO done', /^SHOP-412.* accents/],
  ['10:00:00 INFO batch 7\n10:00:01 INFO done\n\nbug: search ignores accents', /ignores accents$/],
  ['Requirements:\n  Support CSV upload\n  Validate headers', /CSV upload/],
  ['.btn {\n  color: red;\n}\nwhy does this do nothing', /^(?!.*error)/],
  ["if (!user) {\n  throw new Error('User not found');\n}\nexplain this", /^Explain/],
  [
    '1/1\nNext.js 16.0.1\nRuntime TypeError\nCannot read properties of null\nCall Stack\nat run (a.js:1:2)',
    /Cannot read/,
  ],
])('tells what was typed from a paste, and its error from its banner: %j', (prompt, title) => {
  expect(draft(prompt)).toMatch(title);
});

test.each([
  'SHOP-410N: the checkout total ignores the discount code when the cart is large',
  'Please fix the rounding of the checkout total described in SHOP-410N before the release',
  'Fix the rounding of the checkout total. It is off by a cent. See https://github.com/acme/shop/issues/31N',
  'Fix the rounding of the checkout total on the payment page (#31N)',
  'Fix the rounding of the checkout total on the payment page, as in issue 31N',
  '请修复结账页面的金额计算问题，详情见SHOP-410N',
])('ten prompts like %j differ at 20 columns', (pattern) => {
  const names = Array.from({ length: 10 }, (_, digit) => {
    const title = draft(pattern.replace(/(?<=\d)N/, String(digit)));
    return formatName('{title}', { title, project: '', agent: '', branch: '', state: '' }, 20);
  });
  expect(new Set(names).size, names[0]).toBe(10);
});

test('there is a printable draft exactly when the prompt says something', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      ' ',
      '\n',
      '```',
      'please',
      'fix',
      'the',
      'hi',
      '@a.ts',
      '/',
      '(',
      ')',
      '"',
      ', ',
      '. ',
      '的',
      '修复',
      'して',
      '줘',
      'Error: ',
      'AB-12',
      'http://',
      '[…]',
      '[redacted]',
      'x'.repeat(90),
    ),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const property = fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
    const retained = retainPrompt(pieces.join(''));
    const title = draftTitle(retained);
    if (saysSomething(retained)) expect(title).toMatch(/^[^\p{Cc}\p{Bidi_Control}\p{Cs}]{1,80}$/u);
    else expect(title).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
