import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toPaneInfo } from '../../../src/multiplexers/wezterm/panes.ts';
import { joinWrappedRows, safeText } from '../../../src/multiplexers/wezterm/text.ts';

test('a title loses escape sequences and keeps punctuation', () => {
  expect(safeText('\x1b[31mFix\x1b[0m\r\n"$HOME" #{a} 日本語\ud83d')).toBe('Fix "$HOME" #{a} 日本語');
});

test('a safe title has no control character, survives UTF-8 and is final', () => {
  const unit = fc.constantFrom('a', ' ', '[', 'm', '\x1b', '\x9b', '\0', '\n', '\u202e', '\ud83d', '\ude00');
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const safe = safeText(text);
      expect(safe).not.toMatch(/\p{Cc}/u);
      expect(Buffer.from(safe).toString()).toBe(safe);
      expect(safeText(safe)).toBe(safe);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['a wrapped word', 'key=abcd\nefgh\nnext\n\n', 'key=abcdefgh\nnext'],
  ['a wrap at a space', 'Bearer: \nabc\n', 'Bearer: abc'],
  ['wide characters', '日本語日\n本\n', '日本語日本'],
  ['a full row above a token', `see this\nAKIA${'B'.repeat(16)}`, `see this\nAKIA${'B'.repeat(16)}`],
  ['padded rows', 'one     \ntwo     \n', 'one\ntwo'],
  ['a frame', '────────\n│ text │\n', '────────\n│ text │'],
])('rows of %s', (_, rows, text) => {
  expect(joinWrappedRows(rows, 8)).toBe(text);
});

test.each([
  ['file:///', '/'],
  ['file:///home/a%20b/%E6%97%A5/', '/home/a b/日'],
  ['file://laptop.local/home/a', '/home/a'],
  ['file:///100%', ''],
  ['', ''],
])('the folder of %j is %j', (cwd, folder) => {
  expect(toPaneInfo({ cwd, size: {} }).cwd).toBe(folder);
});
