import { isUtf8 } from 'node:buffer';
import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { diffChars } from 'diff';
import { UserError } from '../../errors.ts';
import { entriesFormat } from './json-entries.ts';
import { lineFormat } from './line.ts';
import { isOurFile, mentionsUs } from './ownership.ts';
import { allReceipts, digestOf, dropReceipt, receiptFor, saveReceipt, type Receipt, type Splice } from './receipts.ts';
import type { EntriesSite, LineSite, SharedFormat, Site } from './site.ts';
import {
  checkWritable,
  isLink,
  outermostMissing,
  readUserFile,
  removeEmptyFolders,
  writeUserFile,
} from './user-files.ts';

/** A file before and after; undefined where it does not exist. */
export interface Edit {
  site: Site;
  before: Buffer | undefined;
  after: Buffer | undefined;
}

export function changesFile({ before, after }: Edit): boolean {
  return before && after ? !before.equals(after) : before !== after;
}

/** Changes nothing. Throws with the cause where the file has to be left alone. */
export function planInstall(site: Site): Edit {
  const before = readUserFile(site.file);
  if (site.type === 'file') {
    if (before && !isOurFile(site, before)) throw new UserError('a file that is not ours is there; move it away');
    return writable({ site, before, after: Buffer.from(site.content) });
  }
  const format = formatOf(site);
  return writable({ site, before, after: Buffer.from(format.add(decode(before, format)), format.encoding) });
}

export function install(target: string, site: Site): Edit {
  const edit = planInstall(site);
  if (!edit.after || (!changesFile(edit) && receiptFor(site.file))) return edit;
  saveReceipt(receiptOf(target, edit, edit.after));
  if (changesFile(edit)) writeUserFile(site.file, edit.after);
  return edit;
}

export function uninstall(site: Site): Edit {
  const before = readUserFile(site.file);
  const edit = { site, before, after: before && withoutOurs(site, before) };
  if (before && !edit.after) rmSync(site.file);
  else if (edit.after && changesFile(writable(edit))) writeUserFile(site.file, edit.after);
  const madeFolder = receiptFor(site.file)?.madeFolder;
  if (madeFolder) removeEmptyFolders(dirname(site.file), madeFolder);
  dropReceipt(site.file);
  return edit;
}

export function snippetFor(site: Site): string | undefined {
  return site.type === 'file' ? undefined : formatOf(site).snippet();
}

/** Undefined where the whole file should go. */
function withoutOurs(site: Site, content: Buffer): Buffer | undefined {
  if (site.type === 'file') return isOurFile(site, content) ? undefined : content;
  if (!mentionsUs(content)) return content;
  const format = formatOf(site);
  const text = decode(content, format);
  const rest = format.remove(text);
  if (rest === text) return content;
  const receipt = receiptFor(site.file);
  const restore = receipt?.digest === digestOf(rest) ? receipt.restore : [];
  // A file that we made may since have moved into the user's dotfiles.
  if (restore === null && !isLink(site.file)) return undefined;
  return Buffer.from(applySplices(rest, restore ?? []), format.encoding);
}

function receiptOf(target: string, { site, before }: Edit, after: Buffer): Receipt {
  // A folder that we made for one file goes with whichever of ours leaves it last.
  const madeEarlier = allReceipts().find(({ madeFolder }) => madeFolder && site.file.startsWith(`${madeFolder}/`));
  const madeFolder = madeEarlier?.madeFolder ?? outermostMissing(dirname(site.file));
  if (site.type === 'file') return { target, site, madeFolder, digest: digestOf(after), restore: null };

  const format = formatOf(site);
  const rest = format.remove(decode(after, format));
  // Where an earlier install is being updated, the original is what undoing that one gives.
  const original = before && withoutOurs(site, before);
  const restore = original ? splicesBetween(rest, decode(original, format)) : null;
  return { target, site, madeFolder, digest: digestOf(rest), restore };
}

function formatOf(site: EntriesSite | LineSite): SharedFormat {
  return site.type === 'entries' ? entriesFormat(site) : lineFormat(site);
}

function decode(content: Buffer = Buffer.alloc(0), { encoding }: SharedFormat): string {
  if (content.includes(0) || (encoding === 'utf8' && !isUtf8(content))) {
    throw new UserError('it is not UTF-8 text; save it as UTF-8');
  }
  return content.toString(encoding);
}

function writable(edit: Edit): Edit {
  if (changesFile(edit)) checkWritable(edit.site.file);
  return edit;
}

function splicesBetween(from: string, to: string): Splice[] {
  return diffChars(from, to).map(({ added, removed, value }) => {
    if (added) return [0, 0, value];
    return removed ? [0, value.length, ''] : [value.length, 0, ''];
  });
}

function applySplices(text: string, splices: readonly Splice[]): string {
  let result = '';
  let position = 0;
  for (const [keep, drop, insert] of splices) {
    result += text.slice(position, position + keep) + insert;
    position += keep + drop;
  }
  return result + text.slice(position);
}
