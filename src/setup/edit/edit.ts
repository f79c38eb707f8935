import { rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../../errors.ts';
import { isSameFile } from '../../system/files.ts';
import { decode, formatOf } from './formats.ts';
import { holdsAny, originalOf, receiptsBackTo } from './original.ts';
import { isAsWritten, isOurFile } from './ownership.ts';
import { allReceipts, digestOf, dropReceipt, receiptFor, saveReceipt, type Receipt } from './receipts.ts';
import type { Part, Presence, SharedFormat, SharedSite, Site } from './site.ts';
import {
  checkWritable,
  isLink,
  outermostMissing,
  readUserFile,
  removeEmptyFolders,
  writeUserFile,
} from './user-files.ts';

/** A file's content before and after an edit. Either is undefined where the file does not exist. */
export interface Edit {
  site: Site;
  before: Buffer | undefined;
  after: Buffer | undefined;
}

/** What stays after our part is gone: the file's content, if any, and the receipts of other parts in it. */
interface Remains {
  after: Buffer | undefined;
  receipts?: Receipt[];
}

export function changesFile({ before, after }: Edit): boolean {
  return before && after ? !before.equals(after) : before !== after;
}

/** The state of our part before a planned install. */
export function presenceBefore({ site, before }: Edit): Presence {
  if (!before) return 'missing';
  // A file that an earlier version wrote here works until the watcher replaces it.
  if (site.type === 'file') return isAsWritten(site, before) ? 'working' : 'outdated';
  const format = formatOf(site);
  return format.presence(decode(before, format));
}

/** Works out the edit without making it. Throws with the cause where the file has to be left alone. */
export function planInstall(site: Site): Edit {
  const before = readUserFile(site.file);
  if (site.type === 'file') {
    if (before && !isOurFile(site, before)) throw new UserError('a file that is not ours is there; move it away');
    return writable({ site, before, after: Buffer.from(site.content) });
  }
  const format = formatOf(site);
  const text = decode(before, format);
  return writable({ site, before, after: checked(format, text, format.add(text)) });
}

/** `recorded` lists every part that is installed, so that those in the same file can be found. */
export function install(part: Part, recorded: readonly Part[]): Edit {
  const { target, site } = part;
  const edit = planInstall(site);
  if (!edit.after || (!changesFile(edit) && receiptFor(target, site.file))) return edit;
  const madeFolder = folderMadeFor(site.file);
  for (const receipt of receiptsAfterInstall(part, edit.before, edit.after, recorded)) {
    saveReceipt(receipt.site === site ? { ...receipt, madeFolder } : receipt);
  }
  if (changesFile(edit)) writeUserFile(site.file, edit.after);
  return edit;
}

export function uninstall(part: Part, recorded: readonly Part[]): Edit {
  const { target, site } = part;
  const before = readUserFile(site.file);
  const { after, receipts = [] } = before ? withoutOurs(part, before, recorded) : { after: undefined };
  const edit = { site, before, after };
  if (before && !after) rmSync(site.file);
  else if (after && changesFile(writable(edit))) writeUserFile(site.file, after);
  receipts.forEach(saveReceipt);
  const madeFolder = receiptFor(target, site.file)?.madeFolder;
  if (madeFolder) removeEmptyFolders(dirname(site.file), madeFolder);
  dropReceipt(target, site.file);
  return edit;
}

export function snippetFor(site: Site): string | undefined {
  return site.type === 'file' ? undefined : formatOf(site).snippet();
}

function receiptsAfterInstall(
  { target, site }: Part,
  before: Buffer | undefined,
  after: Buffer,
  recorded: readonly Part[],
): Receipt[] {
  if (site.type === 'file') return [{ target, site, digest: digestOf(after), restore: null }];
  const format = formatOf(site);
  const parts = [{ target, site }, ...othersInFile(target, site, recorded)];
  // The file may hold parts from an earlier install, which do not belong to the original.
  const original = before && originalOf(decode(before, format), parts);
  return receiptsBackTo(original, decode(after, format), parts);
}

function withoutOurs({ target, site }: Part, content: Buffer, recorded: readonly Part[]): Remains {
  if (site.type === 'file') return { after: isOurFile(site, content) ? undefined : content };
  // A file that never names us need not be readable as text.
  if (!content.includes('alera-titles')) return { after: content };
  const format = formatOf(site);
  const text = decode(content, format);
  const rest = format.remove(text);
  if (rest === text) return { after: content };

  const others = othersInFile(target, site, recorded);
  const original = originalOf(text, [{ target, site }, ...others]);
  if (holdsAny(rest, others)) {
    return { after: checked(format, text, rest), receipts: receiptsBackTo(original, rest, others) };
  }
  // A file that we made stays if the user has since linked it into their dotfiles.
  const isLinked = isLink(site.file) || statSync(site.file).nlink > 1;
  return { after: original === undefined && !isLinked ? undefined : checked(format, text, original ?? rest) };
}

/** The other parts that were installed in the same file, under its own name or through a link. */
function othersInFile(target: string, site: SharedSite, recorded: readonly Part[]): Part<SharedSite>[] {
  return recorded.filter((other): other is Part<SharedSite> => {
    const isItself = other.target === target && other.site.file === site.file;
    return !isItself && other.site.type === site.type && isSameFile(other.site.file, site.file);
  });
}

/** Every file in a folder that we made names that folder, so that it is removed with whichever file goes last. */
function folderMadeFor(file: string): string | undefined {
  const earlier = allReceipts().find(({ madeFolder }) => madeFolder && file.startsWith(`${madeFolder}/`));
  return earlier?.madeFolder ?? outermostMissing(dirname(file));
}

function checked(format: SharedFormat, before: string, after: string): Buffer {
  if (after !== before && !format.isSafeEdit(before, after)) {
    throw new UserError('our edit would break the text around it, so it has to be made by hand');
  }
  return Buffer.from(after, format.encoding);
}

function writable(edit: Edit): Edit {
  if (changesFile(edit)) checkWritable(edit.site.file);
  return edit;
}
