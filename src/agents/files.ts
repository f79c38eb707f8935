import { closeSync, existsSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { parse } from 'jsonc-parser';
import type { Environment } from '../environment.ts';
import { isObject, type JsonObject } from '../json.ts';

/** An agent's own file, which may well be missing. */
export function readText(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch {
    return '';
  }
}

/** As much of an agent's JSON file as can be made out. */
export function readJson(file: string): JsonObject {
  const value: unknown = parse(readText(file));
  return isObject(value) ? value : {};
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

/** The variables of a `.env` file whose names match. */
export function readVariables(file: string, names: RegExp): Environment {
  return Object.fromEntries(Object.entries(parseEnv(readText(file))).filter(([name]) => names.test(name)));
}

/** The object at this path in an agent's settings; empty where there is none. */
export function section(settings: unknown, ...path: string[]): JsonObject {
  const value = path.reduce((outer, key) => (isObject(outer) ? outer[key] : undefined), settings);
  return isObject(value) ? value : {};
}

/** The folder and every one above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

/** Read from the files, since `git` would cost a process. A worktree's `.git` file points to the folder. */
export function gitFolderOf(cwd: string): string | undefined {
  const root = foldersUpFrom(cwd).find((folder) => existsSync(join(folder, '.git')));
  return root && resolve(root, /^gitdir: (.+)/.exec(readText(join(root, '.git')))?.[1] ?? '.git');
}
