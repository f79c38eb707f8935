import { isWrittenByUs } from '../../agents/shared/installed.ts';
import type { FileSite } from '../../agents/types.ts';
import { allReceipts, digestOf } from './receipts.ts';

/** Whether we may replace or remove the file at the site's path: its text or one of our receipts says that it is ours. */
export function isOurFile(site: FileSite, content: Buffer): boolean {
  return isWrittenByUs(site, content.toString()) || isAsWritten(site, content);
}

/** Whether the file is just as we last wrote it on this machine. */
export function isAsWritten({ file }: FileSite, content: Buffer): boolean {
  return allReceipts().some(({ site, digest }) => site.file === file && digest === digestOf(content));
}
