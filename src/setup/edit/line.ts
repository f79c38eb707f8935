import { lineEnd } from '../../system/json-edit.ts';
import type { LineSite, SharedFormat } from './site.ts';

/** These files are in any encoding, so they are handled byte by byte. */
export function lineFormat({ line, program }: LineSite): SharedFormat {
  // Two shells may share one file, so the mark says whose line it is.
  const mark = `# added by alera-titles for ${program}`;
  const ourLines = new RegExp(String.raw`^([ \t]*)[^#\s].* ${mark}[ \t]*(\r?\n|$)`, 'gm');
  const bytes = Buffer.from(`${line} ${mark}`).toString('latin1');
  return {
    encoding: 'latin1',
    add(text) {
      if (text.search(ourLines) >= 0)
        return text.replace(ourLines, (_, indent: string, end: string) => indent + bytes + end);
      const end = program === 'tmux' ? endOfTmuxPart(text) : text.length;
      return withLine(text.slice(0, end), bytes, lineEnd(text)) + text.slice(end);
    },
    remove: (text) =>
      text.replace(ourLines, (_, indent: string, end: string, offset: number) =>
        // The user has wrapped it in a block, which a shell does not allow to be empty.
        program !== 'tmux' && /(\bthen|\belse|\bdo|\{)$/.test(text.slice(0, offset).trimEnd())
          ? `${indent}:${end}`
          : '',
      ),
    snippet: () => `${line} ${mark}\n`,
  };
}

/** Oh my tmux! also runs its config files as shell scripts, from the line `# EOF` on. */
export function endOfTmuxPart(text: string): number {
  const end = /^# : ?<< ?'?EOF/m.test(text) ? text.search(/^# EOF\s*$/m) : -1;
  return end < 0 ? text.length : end;
}

function withLine(text: string, line: string, end: string): string {
  const ended = /[^\n]$/.test(text) ? text + end : text;
  // A final backslash would join our line to the user's.
  return ended + (/\\\r?\n$/.test(ended) ? end : '') + line + end;
}
