import { UserError } from '../../errors.ts';
import { codeOf, cutCommand } from './cut-command.ts';
import type { LineSite, Presence, SharedFormat } from './site.ts';

/** Start-up files come in any encoding, so they are read as Latin-1, which keeps every byte. */
export function lineFormat(site: LineSite): SharedFormat {
  const { parses } = site.syntax;
  return {
    encoding: 'latin1',
    add: (text) => addLine(text, site),
    remove: (text) => (text.includes('alera-titles') ? removeLine(text, site) : text),
    isSafeEdit: (before, after) => !parses || parses(after) || !parses(before),
    presence: (text) => presenceIn(text, site),
    snippet: () => `${site.line} ${markOf(site)}\n`,
  };
}

/** A command of ours that is there already keeps the layout that the user gave it, unless its path is out of date. */
function addLine(text: string, site: LineSite): string {
  const line = asBytes(site.line);
  if (presenceIn(text, site) !== 'missing') {
    return ourCommands(text, site)
      .filter((found) => !isCurrent(found, site))
      .reduceRight((rest, found) => rest.slice(0, found.index) + line + rest.slice(endOf(found)), text);
  }
  const at = site.syntax.insertAt?.(text) ?? text.length;
  // To a shell or tmux, a lone CR does not end a line.
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? '\n';
  let before = text.slice(0, at);
  if (before !== '' && !before.endsWith('\n')) before += lineEnd;
  // A final backslash would join our line to the user's.
  if (/\\\r?\n$/.test(before)) before += lineEnd;
  return `${before}${line} ${markOf(site)}${lineEnd}${text.slice(at)}`;
}

function removeLine(original: string, site: LineSite): string {
  const rewritten = rewrittenLine(original, site);
  if (rewritten) throw new UserError(`you have changed our command at line ${rewritten}; remove it by hand`);
  let text = withoutMarks(original, site);
  for (let found; (found = ourCommands(text, site)[0]);) {
    text = cutCommand(text, found.index, endOf(found), site.syntax);
  }
  return text;
}

function presenceIn(text: string, site: LineSite): Presence {
  const commands = ourCommands(text, site);
  if (commands.length === 0) return rewrittenLine(text, site) ? 'working' : 'missing';
  return commands.every((found) => isCurrent(found, site)) ? 'working' : 'outdated';
}

function ourCommands(text: string, { syntax }: LineSite): RegExpExecArray[] {
  return [...codeOf(text).matchAll(new RegExp(syntax.command, 'g'))];
}

function isCurrent(found: RegExpExecArray, site: LineSite): boolean {
  const plain = (path = ''): string => path.replace(/\$\{?HOME\}?/, '~').replace(/[\s"'\\]/g, '');
  return plain(found[1]) === plain(ourCommands(asBytes(site.line), site)[0]?.[1]);
}

/** The number of a line that has our mark, where the user has changed the command so much that it is now theirs. */
function rewrittenLine(text: string, site: LineSite): number | undefined {
  const code = codeOf(text);
  if (!code.includes('alera-titles') || ourCommands(text, site).length > 0) return undefined;
  const marked = [...text.matchAll(markedLines(site))].find(({ index, 1: before = '' }) =>
    code.slice(index, index + before.length).trim(),
  );
  return marked && text.slice(0, marked.index).split(/\r\n?|\n/).length;
}

/** Takes our comment off lines of code and off lines of its own. A line that the user has commented out stays whole. */
function withoutMarks(text: string, site: LineSite): string {
  const code = codeOf(text);
  return text.replace(markedLines(site), (line, before: string, after: string, offset: number) => {
    if (before.trim() === '' && after.trim() === '') return '';
    const isCode = code.slice(offset, offset + before.length).trim() !== '';
    // Words that the user has put after our mark must stay a comment.
    return isCode ? before + (/^\s*(#|$)/.test(after) ? after : ` #${after}`) : line;
  });
}

/** Matches each line with our mark. The groups are the text before the mark, and the text after it with the line end. */
function markedLines(site: LineSite): RegExp {
  return new RegExp(String.raw`^(.*?)[ \t]?${markOf(site)}\b(.*(?:\r\n?|\n)?)`, 'gm');
}

function markOf({ program }: LineSite): string {
  return `# added by alera-titles for ${program}`;
}

function endOf(found: RegExpExecArray): number {
  return found.index + found[0].length;
}

function asBytes(text: string): string {
  return Buffer.from(text).toString('latin1');
}
