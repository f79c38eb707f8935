import { closeSync, existsSync, readdirSync, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** Empty for a file that is missing or cannot be read. */
export function readText(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch {
    return '';
  }
}

/** The first bytes of a file that can be of any size or, with a negative count, the last. */
export function readPart(file: string | undefined, bytes: number): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file ?? '', 'r');
    const { size } = fstatSync(descriptor);
    const part = Buffer.allocUnsafe(Math.min(size, Math.abs(bytes)));
    return part.toString('utf8', 0, readSync(descriptor, part, 0, part.length, bytes < 0 ? size - part.length : 0));
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The entries of a folder, which may be missing. */
export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** Whether both paths exist and lead to one file or folder, maybe through symbolic or hard links. */
export function isSameFile(a: string, b: string): boolean {
  if (!existsSync(a) || !existsSync(b)) return false;
  const [first, second] = [statSync(a, { bigint: true }), statSync(b, { bigint: true })];
  return first.dev === second.dev && first.ino === second.ino;
}

/** The folder and every one above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

export function repositoryRootOf(cwd: string): string | undefined {
  return foldersUpFrom(cwd).find((folder) => existsSync(join(folder, '.git')));
}

/** Read from the files, since `git` would cost a process. A worktree's `.git` file points to the folder. */
export function gitFolderOf(cwd: string): string | undefined {
  const root = repositoryRootOf(cwd);
  return root && resolve(root, /^gitdir: (.+)/.exec(readText(join(root, '.git')))?.[1] ?? '.git');
}

export function branchOf(cwd: string): string {
  const gitFolder = gitFolderOf(cwd || '/');
  if (!gitFolder) return '';
  const head = readText(join(gitFolder, 'HEAD'));
  return /^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? /^[\da-f]{7}/.exec(head)?.[0] ?? '';
}
