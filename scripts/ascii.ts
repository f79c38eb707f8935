import { tokenizer, tokTypes } from 'acorn';

const NOT_ASCII = /[\u0080-\uffff]/g;

/**
 * V8 keeps a program's text in memory, at twice the size unless it is all ASCII. An escape would show in a pattern's
 * `source`, so such a pattern is built from a string instead. The code must have no tagged templates.
 */
export function asAscii(code: string): string {
  if (code.search(NOT_ASCII) === -1) return code;
  let [rewritten, copied] = ['', 0];
  for (const { type, start, end } of tokenizer(code, { ecmaVersion: 'latest' })) {
    const literal = code.slice(start, end);
    if (type !== tokTypes.regexp || literal.search(NOT_ASCII) === -1) continue;
    const slash = literal.lastIndexOf('/');
    const [pattern, flags] = [literal.slice(1, slash), literal.slice(slash + 1)];
    rewritten += `${code.slice(copied, start)} RegExp(${JSON.stringify(pattern)},"${flags}")`;
    copied = end;
  }
  return (rewritten + code.slice(copied)).replace(NOT_ASCII, escape);
}

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
