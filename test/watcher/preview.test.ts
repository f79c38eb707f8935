import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redact } from '../../src/secrets/redact.ts';
import { styledRows, textOf } from '../../src/watcher/panes/preview.ts';

test.each([
  ['1;31', { bold: true, text: 1 }],
  ['94;103', { text: 12, background: 11 }],
  ['38;5;208;48;2;0;16;255;3', { text: 208, background: '#0010ff', italic: true }],
  ['38:2::1:2:3;48:5:7', { text: '#010203', background: 7 }],
  ['4:3;58;5;1', { underline: true }],
  ['1;2;4;7;31;41;22;4:0;27;39;49', {}],
  ['1;31;;5', {}],
])('the codes %s make the pen %j', (codes, pen) => {
  expect(styledRows(`\x1b[${codes}ma\nb\x1b[0mc\n\n`)).toEqual([
    [['a', pen]],
    [
      ['b', pen],
      ['c', {}],
    ],
  ]);
});

test('links, titles and cursor moves are left out', () => {
  const capture = '\x1b]8;;http://example.test\x1b\\link\x1b]8;;\x1b\\ \x1b]2;title\x07\x1b[2J\x1b(B\x0eend\u202e';
  expect(styledRows(capture)).toEqual([[['link end', {}]]]);
});

test('a secret is redacted wherever the colour changes', () => {
  const screen = `$ deploy --token ghp_${'a1B2'.repeat(9)} now\npassword: hunter2hunter2\ndone`;
  expect(redact(screen)).not.toMatch(/a1B2|hunter/);
  fc.assert(
    fc.property(fc.array(fc.nat(screen.length)), (places) => {
      const capture = [...screen].map((letter, at) => (places.includes(at) ? `\x1b[3${at % 8}m${letter}` : letter));
      expect(textOf(styledRows(capture.join('')))).toBe(redact(screen));
    }),
    { seed: 16 },
  );
});
