import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { age } from '../../src/text/age.ts';
import { plain } from '../../src/text/plain.ts';
import { fit, wrap } from '../../src/ui/text.ts';

const pieces = fc.constantFrom(
  'a',
  ' ',
  '商',
  '👩‍💻',
  '❤️',
  'e\u0301',
  '\x1b[31m',
  '\x1b',
  '\n',
  '\t',
  '\u202e',
  '─',
  '🇳🇱',
);
const texts = fc.array(pieces, { maxLength: 40 }).map((parts) => parts.join(''));

test('fit gives exactly the width, with no control character', () => {
  fc.assert(
    fc.property(texts, fc.nat(30), (text, width) => {
      expect(stringWidth(fit(text, width))).toBe(width);
      expect(fit(text, width)).not.toMatch(/[\p{Cc}\u202e]/u);
    }),
    { seed: 4 },
  );
});

test('wrap stays inside the width and, given enough lines, loses nothing but spaces', () => {
  fc.assert(
    fc.property(texts, fc.integer({ min: 2, max: 30 }), (text, width) => {
      const lines = wrap(text, width, 200);
      expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
      expect(lines.join('').replaceAll(' ', '')).toBe(plain(text).replaceAll(' ', ''));
    }),
    { seed: 4 },
  );
});

test('ages fit three columns', () => {
  const minutes = [-5, 0.9, 1, 59, 60, 1439, 1440, 1e7];
  expect(minutes.map((count) => age(count * 60_000, 99))).toEqual([
    'now',
    'now',
    '1m',
    '59m',
    '1h',
    '23h',
    '1d',
    '99d',
  ]);
});
