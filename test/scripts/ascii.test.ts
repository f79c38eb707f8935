import { expect, test } from 'vitest';
import { asAscii } from '../../scripts/ascii.ts';

test.each([
  'return/^[✳·]\\s\\/é+/giu',
  'return [/😀/u.test("😀"), /[/é]/.source, /plain/.source]',
  'const é = 8, g = 2; return é /é/ g // ©',
  'return "/é/"',
])('%s means the same in ASCII', (code) => {
  const ascii = asAscii(code);
  expect(Buffer.byteLength(ascii)).toBe(ascii.length);
  expect(new Function(ascii)()).toEqual(new Function(code)());
});
