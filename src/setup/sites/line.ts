import { lineEnd } from './json-text.ts';
import type { LineSite, SharedFormat } from './types.ts';

const MARK = '# added by alera-titles';
const OUR_LINE = new RegExp(String.raw`^([ \t]*)[^#\s].* ${MARK}[ \t]*(\r?\n|$)`, 'gm');

/** These files are in any encoding, so they are handled byte by byte. */
export function lineFormat({ line }: LineSite): SharedFormat {
  const marked = `${line} ${MARK}`;
  const bytes = Buffer.from(marked).toString('latin1');
  return {
    encoding: 'latin1',
    add(text) {
      const updated = text.replace(OUR_LINE, (_, indent: string, end: string) => indent + bytes + end);
      if (text.search(OUR_LINE) >= 0) return updated;
      const ended = /[^\n]$/.test(text) ? text + lineEnd(text) : text;
      // A final backslash would join our line to the user's.
      return ended + (/\\\r?\n$/.test(ended) ? lineEnd(text) : '') + bytes + lineEnd(text);
    },
    remove: (text) => text.replace(OUR_LINE, ''),
    snippet: () => `${marked}\n`,
  };
}
