import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { errorCode, UserError } from '../../errors.ts';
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

/** Replacing a file needs only a writable folder, so its own mode has to be asked. */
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

/** Keeps the file's mode, owner and links. */
export function writeUserFile(file: string, content: Buffer): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  if (!existsSync(file)) return writeFileAtomic.sync(file, content, { mode: 0o600 });
  try {
    if (statSync(file).nlink === 1) return writeFileAtomic.sync(file, content);
  } catch (error) {
    // A file that is mounted into a container, or whose folder is not ours, cannot be replaced.
    if (!['EBUSY', 'EACCES', 'EROFS'].includes(errorCode(error) ?? '')) throw error;
  }
  writeFileSync(file, content);
}

/** The first part of the path that would have to be made. */
export function outermostMissing(path: string): string | undefined {
  return existsSync(path) ? undefined : (outermostMissing(dirname(path)) ?? path);
}

/** From the folder up to and including `outermost`, while they are empty. */
export function removeEmptyFolders(folder: string, outermost: string): void {
  try {
    for (let next = folder; `${next}/`.startsWith(`${outermost}/`); next = dirname(next)) {
      if (existsSync(next)) rmdirSync(next);
    }
  } catch {
    // Not empty, so someone else uses it.
  }
}

export function isLink(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}

/** With `~` for the home folder, which is shorter and keeps the user's name out of a bug report. */
export function abbreviate(text: string): string {
  const home = homeFolder().replace(/\/+$/, '');
  return home ? text.replaceAll(`${home}/`, '~/') : text;
}
