import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parse } from 'jsonc-parser';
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

/** The folder and every one above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}
