import { digestOf, receiptFor } from './receipts.ts';
import type { FileSite } from './site.ts';

/** Whether we may replace or remove what is at the path: we wrote it, or its header says that edits are lost. */
export function isOurFile(site: FileSite, content: Buffer): boolean {
  const text = content.toString();
  const header = text.split('\n', 3).join('\n');
  return (
    (text !== '' && text === site.content) ||
    receiptFor(site.file)?.digest === digestOf(content) ||
    (header.includes('alera-titles') && /Managed file|replaces any edits/i.test(header))
  );
}

export function mentionsUs(content: Buffer | undefined): boolean {
  return content?.includes('alera-titles') === true;
}
