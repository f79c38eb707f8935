import {
  accessSync,
  appendFileSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { UserError } from '../../errors.ts';
import { homeFolder } from '../../system/paths.ts';

const LARGEST_MIB = 4;

/** Undefined when there is no such file. */
export function readUserFile(file: string): Buffer | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new UserError(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
  if (stats.size > LARGEST_MIB * 2 ** 20) throw new UserError(`it is larger than ${LARGEST_MIB} MiB`);
  return readFileSync(file);
}

/** Throws unless the file can be written or made. A read-only mode counts even for root, who could ignore it. */
export function checkWritable(file: string): void {
  if (!existsSync(file)) {
    if (isLink(file)) throw new UserError('it is a link to a file that does not exist');
    return accessSync(dirname(outermostMissing(file) ?? file), constants.W_OK);
  }
  if ((statSync(file).mode & 0o222) === 0) {
    throw new UserError(isLink(file) ? `it is a link to the read-only ${realpathSync(file)}` : 'it is read-only');
  }
  accessSync(file, constants.W_OK);
}

/**
 * An existing file is written in place. Replacing it would break its hard links and lose its ACL and extended
 * attributes, which Node cannot copy. Padding with spaces keeps the file valid after each step.
 */
export function writeUserFile(file: string, content: Buffer): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  if (!existsSync(file)) return writeFileAtomic.sync(file, content, { mode: 0o600 });
  const { size } = statSync(file);
  try {
    // The file grows first, so that a full disk shows before any old byte is overwritten.
    appendFileSync(file, spaces(content.length - size));
  } catch (error) {
    truncateSync(file, size);
    throw error;
  }
  writeFileSync(file, Buffer.concat([content, spaces(size - content.length)]), { flag: 'r+', flush: true });
  truncateSync(file, content.length);
}

function spaces(count: number): Buffer {
  return Buffer.alloc(Math.max(count, 0), ' ');
}

/** The topmost folder or file on the path that does not exist yet. */
export function outermostMissing(path: string): string | undefined {
  return existsSync(path) ? undefined : (outermostMissing(dirname(path)) ?? path);
}

/** Removes the folder and its parents up to and including `outermost`, and stops at one that is not empty. */
export function removeEmptyFolders(folder: string, outermost: string): void {
  try {
    for (let next = folder; `${next}/`.startsWith(`${outermost}/`); next = dirname(next)) {
      if (existsSync(next)) rmdirSync(next);
    }
  } catch {
    // The folder is not empty, so something else uses it.
  }
}

export function isLink(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}

/** Writes `~` for the home folder in a message, which is shorter and keeps the user's name out of a bug report. */
export function abbreviate(text: string): string {
  const home = homeFolder().replace(/\/+$/, '');
  return home ? text.replaceAll(`${home}/`, '~/') : text;
}
