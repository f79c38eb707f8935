import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { firstBytes, lastBytes, oneLine, stripControls } from '../../src/text/plain.ts';

describe('stripControls', () => {
  test.each([
    ['colours', '\x1b[1;31mred\x1b[0m', 'red'],
    ['a title sequence and its payload', '\x1b]0;other\x07text', 'text'],
    ['a bidi override', 'a\u202eb\u2066c\u2069', 'abc'],
    ['a stray escape, bell and C1 control', 'a\x07b\x9c\0c\x1b', 'abc'],
    ['half of a surrogate pair', 'a\ud83db', 'ab'],
  ])('removes %s', (_, text, plain) => expect(stripControls(text)).toBe(plain));

  test('turns every line break into a newline', () => {
    expect(stripControls('a\r\nb\rc\u2028d\n')).toBe('a\nb\nc\nd\n');
  });

  test('keeps the joiners of Persian and emoji', () => {
    expect(stripControls('می\u200cشود 👩\u200d💻')).toBe('می\u200cشود 👩\u200d💻');
  });
});

describe('oneLine', () => {
  test('collapses whitespace', () => expect(oneLine(' a\n\tb \u00a0 c\td ')).toBe('a b c d'));
  test('stops at 80 characters', () => expect(oneLine('x'.repeat(200))).toBe('x'.repeat(80)));
  test('counts characters, not UTF-16 units', () => expect(oneLine('😀'.repeat(9), 5)).toBe('😀'.repeat(5)));

  test('never splits a grapheme', () => {
    expect(oneLine('ab👩\u200d💻', 4)).toBe('ab');
    expect(oneLine('abe\u0301', 3)).toBe('ab');
  });

  test('gives a printable line within the limit for any text', () => {
    const property = fc.property(fc.string({ unit: 'binary', maxLength: 60 }), fc.nat(30), (text, limit) => {
      const line = oneLine(text, limit);
      expect([...line].length).toBeLessThanOrEqual(limit);
      expect(line).not.toMatch(/[\p{Cc}\p{Bidi_Control}\p{Cs}]/u);
    });
    fc.assert(property, { seed: 1 });
  });
});

test('byte limits keep as many whole characters as fit', () => {
  const property = fc.property(fc.string({ unit: 'grapheme' }), fc.nat(30), (text, bytes) => {
    const [head, tail] = [firstBytes(text, bytes), lastBytes(text, bytes)];
    expect(text.startsWith(head) && text.endsWith(tail)).toBe(true);
    for (const part of [head, tail]) {
      expect(part).not.toMatch(/\p{Cs}/u);
      expect(Buffer.byteLength(part)).toBeLessThanOrEqual(bytes);
      expect(Buffer.byteLength(part)).toBeGreaterThanOrEqual(Math.min(bytes - 3, Buffer.byteLength(text)));
    }
  });
  fc.assert(property, { seed: 1 });
});
