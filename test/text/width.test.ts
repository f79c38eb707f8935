import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { displayWidth } from '../../src/text/width.ts';

test.each([
  'plain',
  'café',
  'cafe\u0301',
  '修复登录',
  'ログイン',
  'ﾊﾟｽ',
  '로그인',
  '로그인'.normalize('NFD'),
  'ошибка',
  'می\u200cشود',
  'مُشكِلة',
  'שָׁלוֹם',
  'हिन्दी',
  'แก้บั๊ก',
  '🚀',
  '👩\u200d💻',
  '👍🏽',
  '🇩🇪',
  '❤\ufe0f',
  '1\ufe0f\u20e3',
  '✅ ● …',
])('the width of %s agrees with string-width', (text) => expect(displayWidth(text)).toBe(stringWidth(text)));

test('the width of every single character agrees with string-width', () => {
  const characters = Array.from({ length: 0xffff }, (_, code) => String.fromCharCode(code));
  expect(characters.filter((character) => displayWidth(character) !== stringWidth(character))).toEqual([]);
});
