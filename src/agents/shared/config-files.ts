import { parseEnv } from 'node:util';
import { parse } from 'jsonc-parser';
import type { Environment } from '../../system/environment.ts';
import { readText } from '../../system/files.ts';
import { isObject, type JsonObject } from '../../system/json.ts';

/** As much of an agent's JSON file as can be made out. */
export function readJson(file: string): JsonObject {
  const value: unknown = parse(readText(file));
  return isObject(value) ? value : {};
}

/** The variables of a `.env` file whose names match. */
export function readVariables(file: string, names: RegExp): Environment {
  return Object.fromEntries(Object.entries(parseEnv(readText(file))).filter(([name]) => names.test(name)));
}
