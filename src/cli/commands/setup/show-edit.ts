import { structuredPatch } from 'diff';
import { redact } from '../../../secrets/redact.ts';
import type { Edit } from '../../../setup/edit/edit.ts';
import { abbreviate } from '../../../setup/edit/user-files.ts';
import { paint } from '../../terminal.ts';

const COLOURS: Record<string, 'green' | 'red' | 'cyan'> = { '+': 'green', '-': 'red', '@': 'cyan' };

/** A unified diff; for a file that is all ours, one line. */
export function showEdit({ site, before, after }: Edit): string {
  const file = abbreviate(site.file);
  const [from = '', to = ''] = [before, after].map((content) => content?.toString() ?? '');
  if (site.type === 'file') {
    return (
      paint('bold', `${before ? 'update' : 'new file'} ${file}`) + ` (ours, ${to.trimEnd().split('\n').length} lines)`
    );
  }
  const lines = structuredPatch(file, file, from, to, '', '', { context: 2 }).hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    // The user's lines may hold keys, which would end up in the log of a script, and escape sequences.
    ...hunk.lines.map(
      (line) => line.charAt(0) + redact(line.slice(1).replace(/\r$/, '')).replace(/(?!\t)\p{Cc}/gu, '?'),
    ),
  ]);
  return [
    paint('bold', `--- ${before ? file : '/dev/null'}\n+++ ${file}`),
    ...lines.map((line) => paint(COLOURS[line.charAt(0)], line)),
  ].join('\n');
}
